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
/** Matches a citation such as `[9]`, but not a link, an array index or the line that defines a footnote. */
const BARE_CITATION = /(?<![\w\]]|^)\[(\d{1,2})\](?![(:])/gm;

/**
 * Checks an opinion, an objection, a reply or a summary, and returns its flags. It calls no model, and never throws.
 */
export function checkText({ text, truncated, stanceChanged, ...sources }: CheckedText): Flag[] {
  // The token limit can cut a text inside a number, so the digits at the end of a truncated text are not checked.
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
  // A number in brackets may refer to a clause or a footnote, so it is accepted if any source contains it.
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
