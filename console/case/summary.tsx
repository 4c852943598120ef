import { EyeOff } from "lucide-react";
import type { Turn } from "../../contracts/case.ts";
import type { Review } from "../../contracts/opinion.ts";
import { t } from "../i18n/translate.ts";
import { CitedText } from "../text/cited-text.tsx";
import { Markdown } from "../text/markdown.tsx";
import { Avatar } from "../ui/avatar.tsx";
import { SheetButton } from "../ui/modal.tsx";
import { Loading } from "../ui/page.tsx";
import { useWords } from "../ui/words.ts";
import { DissentBadge } from "./dissent.tsx";
import { answerOf, authorsOf, standingOf, writingOf } from "./read-turn.ts";

function Outcome({ review: { outcome, rounds: count } }: { review: Review }) {
  const [tone, words] = {
    agreed: ["plain", t("Agreed after {{count, number}} rounds", { count })],
    split: ["bad", t("Split after {{count, number}} rounds", { count })],
    incomplete: ["warn", t("Review incomplete after {{count, number}} rounds", { count })],
  }[outcome];
  return (
    <span className="badge" data-tone={tone}>
      {words}
    </span>
  );
}

function progressOf({ route, tasks, summarizing, team }: Turn): string {
  const latest = tasks.at(-1);
  if (summarizing?.finished === false) return t("Writing the summary…");
  if (!route) return team.facts ? t("Reading the request…") : t("Choosing whom to consult…");
  if (latest?.kind === "critique")
    return t("Round {{round}}: the specialists are checking one another…", { round: latest.round });
  if (latest?.kind === "revise")
    return t("Round {{round}}: authors are answering objections…", { round: latest.round });
  return t("The specialists are reading the evidence and writing…");
}

export function Summary({ turn }: { turn: Turn }) {
  const words = useWords();
  const { review, summarizing, blindCheck, finishedAt, team } = turn;
  const authors = authorsOf(turn);
  const stanceOf = (agent: string) => answerOf(standingOf(writingOf(turn, agent)))?.stance;
  const stances = team.stances.filter(
    (stance) => stance === blindCheck?.stance || authors.some((agent) => stanceOf(agent) === stance),
  );
  // During a retry, the earlier summary is shown until the new one begins.
  const text = (!finishedAt && summarizing?.text) || turn.summary;
  const flags = text === summarizing?.text ? summarizing.flags : undefined;
  const isWriting = summarizing?.finished === false && summarizing.text !== "";
  if (turn.error && stances.length === 0) return null;

  return (
    <section className="card summary">
      <div className="card-head">
        <h2>{t("Summary")}</h2>
        {review && <Outcome review={review} />}
        <DissentBadge turn={turn} />
        {turn.answer && (
          <SheetButton
            className="link push screen-only"
            heading={t("Full report")}
            content={<Markdown text={turn.answer} />}
          >
            {t("Full report")}
          </SheetButton>
        )}
      </div>
      {text && <CitedText text={text} flags={flags} />}
      {!isWriting && !finishedAt && (
        <>
          <p className="working" role="status">
            {progressOf(turn)}
          </p>
          {!text && authors.length !== 1 && <Loading />}
        </>
      )}
      {!text && finishedAt && <NoSummary turn={turn} />}
      {stances.length > 0 && (
        <dl className="stances">
          {stances.map((stance) => (
            <div key={stance}>
              <dt>{words.label(stance)}</dt>
              {authors
                .filter((agent) => stanceOf(agent) === stance)
                .map((agent) => (
                  <dd key={agent}>
                    <Avatar name={agent} team={team} />
                    {words.role(agent)}
                  </dd>
                ))}
              {stance === blindCheck?.stance && (
                <dd title={t("It saw the evidence, and none of the opinions")}>
                  <EyeOff className="by-code" />
                  {t("Independent check")}
                </dd>
              )}
            </div>
          ))}
        </dl>
      )}
    </section>
  );
}

function NoSummary({ turn }: { turn: Turn }) {
  // With nobody consulted, the answer says what the team can do.
  if (turn.opinions.length === 0) return <Markdown text={turn.answer} />;
  const answers = turn.opinions.filter(({ status }) => status === "answered").length;
  if (turn.model === null)
    return <p className="muted">{t("With no model there is no summary. The evidence is below.")}</p>;
  if (answers === 1)
    return <p className="muted">{t("One specialist answered, so the opinion below is the whole answer.")}</p>;
  return <p className="muted">{t("No summary was written. The opinions are below.")}</p>;
}
