import { startTurn } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import type { CaseSetup } from "../contracts/case-export.ts";
import type { Opinion } from "../contracts/opinion.ts";

/** Where an answer turns to a specialist's opinion, or from the opinions to what follows them. */
const HEADING = /^## ([\w-]+)(?: \(.*\))?$/gm;
const CLOSING_HEADINGS = ["Dissent", "Sources"];

/** What came before a case in a chat that is kept elsewhere, as turns of the team that runs `turn`. */
export function chatTurns({ chat = [] }: CaseSetup, turn: Turn): Turn[] {
  const blank = startTurn({ ...turn, type: "turn.started", at: turn.startedAt, attachments: [] });
  const names = turn.team.specialists.map(({ name }) => name);
  return chat.map(({ request, answer }) => ({ ...blank, request, opinions: opinionsIn(answer, names) }));
}

/** Each specialist's own words, from an answer as the team composed it. */
function opinionsIn(answer: string, names: string[]): Opinion[] {
  const known = [...names, ...CLOSING_HEADINGS];
  const headings = [...answer.matchAll(HEADING)].filter(([, name = ""]) => known.includes(name));
  return headings.flatMap(({ 0: heading, 1: agent = "", index }, place) => {
    if (!names.includes(agent)) return [];
    const text = answer.slice(index + heading.length, headings[place + 1]?.index).trim();
    return { agent, status: "answered", text, stance: null, evidence: [], flags: [], error: null };
  });
}
