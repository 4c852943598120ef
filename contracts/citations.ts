import type { Evidence } from "./opinion.ts";

const DASH = "[-‐‑–]";
const SEPARATOR = `(?: ?(?:[,;、，&]|${DASH}) ?|,? and )`;
const DIGITS = "[0-9０-９]{1,6}";
const idList = (letter: string) => `${letter}${DIGITS}(?:${SEPARATOR}${letter}${DIGITS}|${DASH}${DIGITS}){0,30}`;
/** A label before the ids is one word, as in `[Source: e1]`, or the mark of a footnote, as in `[^e1]`. */
const LABEL = String.raw`(?:\^|[A-Za-z\u4e00-\u9fff가-힣]{1,10}(?:[:：] ?| ))`;
/**
 * A place within the cited item, as in `[e1, page 2]`. It may not hold a sum or a quote, since those would then go
 * unchecked.
 */
const LOCATOR = String.raw`(?:†|[,:;] ?)[^\[\]［］【】\\\n"“「$¥€£₩円원]{1,40}`;

/**
 * Matches `[e1]`, and the other forms in which models write a citation: `[e1, e2]`, `[e1-e3]`, `[E1]`, `(e1)`,
 * `【e1†L1】`, `［ｅ１、e2］`, `[Source: e1]` and "According to e1". It does not match `(E27)`, because stations, exits
 * and error codes are written that way.
 */
export const CITATION = new RegExp(
  [
    String.raw`\\?[[［【] ?(?:${idList("[eEｅＥ]")}|${LABEL}?${idList("e")}(?:${LOCATOR})?) ?\\?[\]］】]`,
    `[(（] ?${LABEL}?${idList("e")} ?[)）]`,
    String.raw`(?<=[Aa]ccording to )e\d{1,6}\b`,
  ].join("|"),
  "g",
);
const ID_OR_RANGE = new RegExp(String.raw`(?<![a-z])e(\d+)(?: ?${DASH} ?e?(\d+))?`, "gi");
const MAX_RANGE = 30;

/** Returns each id that the text cites, once, in order. */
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

/** Replaces each cited id with what `rename` returns for it. If that is undefined, the citation is removed. */
export function renameCitations(text: string, rename: (id: string) => string | undefined): string {
  return text.replace(CITATION, (citation) => {
    const names = citedIds(citation).flatMap((id) => rename(id) ?? []);
    const place = /\d[,:;] ?((?:(?!\be\d)[^\]\\])+)\\?\]$/i.exec(citation)?.[1];
    return names.map((name) => `[${name}]`).join("") + (place && names.length ? ` (${place})` : "");
  });
}
