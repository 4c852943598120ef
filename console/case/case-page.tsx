import { messageOf } from "../../contracts/errors.ts";
import { hasCode } from "../api/call-api.ts";
import { useCase } from "../api/use-case.ts";
import { Notice } from "../ui/notice.tsx";
import { Loading, Missing } from "../ui/page-states.tsx";
import { CaseHeader } from "./case-header.tsx";
import { DecisionForm } from "./decision-form.tsx";
import { EarlierTurns } from "./earlier-turns.tsx";
import { FollowUpForm } from "./follow-up-form.tsx";
import { TurnView } from "./turn-view.tsx";

export function CasePage({ id }: { id: string }) {
  const { current, trouble } = useCase(id);
  if (hasCode(trouble, "not_found"))
    return <Missing title="There is no such case" detail="It may have been deleted." />;
  const latest = current?.turns.at(-1);
  const deciding = current?.status === "awaiting_decision";

  return (
    <>
      {current && <CaseHeader current={current} />}
      {trouble !== null && (
        <div className="toast screen-only">
          <Notice tone="warn" role="status" title="Reconnecting…">
            <p>{hasCode(trouble, "unreachable") ? "This page catches up once Plenum answers." : messageOf(trouble)}</p>
          </Notice>
        </div>
      )}
      {current && latest ? (
        <div className="page">
          <EarlierTurns caseId={id} turns={current.turns.slice(0, -1)} />
          <TurnView key={latest.index} caseId={id} turn={latest} status={current.status} />
          {current.status !== "running" && current.status !== "on_hold" && (
            <div key={`after ${latest.index}`} className="next-step screen-only">
              <DecisionForm caseId={id} turn={latest} awaiting={deciding} />
              <section className="stack">
                <h2>{deciding ? "Or send it back with a question" : "Follow up"}</h2>
                <FollowUpForm caseId={id} turn={latest} />
              </section>
            </div>
          )}
        </div>
      ) : (
        <Loading />
      )}
    </>
  );
}
