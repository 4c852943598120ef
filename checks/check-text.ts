import { citedIds } from "../contracts/citations.ts";
import type { Flag } from "../contracts/opinion.ts";
import { checkQuantities } from "./check-quantities.ts";
import { checkQuotes } from "./check-quotes.ts";
import { flag } from "./flag.ts";
import { refutedTexts, type Sources } from "./sources.ts";

interface CheckedText extends Sources {
  text: string;
  truncated: boolean;
  stanceChanged: boolean;
}

const MAX_FLAGS_OF_A_CHECK = 20;
/** `[9]`, but not a link, an index or a footnote's own line. */
const BARE_CITATION = /(?<![\w\]]|^)\[(\d{1,2})\](?![(:])/gm;

/** The flags on an opinion, an objection, a reply or a summary. It calls no model, and never throws. */
export function checkText({ text, truncated, stanceChanged, ...sources }: CheckedText): Flag[] {
  // A cap can fall inside a number, and what is left of it was never stated.
  const whole = truncated ? text.replace(/[\d０-９][\d０-９,.，]{0,20}$/, "") : text;
  const flags = [checkCitations, checkQuotes, checkQuantities].flatMap((check) =>
    [...new Map(check(whole, sources).map((found) => [found.detail, found])).values()].slice(0, MAX_FLAGS_OF_A_CHECK),
  );
  const cited = citedIds(text);
  if (stanceChanged && !sources.evidence.some(({ id }) => cited.includes(id)))
    flags.push(flag("unexplained_change", undefined));
  if (truncated) flags.push(flag("truncated", undefined));
  return flags;
}

function checkCitations(text: string, sources: Sources): Flag[] {
  const ids = new Set([...sources.evidence.map(({ id }) => id), ...refutedTexts(sources).flatMap(citedIds)]);
  const unknown = citedIds(text)
    .filter((id) => !ids.has(id))
    .slice(0, MAX_FLAGS_OF_A_CHECK)
    .map((id) => flag("unknown_citation", new RegExp(`\\b${id}\\b`, "i").exec(text)?.[0], { id }));
  const bare = [...text.matchAll(BARE_CITATION)].filter(([, number]) => !ids.has(`e${number}`));
  if (!bare.length) return unknown;
  // It may also be the number of a source's own clause or footnote.
  const texts = [
    ...sources.given,
    ...refutedTexts(sources),
    ...sources.evidence.flatMap((item) => [item.source, item.text]),
  ];
  const numbers = new Set(texts.join(" ").match(/\d+/g));
  return [
    ...unknown,
    ...bare.flatMap(([id, number = ""]) => (numbers.has(number) ? [] : flag("unknown_citation", id, { id }))),
  ];
}
