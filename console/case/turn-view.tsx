import { lazy, memo, Suspense } from "react";
import type { Case, CaseStatus, Route, Turn } from "../../contracts/case.ts";
import { t } from "../i18n/translate.ts";
import { type Original, Originals } from "../text/original.tsx";
import { explain } from "../ui/explain.ts";
import { dotted, moment, wordsOf } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { personName, ShownTeam, useTitledTeam, useWords } from "../ui/words.ts";
import { AttentionList } from "./attention-list.tsx";
import { Dissent } from "./dissent.tsx";
import { FactsCard } from "./facts-card.tsx";
import { OpinionCard } from "./opinion-card.tsx";
import { authorsOf, canFollowUp, costOf, writingOf } from "./read-turn.ts";
import { Recommendation } from "./recommendation.tsx";
import { attachmentOf, RequestCard } from "./request-card.tsx";
import { ReviewRounds } from "./review-rounds.tsx";
import { Summary } from "./summary.tsx";
import { TaskList } from "./tasks.tsx";

const TurnGraph = lazy(async () => ({ default: (await import("../graph/turn-graph.tsx")).TurnGraph }));

const routedBy = ({ by }: Route) =>
  ({
    model: t("Chosen by the model"),
    search: t("Chosen by search"),
    user: t("Chosen by a person"),
    all: t("The whole team"),
  })[by];

interface Props {
  caseId: string;
  /** The team's current name. The turn holds the name that the team had at the time. */
  teamName: string;
  turn: Turn;
  /** The case's status for its latest turn, and null for earlier turns. */
  status: CaseStatus | null;
}

/**
 * Finds the files with this name that the team could read in a turn, among the attachments so far and the team's
 * documents.
 */
function originalsOf({ id, team: teamName, turns }: Case, { index, team }: Turn, name: string): Original[] {
  const attached = turns
    .slice(0, index + 1)
    .flatMap((turn) =>
      turn.attachments.flatMap((file, position) => (file.name === name ? attachmentOf(id, turn, position) : [])),
    );
  if (!Object.hasOwn(team.hashes, name)) return attached;
  const query = { hash: team.hashes[name] ?? "" };
  return [...attached, { name, from: t("The team's documents"), path: ["teams", teamName, "documents", name], query }];
}

export function TurnView({ current, turn }: { current: Case; turn: Turn }) {
  const team = useTitledTeam(current.team, turn.team);
  return (
    <Originals value={(name) => originalsOf(current, turn, name)}>
      <ShownTeam value={team}>
        <TurnParts
          caseId={current.id}
          teamName={current.team}
          turn={turn}
          status={turn === current.turns.at(-1) ? current.status : null}
        />
      </ShownTeam>
    </Originals>
  );
}

const TurnParts = memo(function TurnParts({ caseId, teamName, turn, status }: Props) {
  const words = useWords();
  const { decision, route, review } = turn;
  const opinions = authorsOf(turn).map((agent) => (
    <OpinionCard
      key={agent}
      agent={agent}
      team={turn.team}
      tasks={writingOf(turn, agent)}
      ended={turn.finishedAt !== null}
      unreviewed={turn.opinions.some((opinion) => opinion.agent === agent && opinion.unreviewed)}
      disputed={review?.dissent.some(({ to }) => to === agent) ?? false}
    />
  ));
  return (
    <article className="turn" aria-label={t("Turn {{number}}", { number: turn.index + 1 })}>
      <RequestCard caseId={caseId} turn={turn} />
      {decision && (
        <Notice
          tone="info"
          title={t("Decided: {{verdict}}", {
            verdict: dotted(words.label(decision.verdict), decision.amount !== undefined && wordsOf(decision.amount)),
          })}
        >
          {decision.note && <p className="verbatim">{decision.note}</p>}
          <p className="hint">{dotted(personName(decision.by), moment(decision.at))}</p>
        </Notice>
      )}
      <Interruption turn={turn} status={status} />
      <Recommendation turn={turn} />
      <FactsCard caseId={caseId} teamName={teamName} turn={turn} correctable={canFollowUp(status)} />
      <div className="overview">
        <div className="stack">
          <Summary turn={turn} />
          <AttentionList turn={turn} />
          {opinions.length === 1 && opinions}
        </div>
        <section className="card graph-card screen-only">
          <div className="card-head">
            <h2>{t("Team at work")}</h2>
            <span className="hint">{dotted(turn.model, costOf(turn))}</span>
          </div>
          <Suspense fallback={<div className="graph" />}>
            <TurnGraph caseId={caseId} turn={turn} awaiting={status === "awaiting_decision"} />
          </Suspense>
        </section>
        <Dissent turn={turn} />
      </div>
      {route && opinions.length > 1 && (
        <section className="stack">
          <div className="row baseline">
            <h2>{t("Opinions")}</h2>
            <span className="hint">
              {dotted(t("{{count, number}} specialists", { count: opinions.length }), routedBy(route))}
            </span>
          </div>
          <div className="opinions">{opinions}</div>
        </section>
      )}
      <ReviewRounds turn={turn} />
      <TaskList turn={turn} />
    </article>
  );
});

/** Why a turn did not run to its end. */
function Interruption({ turn: { error }, status }: { turn: Turn; status: CaseStatus | null }) {
  if (status === "on_hold") {
    return (
      <Notice tone="info" title={t("This case is on hold")}>
        <p>{t("Finished work is kept. Resume it to go on from here.")}</p>
      </Notice>
    );
  }
  if (status === "canceled" || error?.code === "canceled") {
    return (
      <Notice tone="info" title={t("This turn was canceled")}>
        <p>{t("Finished opinions are kept. A follow-up opens the case again.")}</p>
      </Notice>
    );
  }
  return (
    error && (
      <Notice tone="bad" role="alert" title={t("This turn failed")}>
        <p>{explain(error)}</p>
      </Notice>
    )
  );
}
