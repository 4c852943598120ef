import { messageOf } from "../../contracts/errors.ts";
import { hasCode } from "../api/call-api.ts";
import { useCase } from "../api/use-case.ts";
import { LeftBehind } from "../drafts/unsent.tsx";
import { Missing } from "../shell/missing.tsx";
import { labelOf } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Loading } from "../ui/page.tsx";
import { CaseHeader } from "./case-header.tsx";
import { DecisionForm } from "./decision-form.tsx";
import { EarlierTurns } from "./earlier-turns.tsx";
import { FollowUpForm } from "./follow-up-form.tsx";
import { canFollowUp } from "./read-turn.ts";
import { TurnView } from "./turn-view.tsx";

export function CasePage({ id }: { id: string }) {
  const { current, trouble } = useCase(id);
  if (hasCode(trouble, "not_found"))
    return <Missing title="There is no such case" detail="It may have been deleted." />;
  const latest = current?.turns.at(-1);
  const deciding = current?.status === "awaiting_decision";

  return (
    <>
      {/* A dialog that was opened for one turn must not act on the next. */}
      {current && <CaseHeader key={latest?.index} current={current} />}
      {trouble !== null && (
        <div className="toast screen-only">
          <Notice tone="warn" role="status" title="Reconnecting…">
            <p>{hasCode(trouble, "unreachable") ? "This page catches up once Plenum answers." : messageOf(trouble)}</p>
          </Notice>
        </div>
      )}
      {current && latest ? (
        <div className="page">
          <EarlierTurns current={current} />
          <TurnView key={latest.index} current={current} turn={latest} />
          <div className="left-behind screen-only">
            <LeftBehind>
              <p>
                {latest.decision
                  ? `${latest.decision.by} has decided: ${labelOf(latest.decision.verdict)}.`
                  : "The case has changed since you began."}
              </p>
            </LeftBehind>
          </div>
          {canFollowUp(current.status) && (
            <div key={`after ${latest.index}`} className="next-step screen-only">
              {deciding && <DecisionForm current={current} turn={latest} />}
              <section className="stack">
                <h2>{deciding ? "Or send it back with a question" : "Follow up"}</h2>
                <FollowUpForm current={current} turn={latest} />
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
