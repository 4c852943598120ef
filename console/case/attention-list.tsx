import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import type { Turn } from "../../contracts/case.ts";
import { roleTitle } from "../../contracts/labels.ts";
import { noticeText } from "../../contracts/notices/notice.ts";
import type { Notice } from "../../contracts/opinion.ts";
import { t } from "../i18n/translate.ts";

import { useWords, type Words } from "../ui/words.ts";

import { isOnTrust } from "./recommendation.tsx";

/**
 * After this many items, those that an opinion's card also shows are folded away, so that the dissent stays in sight.
 */
const MOST_SHOWN = 5;

function hasOwnPlace({ error, recommendation }: Turn, { kind, params, text }: Notice): boolean {
  if (kind === "dissent" || (kind === "action" && params?.cause === "proposed")) return true;
  if (error && kind === "failure") return true;
  return recommendation !== null && (recommendation.doubts.includes(text) || isOnTrust({ kind, text }));
}

export function AttentionList({ turn }: { turn: Turn }) {
  const words = useWords();
  const [whole, setWhole] = useState(false);
  const items = turn.attention.filter((item) => !hasOwnPlace(turn, item));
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
            {sentenceOf(item, words)}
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

function sentenceOf(item: Notice, words: Words) {
  const { kind, params } = item;
  // The summary card already shows who takes which stance.
  if (kind === "stances_differ") return t("The specialists take different stances.");
  const text = noticeText(item, words.audience);
  const agent = typeof params?.agent === "string" ? roleTitle(words.audience, params.agent) : "";
  if (!agent || !text.startsWith(agent)) return text;
  return (
    <>
      <strong>{words.role(String(params?.agent))}</strong>
      {text.slice(agent.length)}
    </>
  );
}
