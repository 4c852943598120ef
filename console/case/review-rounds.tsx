import { Check, Ellipsis, TriangleAlert, X } from "lucide-react";
import { memo } from "react";
import type { Turn } from "../../contracts/case.ts";
import type { Critique } from "../../contracts/opinion.ts";
import type { Task } from "../../contracts/task.ts";
import { t } from "../i18n/translate.ts";
import { Avatar } from "../ui/avatar.tsx";
import { dotted } from "../ui/format.ts";
import { SheetButton } from "../ui/modal.tsx";
import { useWords } from "../ui/words.ts";
import { CritiqueView } from "./dissent.tsx";
import { activityOf, authorsOf, taskFailure } from "./read-turn.ts";
import { TaskButton } from "./tasks.tsx";

/** With more authors than this, a cell shows only its icon. */
const MOST_WORDED_COLUMNS = 4;

const statesOf = ({ tasks, finishedAt }: Turn) =>
  finishedAt + tasks.map((task) => task.id + (task.finishedAt ?? activityOf(task))).join();

/** Only a finished turn's review has the objections that code raised. */
function critiquesIn({ review, tasks, finishedAt }: Turn, round: number): Critique[] {
  const all = finishedAt && review ? review.critiques : tasks.flatMap(({ output }) => output?.critiques ?? []);
  return all.filter((critique) => critique.round === round);
}

export const ReviewRounds = memo(
  function ReviewRounds({ turn }: { turn: Turn }) {
    const critiques = turn.tasks.filter(({ kind }) => kind === "critique");
    if (critiques.length === 0) return null;
    const columns = authorsOf(turn).length;
    const style: Record<string, number> = { "--columns": columns };
    return (
      <section className="stack">
        <div className="row baseline">
          <h2>{t("Peer review")}</h2>
          <span className="hint">
            {t("Each row is a reviewer, and each column an opinion. A later round reviews only new versions.")}
          </span>
        </div>
        <div className="rounds" style={style} data-dense={columns > MOST_WORDED_COLUMNS}>
          {[...new Set(critiques.map(({ round }) => round))].map((round) => (
            <Matrix key={round} turn={turn} round={round} tasks={critiques.filter((task) => task.round === round)} />
          ))}
        </div>
      </section>
    );
  },
  // The table is not redrawn while text streams, since it shows none.
  (a, b) => statesOf(a.turn) === statesOf(b.turn),
);

function Matrix({ turn, round, tasks }: { turn: Turn; round: number; tasks: Task[] }) {
  const words = useWords();
  const authors = authorsOf(turn);
  // After a retry, a reviewer can have a second task in a round, for the opinions that were missing.
  const tasksOf = (reviewer: string) => tasks.filter(({ agent }) => agent === reviewer);
  const rows = turn.team.specialists.flatMap(({ name }) => tasksOf(name).slice(-1));
  const taskOn = (author: string, reviewer: string) =>
    tasksOf(reviewer).findLast(
      ({ input }) => input.kind === "critique" && input.opinions.some(({ agent }) => agent === author),
    );
  const objections = critiquesIn(turn, round).filter(({ verdict }) => verdict === "object");
  const missing = tasks.filter(taskFailure).length;
  const result = dotted(
    objections.length > 0 && t("{{count, number}} objections", { count: objections.length }),
    missing > 0 && t("{{count, number}} reviews missing", { count: missing }),
  );
  return (
    <div className="card matrix">
      <table>
        <caption>
          {t("Round {{round}}", { round })}
          {tasks.every(({ output }) => output) && <span className="hint">{result || t("No objections")}</span>}
        </caption>
        <thead>
          <tr>
            <td />
            {authors.map((author) => (
              <th key={author} scope="col">
                <span className="name" title={words.role(author)}>
                  {words.role(author)}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((task) => (
            <tr key={task.id}>
              <th scope="row">
                <TaskButton task={task} title={t("{{role}}: show this task", { role: words.role(task.agent) })}>
                  <Avatar name={task.agent} team={turn.team} />
                  <span className="name">{words.role(task.agent)}</span>
                </TaskButton>
              </th>
              {authors.map((author) => (
                <td key={author}>
                  <Verdict turn={turn} task={taskOn(author, task.agent)} author={author} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {objections
        .filter(({ byCode }) => byCode)
        .map((critique, position) => (
          <SheetButton
            key={position}
            className="link"
            heading={t("Review, round {{round}}", { round })}
            content={<CritiqueView turn={turn} critique={critique} />}
          >
            {t("{{reviewer}} objects to {{author}}", {
              reviewer: t("An automatic check"),
              author: words.role(critique.to),
            })}
          </SheetButton>
        ))}
    </div>
  );
}

function Verdict({ turn, task, author }: { turn: Turn; task: Task | undefined; author: string }) {
  const words = useWords();
  if (!task) return <span className="verdict none" role="img" aria-label={t("Not asked")} />;
  const critique = critiquesIn(turn, task.round).find(
    ({ from, to, byCode }) => !byCode && from === task.agent && to === author,
  );
  if (critique) {
    const agrees = critique.verdict === "agree";
    const names = { reviewer: words.role(task.agent), author: words.role(author) };
    return (
      <SheetButton
        className="verdict"
        data-tone={agrees ? "info" : "bad"}
        aria-label={
          agrees ? t("{{reviewer}} agrees with {{author}}", names) : t("{{reviewer}} objects to {{author}}", names)
        }
        heading={t("Review, round {{round}}", { round: task.round })}
        content={<CritiqueView turn={turn} critique={critique} />}
      >
        {agrees ? <Check /> : <X />}
        <span>{agrees ? t("Agrees") : t("Objects")}</span>
      </SheetButton>
    );
  }
  const label = task.output ? t("No verdict") : activityOf(task);
  return (
    <TaskButton task={task} className="verdict" data-tone={task.output ? "warn" : "plain"} aria-label={label}>
      {task.output ? <TriangleAlert /> : <Ellipsis />}
      <span>{label}</span>
    </TaskButton>
  );
}
