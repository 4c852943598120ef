import { memo, useState } from "react";
import { citedEvidence } from "../../contracts/citations.ts";
import type { Task } from "../../contracts/task.ts";
import type { TeamSnapshot } from "../../contracts/team.ts";
import { t } from "../i18n/translate.ts";
import { CitedText } from "../text/cited-text.tsx";
import { PassageView } from "../text/passage-view.tsx";
import { TextDiff } from "../text/text-diff.tsx";
import { Avatar } from "../ui/avatar.tsx";
import { explain } from "../ui/explain.ts";
import { dotted } from "../ui/format.ts";
import { SheetButton } from "../ui/modal.tsx";
import { Notice } from "../ui/notice.tsx";
import { Loading } from "../ui/page.tsx";
import { useWords } from "../ui/words.ts";
import { Figures, OutputFields } from "./figures.tsx";
import { activityOf, answerOf, costOf, taskFailure, taskName } from "./read-turn.ts";
import { TaskButton } from "./tasks.tsx";

interface Props {
  agent: string;
  team: TeamSnapshot;
  /** The draft and its revisions. */
  tasks: Task[];
  ended: boolean;
  unreviewed: boolean;
  disputed: boolean;
}

function Card({ agent, team, tasks, ended, unreviewed, disputed }: Props) {
  const words = useWords();
  const [chosen, setChosen] = useState<string | null>(null);
  const [comparing, setComparing] = useState(false);
  const latest = tasks.at(-1);
  const failure = latest && taskFailure(latest);
  const written = tasks.filter((task) => answerOf(task) || task.live?.text);
  // A retry that only asks for a missing stance makes no new version.
  const versions = [...new Map(written.map((task) => [task.round, task])).values()];
  const indexing = latest?.live?.indexing;
  const current = versions.findLast((task) => !task.output?.rejected);
  const shown = versions.find(({ id }) => id === chosen) ?? current ?? latest;
  const rejected = shown?.output?.rejected;
  const opinion = answerOf(shown);
  const before = shown?.input.kind === "revise" ? shown.input.own : null;
  const text = opinion?.text ?? shown?.live?.text ?? "";
  const evidence = shown?.output?.opinion?.evidence ?? [...(shown?.live?.evidence ?? []), ...(before?.evidence ?? [])];
  // A caveat opens the text and says what the tools cannot answer. It must be read first, so the figures go below it.
  const hasCaveat = evidence.some(({ caveat }) => caveat);
  const computed = (
    <>
      <OutputFields output={opinion?.output} />
      <Figures evidence={evidence} />
    </>
  );
  const reply = shown?.output?.reply;

  return (
    <section
      className="card opinion"
      aria-label={t("{{role}} opinion", { role: words.role(agent) })}
      aria-busy={Boolean(latest?.live)}
    >
      <div className="card-head">
        <Avatar name={agent} team={team} />
        <h3>{words.role(agent)}</h3>
        {disputed && (
          <span className="badge" data-tone="bad">
            {t("Disputed")}
          </span>
        )}
        {latest?.live && <span className="working push">{activityOf(latest)}</span>}
        {opinion?.stance && !latest?.live && <span className="badge stance push">{words.label(opinion.stance)}</span>}
      </div>
      {versions.length > 1 && (
        <div className="row">
          <fieldset className="segments" aria-label={t("Version")}>
            {versions.map((task, position) => (
              <button
                key={task.id}
                type="button"
                title={dotted(taskName(task), task.output?.rejected && t("rejected"))}
                aria-pressed={task === shown}
                onClick={() => setChosen(task === current ? null : task.id)}
              >
                {task.output?.rejected ? <s>v{position + 1}</s> : `v${position + 1}`}
              </button>
            ))}
            <button
              type="button"
              aria-pressed={comparing && before !== null}
              disabled={!before || !opinion}
              onClick={() => setComparing(!comparing)}
            >
              {t("Changes")}
            </button>
          </fieldset>
          {unreviewed && (
            <span className="badge" data-tone="warn" title={t("No reviewer has seen the last version")}>
              {t("Unreviewed")}
            </span>
          )}
        </div>
      )}
      {rejected && (
        <Notice tone="warn" title={t("This revision was rejected")}>
          <p>{t("It added something that no source supports, so the previous version is kept.")}</p>
        </Notice>
      )}
      {failure?.code === "canceled" && <p className="muted">{t("Stopped before it had finished.")}</p>}
      {latest && failure && failure.code !== "canceled" && (
        <Notice
          tone="bad"
          title={
            answerOf(latest)
              ? t("No stance was taken")
              : latest.kind === "revise"
                ? t("The revision failed")
                : t("The draft failed")
          }
        >
          <p>{explain(failure)}</p>
        </Notice>
      )}
      {indexing && (
        <p className="reading hint" role="status">
          <progress aria-label={t("Indexing")} max={indexing.total} value={indexing.done} />
          {t("Indexing {{file}}…", { file: indexing.file })}
        </p>
      )}
      {!hasCaveat && computed}
      {!text &&
        !failure &&
        (ended ? <p className="muted">{t("Did not start.")}</p> : <Loading label={t("Waiting for text")} />)}
      {comparing && before && opinion ? (
        <TextDiff before={before.text} after={text} />
      ) : (
        text && <CitedText text={text} evidence={evidence} flags={opinion?.flags} />
      )}
      {hasCaveat && computed}
      {before && opinion && reply && (
        <div className="reply">
          <p className="hint">
            {reply.action === "hold" ? t("Held after objections") : t("Revised after objections")}
            {before.stance &&
              before.stance !== opinion.stance &&
              t(", from “{{stance}}”", { stance: words.label(before.stance) })}
          </p>
          <CitedText text={reply.text} evidence={evidence} flags={reply.flags} />
        </div>
      )}
      <ol className="sources print-only">
        {citedEvidence(text, evidence).map(({ id, source }) => (
          <li key={id}>
            {id}: {source}
          </li>
        ))}
      </ol>
      {shown && (
        <div className="card-foot">
          <span className="hint">{costOf(shown)}</span>
          <span className="row push screen-only">
            {evidence.length > 0 && (
              <SheetButton
                className="link"
                heading={t("{{role}}: evidence", { role: words.role(agent) })}
                content={evidence.map((item) => <PassageView key={item.id} item={item} citedBy={text} />)}
              >
                {t("Evidence ({{items}})", { items: evidence.length })}
              </SheetButton>
            )}
            <TaskButton task={shown} className="link">
              {t("Task")}
            </TaskButton>
          </span>
        </div>
      )}
    </section>
  );
}

/** The card is redrawn only when one of its own tasks changes, which keeps streaming smooth in a large team. */
export const OpinionCard = memo(
  Card,
  (a, b) =>
    a.ended === b.ended &&
    a.tasks.length === b.tasks.length &&
    a.tasks.every((task, position) => task === b.tasks[position]),
);
