// The summary that `summary: leads` asks for: the opening sentence of each opinion, put together by code.
import { paragraphs, sentencesOf } from "../agents/prompt-parts.ts";
import type { Turn } from "../contracts/case.ts";
import { roleTitle } from "../contracts/labels.ts";
import { caveatsOf } from "../contracts/opinion.ts";
import { withoutCitations } from "../contracts/without-citations.ts";

/** Null where one specialist was asked, and where no model wrote, since laid-out evidence has no opening sentence. */
export function leadsOf(turn: Turn): string | null {
  const { opinions, model, usage } = turn;
  const answered = opinions.filter(({ status }) => status === "answered");
  if (opinions.length < 2 || answered.length === 0 || (model === null && usage.calls === 0)) return null;
  const caveats = caveatsOf(answered.flatMap(({ evidence }) => evidence));
  const leads = answered.map(({ agent, text }) => ({ agent, opening: openingOf(text, caveats).opening }));
  return showLeads(turn, caveats, leads);
}

/** The caveats say what the team's tools could not answer, so they come first. */
export const showLeads = (turn: Turn, caveats: string[], leads: { agent: string; opening: string }[]) =>
  paragraphs(...caveats, leads.map(({ agent, opening }) => `- **${roleTitle(turn, agent)}**: ${opening}`).join("\n"));

/**
 * The first sentence of an opinion, with any line that ends in a colon and leads up to it. Caveats, headings and list
 * marks are left out. `goesOn` is true if more words follow the sentence, which shows that it has ended.
 */
export function openingOf(text: string, caveats: string[]): { opening: string; goesOn: boolean } {
  const own = caveats.reduce((rest, caveat) => rest.replace(caveat, ""), text);
  const lines = withoutCitations(own).replace(/^ *(?:#+ .*|[-*>] |\d+[.)] )/gm, "");
  let opening = "";
  for (const { segment } of sentencesOf(lines)) {
    opening += segment;
    if (opening.trim() && !/[:：]\**\s*$/.test(opening)) break;
  }
  return { opening: opening.replace(/\s+/g, " ").trim(), goesOn: /\p{L}/u.test(lines.slice(opening.length)) };
}
