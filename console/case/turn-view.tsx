import { lazy, memo, Suspense } from "react";
import type { CaseStatus, Turn } from "../../contracts/case.ts";
import { count, dotted, labelOf, moment } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { AttentionList } from "./attention-list.tsx";
import { Dissent } from "./dissent.tsx";
import { Interruption } from "./interruption.tsx";
import { OpinionCard } from "./opinion-card.tsx";
import { authorsOf, costOf, writingOf } from "./read-turn.ts";
import { RequestCard } from "./request-card.tsx";
import { ReviewRounds } from "./review-rounds.tsx";
import { Summary } from "./summary.tsx";
import { TaskList } from "./task-list.tsx";

const TurnGraph = lazy(async () => ({ default: (await import("../graph/turn-graph.tsx")).TurnGraph }));

const ROUTED_BY = {
  model: "Chosen by the model",
  search: "Chosen by search",
  user: "Chosen by you",
  all: "The whole team",
};

interface Props {
  caseId: string;
  turn: Turn;
  /** The case's, for its latest turn only. */
  status: CaseStatus | null;
}

export const TurnView = memo(function TurnView({ caseId, turn, status }: Props) {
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
    <article className="turn" aria-label={`Turn ${turn.index + 1}`}>
      <RequestCard caseId={caseId} turn={turn} />
      <div className="overview">
        <div className="stack">
          {decision && (
            <Notice tone="good" title={`Decided: ${labelOf(decision.verdict)}`}>
              {decision.note && <p className="verbatim">{decision.note}</p>}
              <p className="hint">{dotted(decision.by, moment(decision.at))}</p>
            </Notice>
          )}
          <Interruption turn={turn} status={status} />
          <Summary turn={turn} />
          <AttentionList turn={turn} />
          {opinions.length === 1 && opinions}
        </div>
        <section className="card graph-card screen-only">
          <div className="card-head">
            <h2>Team at work</h2>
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
            <h2>Opinions</h2>
            <span className="hint">{dotted(count(opinions.length, "specialist"), ROUTED_BY[route.by])}</span>
          </div>
          <div className="opinions">{opinions}</div>
        </section>
      )}
      <ReviewRounds turn={turn} />
      <TaskList turn={turn} />
    </article>
  );
});
