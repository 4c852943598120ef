import { citedIds } from "../contracts/citations.ts";
import type { Flag } from "../contracts/opinion.ts";
import { checkAmounts } from "./check-amounts.ts";
import { checkQuotes } from "./check-quotes.ts";
import type { Sources } from "./sources.ts";

interface CheckedText extends Sources {
  text: string;
  truncated: boolean;
  stanceChanged: boolean;
}

const MAX_FLAGS_OF_A_KIND = 20;

/** The flags on an opinion or a summary. It calls no model, and never throws. */
export function checkText({ text, truncated, stanceChanged, ...sources }: CheckedText): Flag[] {
  const ids = new Set(sources.evidence.map(({ id }) => id));
  const cited = citedIds(text);
  const unknown = cited
    .filter((id) => !ids.has(id))
    .slice(0, MAX_FLAGS_OF_A_KIND)
    .map(
      (id): Flag => ({
        kind: "unknown_citation",
        detail: `It cites ${id}, but there is no such item of evidence.`,
        excerpt: new RegExp(`\\b${id}\\b`, "i").exec(text)?.[0],
      }),
    );
  // A cap can fall inside a number, and what is left of it was never stated.
  const whole = truncated ? text.replace(/[\d０-９][\d０-９,.，]{0,20}$/, "") : text;
  const flags = [unknown, checkQuotes(whole, sources), checkAmounts(whole, sources)].flatMap((kind) =>
    [...new Map(kind.map((flag) => [flag.detail, flag])).values()].slice(0, MAX_FLAGS_OF_A_KIND),
  );
  if (stanceChanged && !cited.some((id) => ids.has(id)))
    flags.push({ kind: "unexplained_change", detail: "The stance changed, and the new version cites no evidence." });
  if (truncated) flags.push({ kind: "truncated", detail: "The text reached its length limit and is cut off." });
  return flags;
}
