import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Turn } from "../../contracts/case.ts";
import type { Notice } from "../../contracts/opinion.ts";
import { t } from "../i18n/translate.ts";
import { labelOf } from "../ui/format.ts";

/** Past this many, what an opinion's card also shows is folded, so that the dissent stays in sight. */
const MOST_SHOWN = 5;

export function AttentionList({ turn }: { turn: Turn }) {
  const [whole, setWhole] = useState(false);
  // Dissent has a place of its own, and so have the doubts and the failures that ended a turn.
  const items = turn.attention.filter(
    ({ kind, text }) =>
      kind !== "dissent" && !(turn.error && kind === "failure") && !turn.recommendation?.doubts.includes(text),
  );
  if (items.length === 0) return null;
  const onCards = ["unreviewed", ...turn.opinions.flatMap(({ flags }) => flags.map(({ kind }) => kind))];
  const folded = items.slice(MOST_SHOWN).filter(({ kind }) => onCards.includes(kind));
  return (
    <section className="card" data-tone="warn">
      <div className="card-head">
        <TriangleAlert />
        <h2>{t("Needs your attention")}</h2>
      </div>
      <ul className="attention">
        {items.map((item) => (
          <li key={item.text} className={!whole && folded.includes(item) ? "print-only" : undefined}>
            {sentenceOf(item)}
          </li>
        ))}
      </ul>
      {folded.length > 0 && (
        <button type="button" className="link screen-only" aria-expanded={whole} onClick={() => setWhole(!whole)}>
          {whole ? t("Show fewer") : t("Show {{more}} more", { more: folded.length })}
        </button>
      )}
    </section>
  );
}

function sentenceOf({ kind, params, text }: Notice) {
  // The summary shows who takes which.
  if (kind === "stances_differ") return t("The specialists take different stances.");
  const agent = typeof params?.agent === "string" ? params.agent : "";
  if (!agent || !text.startsWith(agent)) return text;
  return (
    <>
      <strong>{labelOf(agent)}</strong>
      {text.slice(agent.length)}
    </>
  );
}
