import type { Evidence } from "./opinion.ts";

const SEPARATOR = "(?: ?[,;、，&–-] ?|,? and )";
const idList = (letter: string) => String.raw`${letter}[\d０-９]{1,6}(?:${SEPARATOR}${letter}[\d０-９]{1,6}){0,30}`;

/**
 * `[e1]`, and the forms that models write for it: `[e1, e2]`, `[e1-e3]`, `[E1]`, `(e1)`, `【e1】`, `［ｅ１、e2］`,
 * "According to e1". `(E27)` is not one: stations, exits and error codes are written so.
 */
export const CITATION = new RegExp(
  String.raw`[[［【] ?${idList("[eEｅＥ]")} ?[\]］】]|[(（] ?${idList("e")} ?[)）]|(?<=[Aa]ccording to )e\d{1,6}\b`,
  "g",
);
const ID_OR_RANGE = /e(\d+)(?: ?[–-] ?e(\d+))?/gi;
const MAX_RANGE = 30;

/** Each id that the text cites, once, in order. */
export function citedIds(text: string): string[] {
  const numbers = (text.match(CITATION) ?? [])
    .flatMap((citation) => [...citation.normalize("NFKC").matchAll(ID_OR_RANGE)])
    .flatMap(([, from, to = from]) => {
      const [first, last] = [Number(from), Number(to)];
      if (last <= first || last - first > MAX_RANGE) return [first, last];
      return Array.from({ length: last - first + 1 }, (_, step) => first + step);
    });
  return [...new Set(numbers)].map((number) => `e${number}`);
}

export function citedEvidence(text: string, evidence: Evidence[]): Evidence[] {
  const ids = new Set(citedIds(text));
  return evidence.filter(({ id }) => ids.has(id));
}

/** Rewrites each cited id. Where `rename` gives nothing, that citation goes. */
export function renameCitations(text: string, rename: (id: string) => string | undefined): string {
  return text.replace(CITATION, (citation) => {
    const names = citedIds(citation).flatMap((id) => rename(id) ?? []);
    return names.map((name) => `[${name}]`).join("");
  });
}
