import { Fragment, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import type { Case } from "../../contracts/case.ts";
import { t } from "../i18n/translate.ts";
import { briefMoment } from "../ui/format.ts";
import { useWords } from "../ui/words.ts";
import { turnName } from "./read-turn.ts";
import { TurnView } from "./turn-view.tsx";

/** With more rows than this, the older turns are hidden, so that the latest turn stays in sight. */
const MOST_ROWS = 3;

/** True while the browser lays the page out for paper, which it does straight after `beforeprint`. */
function usePrinting(): boolean {
  const [printing, setPrinting] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    addEventListener("beforeprint", () => flushSync(() => setPrinting(true)), { signal: controller.signal });
    addEventListener("afterprint", () => setPrinting(false), { signal: controller.signal });
    return () => controller.abort();
  }, []);
  return printing;
}

/** Shows one row for each turn before the latest. A row unfolds on a click, and a printout has them all in full. */
export function EarlierTurns({ current }: { current: Case }) {
  const words = useWords();
  const turns = current.turns.slice(0, -1);
  const printing = usePrinting();
  const [listsAll, setListsAll] = useState(false);
  const [unfolded, setUnfolded] = useState<Record<number, boolean>>({});
  const older = turns.length > MOST_ROWS ? turns.length - MOST_ROWS + 1 : 0;
  return (
    <>
      {older > 0 && (
        <button
          type="button"
          className="link older-turns screen-only"
          aria-expanded={listsAll}
          onClick={() => setListsAll(!listsAll)}
        >
          {listsAll
            ? t("Hide {{count, number}} earlier turns", { count: older })
            : t("Show {{count, number}} earlier turns", { count: older })}
        </button>
      )}
      {turns.slice(listsAll || printing ? 0 : older).map((turn) => {
        const { index, request, decision, startedAt } = turn;
        const open = unfolded[index] ?? false;
        return (
          <Fragment key={index}>
            <button
              type="button"
              className="card folded-turn screen-only"
              aria-expanded={open}
              onClick={() => setUnfolded({ ...unfolded, [index]: !open })}
            >
              <span className="eyebrow">{turnName(turn)}</span>
              <span className="clamp">{open ? briefMoment(startedAt) : request}</span>
              {decision && (
                <span className="badge" data-tone="info">
                  {t("Decided: {{verdict}}", { verdict: words.label(decision.verdict) })}
                </span>
              )}
              <span className="hint">{open ? t("Hide") : t("Show")}</span>
            </button>
            {(open || printing) && <TurnView current={current} turn={turn} />}
          </Fragment>
        );
      })}
    </>
  );
}
