import { useState } from "react";
import { messageOf } from "../../contracts/errors.ts";
import { hasCode } from "../api/call-api.ts";
import { useCase } from "../api/use-case.ts";
import { labelOf } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Loading, Missing } from "../ui/page-states.tsx";
import { CaseHeader } from "./case-header.tsx";
import { NextStep } from "./next-step.tsx";
import { TurnView } from "./turn-view.tsx";
import { usePrinting } from "./use-printing.ts";

export function CasePage({ id }: { id: string }) {
  const { current, trouble } = useCase(id);
  const printing = usePrinting();
  const [unfolded, setUnfolded] = useState<number[]>([]);
  if (hasCode(trouble, "not_found"))
    return <Missing title="There is no such case" detail="It may have been deleted." />;
  const latest = current?.turns.at(-1);

  return (
    <>
      {current && <CaseHeader current={current} />}
      <div className="page">
        {trouble !== null && (
          <Notice tone="warn" role="status" title="Reconnecting…">
            <p>{hasCode(trouble, "unreachable") ? "This page catches up once Plenum answers." : messageOf(trouble)}</p>
          </Notice>
        )}
        {!current && <Loading />}
        {current?.turns.map((turn) =>
          turn === latest || printing || unfolded.includes(turn.index) ? (
            <TurnView key={turn.index} caseId={id} turn={turn} status={turn === latest ? current.status : null} />
          ) : (
            <button
              key={turn.index}
              type="button"
              className="card folded-turn"
              aria-expanded={false}
              onClick={() => setUnfolded([...unfolded, turn.index])}
            >
              <span className="eyebrow">{turn.index === 0 ? "Request" : `Follow-up ${turn.index}`}</span>
              <span className="clamp">{turn.request}</span>
              {turn.decision && (
                <span className="badge" data-tone="good">
                  Decided: {labelOf(turn.decision.verdict)}
                </span>
              )}
              <span className="hint">Show</span>
            </button>
          ),
        )}
        {current && latest && <NextStep id={id} status={current.status} turn={latest} />}
      </div>
    </>
  );
}
