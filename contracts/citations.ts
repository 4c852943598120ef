import type { Evidence } from "./opinion.ts";

/** `[e1]`, and the forms that models write for it: `[e1, e2]`, `[E1]`, `(e1)`, `【e1】`, `［e1、e2］`. */
export const CITATION = /[[(（［【] ?e\d{1,6}(?: ?[,;、，] ?e\d{1,6}){0,30} ?[\])）］】]/gi;
const ID = /e\d+/gi;

/** Each id that the text cites, once, in order. */
export function citedIds(text: string): string[] {
  const ids = (text.match(CITATION) ?? []).flatMap((citation) => citation.toLowerCase().match(ID) ?? []);
  return [...new Set(ids)];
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
