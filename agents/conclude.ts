import { z } from "zod";
import { hasQuote } from "../checks/check-quotes.ts";
import { findQuotes } from "../checks/find-quotes.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { TaskInput } from "../contracts/task.ts";
import type { Model } from "../model/model.ts";
import { SEARCH_TOOL } from "../tools/search-tool.ts";
import { answered, asked, showObjections } from "./answer-prompt.ts";
import { answersTo, concludesFirst, followQuestions, STANCE_TOKENS } from "./choose-stance.ts";
import { converse, isCommon, showRequest } from "./conversation.ts";
import { REMARK_TOKENS, Remark } from "./critique.ts";
import { paragraphs, section } from "./prompt-parts.ts";
import type { Conclusion, NodeRun, State } from "./state.ts";

/** A server that enforces the schema stops a model that would copy a whole section. A longer quote is still accepted. */
const QUOTE_CHARACTERS = 160;
const Quote = z.string().meta({ maxLength: QUOTE_CHARACTERS });

/**
 * Takes the stance before the answer is written, if one of the team's questions has examples. A small model that
 * writes first tends to open with the answer that the person hopes for, and then argues for it. After examples that go
 * both ways, and once it has copied the deciding words, it compares the facts with them.
 */
export async function conclude(state: State, run: NodeRun, model: Model): Promise<Conclusion | null> {
  const { input, steps, conclusion } = state;
  const { team, specialist, evidence } = run;
  if (!concludesFirst(team)) return null;
  // After a tool step, only new passages or a tool's answer to a question could change the stance.
  const latest = steps.at(-1)?.results.flatMap((result) => result.evidence) ?? [];
  if (conclusion && !latest.some(({ tool, answer }) => tool === SEARCH_TOOL || answer)) return conclusion;
  // Whatever stands between the case and the question, such as a tool's "reported on time", a list of dates or a role,
  // draws a small model away from the clause that decides. So it sees little but the team's documents and the case.
  const hasShared = evidence.items.some(({ shared }) => shared);
  const calls = [...(input.kind === "critique" ? [] : (input.ownCalls ?? [])), ...run.toolCalls];
  const lookedUp = calls.flatMap((call) => (call.by === "model" ? call.evidence : []));
  const handed = evidence.items.filter(
    (item) => isCommon(item) || (item.tool === SEARCH_TOOL && (!hasShared || lookedUp.includes(item.id))),
  );
  const given = Object.entries(input.facts ?? {}).filter(([name]) => input.givenFacts?.includes(name));
  const conversation = {
    ...{ evidence, handed, input: { ...input, facts: Object.fromEntries(given) } },
    preface: `You are the ${specialist.name} specialist.`,
  };
  let last = { quote: "", reason: "" };
  const stance = await followQuestions(team, evidence.items, async (question) => {
    const { ask, examples = [] } = question;
    const exchanges = examples.flatMap(({ request, quote, reason, answer }) => [
      asked(showRequest(request), ask),
      answered(JSON.stringify({ quote, reason, answer })),
    ]);
    const closing = () => paragraphs(section("Views so far", viewsSoFar(input, run)), ask);
    const reply = await model.choose({
      ...run.call,
      schema: z.object({ quote: Quote, reason: Remark, answer: z.enum(answersTo(question)) }),
      maxTokens: 2 * REMARK_TOKENS + STANCE_TOKENS,
      prompt: (room) => converse(room, { ...conversation, exchanges, closing }).messages,
    });
    // A quote that the server stopped may end in the middle of a word.
    const isCut = reply.quote.length === QUOTE_CHARACTERS;
    last = { ...reply, quote: isCut ? reply.quote.replace(/\s\S*$/, "") : reply.quote };
    return reply.answer;
  });
  const byTool = evidence.items.find(({ tool, answer }) =>
    team.questions?.some((question) => question.tool === tool && answer && question[answer] === stance),
  );
  const holdsQuote = (text: string) => hasQuote(text, last.quote);
  const passage = last.quote ? handed.find(({ text }) => holdsQuote(text)) : undefined;
  // As in an opinion, a word or two, such as "none", does not count as a quote.
  const isQuote = findQuotes(`It says “${last.quote}”`).length > 0;
  if (isQuote && !passage && ![input.request, ...input.earlierRequests].some(holdsQuote)) {
    run.notices.push(notice("deciding_words_not_found", { agent: specialist.name, quote: last.quote }));
  }
  const source = passage ?? byTool;
  return stance === null ? null : { stance, reason: last.reason || byTool?.text || "", source: source?.id };
}

/**
 * Lists both sides of a dispute. A small model that sees only the objections gives in to them, so two specialists just
 * swap stances. It also leans to the view that it read last, so the side with more specialists comes last, and one
 * dissenter does not turn the team. In a tie, a view that found a fault comes after one that found none.
 */
function viewsSoFar(input: TaskInput, run: NodeRun): string[] {
  if (input.kind !== "revise") return [];
  const { lines } = showObjections(input, run);
  if (lines.length === 0) return [];
  const own = `- ${run.specialist.name}: ${input.own.text}`;
  const lead = input.peers.length + 1 - 2 * lines.length;
  const isOwnLast = lead === 0 ? input.own.stance !== run.team.stances[0] : lead > 0;
  return isOwnLast ? [...lines, own] : [own, ...lines];
}
