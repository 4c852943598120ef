import { isCommon } from "../agents/conversation.ts";
import { layOutItem } from "../agents/lay-out-evidence.ts";
import type { Turn } from "../contracts/case.ts";
import type { Evidence, Opinion } from "../contracts/opinion.ts";
import { ANSWER_WORDS as WORDS } from "./answer-words.ts";

/**
 * With no model, each opinion lists all of its evidence, so the team's passages and the attachments would stand in the
 * answer once for each specialist. This takes the repeated ones out of the opinions, and returns them as `shared`.
 */
export function setSharedApart(turn: Turn, opinions: Opinion[]): { opinions: Opinion[]; shared: Evidence[] } {
  if (turn.model !== null) return { opinions, shared: [] };
  const common = opinions.flatMap(({ evidence }) => evidence.filter(isCommon));
  const byText = new Map(common.map((item) => [layOutItem(turn, item), item]));
  const repeated = [...byText].filter(([laidOut]) => opinions.filter(({ text }) => text.includes(laidOut)).length > 1);
  const withoutRepeated = (opinion: Opinion): Opinion => {
    const rest = repeated.reduce((text, [laidOut]) => text.replace(`\n\n${laidOut}`, ""), `\n\n${opinion.text}`);
    if (rest) return { ...opinion, text: rest.trimStart() };
    return { ...opinion, text: WORDS.onlyShared(turn.language), evidence: [] };
  };
  return repeated.length
    ? { opinions: opinions.map(withoutRepeated), shared: repeated.map(([, item]) => item) }
    : { opinions, shared: [] };
}
