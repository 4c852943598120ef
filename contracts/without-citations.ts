import { CITATION } from "./citations.ts";

const CITATIONS = new RegExp(`( ?)(?:${CITATION.source})(?:(?:,? and |, | ?)(?:${CITATION.source})){0,30}`, "g");

const LEADS_TO_SOURCE =
  /\b(?:according to|based on|(?:stated|shown|listed|given|specified|described|noted|mentioned|cited|defined|outlined) in|as per)$/i;
const STARTS_WITH_VERB = /^ (?:says?|states?|shows?|lists?|gives?|confirms?)\b/;

/**
 * Removes the citations from a text that will be read without its evidence. If the sentence needs the citation, as in
 * "According to [e1]", it is replaced by "the evidence".
 */
export function withoutCitations(text: string): string {
  return text.replace(CITATIONS, (citations: string, space: string, at: number) => {
    const before = text.slice(Math.max(0, at - 14), at).trimEnd();
    const after = text.slice(at + citations.length, at + citations.length + 12);
    if (/^(?:によ|に基づ|の通り|のとおり|では|には)/.test(after)) return `${space}資料`;
    if (/^(?:에 따|에 의|에서|에는)/.test(after)) return `${space}자료`;
    return LEADS_TO_SOURCE.test(before) || STARTS_WITH_VERB.test(after) ? `${space}the evidence` : "";
  });
}
