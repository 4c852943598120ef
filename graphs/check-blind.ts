import { z } from "zod";
import { answered, asked } from "../agents/answer-prompt.ts";
import { type Ask, chooseStance } from "../agents/choose-stance.ts";
import { converse, isCommon } from "../agents/conversation.ts";
import { REMARK_TOKENS, Remark } from "../agents/critique.ts";
import { EvidenceList } from "../agents/evidence-list.ts";
import { checkText } from "../checks/check-text.ts";
import type { BlindCheck, Turn } from "../contracts/case.ts";
import { citedEvidence } from "../contracts/citations.ts";
import { valuesOf } from "../contracts/fact-values.ts";
import { languageOf } from "../contracts/language.ts";
import type { Opinion } from "../contracts/opinion.ts";
import { withoutCitations } from "../contracts/without-citations.ts";
import type { Message, Model, ModelRequest } from "../model/model.ts";
import { SEARCH_TOOL } from "../tools/search-tool.ts";
import { NEED_INFORMATION } from "./recommend.ts";

/**
 * Has the supervisor choose a stance independently, from the specialists' evidence but without their opinions. Its
 * prompt starts as theirs do, so that a server can reuse its cache. If it or any specialist says that a fact is
 * missing, it also writes the question to ask.
 */
export async function checkBlind(
  turn: Turn,
  opinions: Opinion[],
  earlierRequests: string[],
  model: Model,
  call: Omit<ModelRequest, "prompt">,
): Promise<BlindCheck> {
  const { team, request } = turn;
  const evidence = evidenceBehind(opinions);
  const input = { request, earlierRequests, memory: [], facts: valuesOf(turn.facts) };
  const promptFor = (first: string, later: Message[]) => (room: number) =>
    converse(room, { input, evidence, handed: evidence.items, closing: () => first, later: () => later }).messages;

  const instruction = team.check && `${team.check} Write in ${languageOf(request, earlierRequests)}.`;
  const reply = instruction
    ? await model.write({ ...call, maxTokens: REMARK_TOKENS, prompt: promptFor(instruction, []) })
    : null;
  const ask: Ask = (schema, question, maxTokens) => {
    const prompt =
      instruction && reply
        ? promptFor(instruction, [answered(reply.content), asked(question)])
        : promptFor(question, []);
    return model.choose({ ...call, schema, maxTokens, prompt });
  };
  const sources = {
    evidence: evidence.items,
    toolCalls: [],
    given: [request, ...earlierRequests],
    stanceChanged: false,
  };
  const isSound = reply && checkText({ ...sources, text: reply.content, truncated: reply.truncated }).length === 0;
  const reason = isSound ? { reason: withoutCitations(reply.content) } : {};

  const plainQuestion = `The team: ${team.description}\nWhich advice is right for this case? Answer in JSON.\n"stance": one of ${team.stances.join(", ")}.`;
  const stance = await chooseStance(team, evidence.items, ask, plainQuestion);
  if (![stance, ...opinions.map((opinion) => opinion.stance)].includes(NEED_INFORMATION))
    return { stance, ...reason, error: null };
  const forQuestion = `One fact is missing before this case can be decided. Write the question that asks for it, in ${languageOf(request, earlierRequests)}. Answer in JSON: {"question": "…"}`;
  const { question } = await ask(z.object({ question: Remark }), forQuestion, REMARK_TOKENS);
  return { stance, ...reason, question, error: null };
}

/**
 * Collects the opinions' evidence. If the team has shared documents, a passage from a specialist's own documents is
 * included only if it was cited.
 */
function evidenceBehind(opinions: Opinion[]): EvidenceList {
  const all = opinions.flatMap(({ evidence }) => evidence.filter(({ proposal }) => !proposal));
  const cited = new Set(opinions.flatMap(({ text, evidence }) => citedEvidence(text, evidence)));
  const hasShared = all.some(({ shared }) => shared);
  const list = new EvidenceList(Number(all[0]?.id.slice(1)) || 1);
  for (const item of all) {
    if (!hasShared || isCommon(item) || item.tool !== SEARCH_TOOL || cited.has(item))
      list.add(item.tool, [item], cited.has(item) ? -1 : 0);
  }
  return list;
}
