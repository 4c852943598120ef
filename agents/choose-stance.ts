import { z } from "zod";
import type { Evidence } from "../contracts/opinion.ts";
import type { TeamSnapshot } from "../contracts/team.ts";

/** Adds one more question to the end of a conversation, and returns the model's answer. */
export type Ask = <Value>(schema: z.ZodType<Value>, question: string, maxTokens: number) => Promise<Value>;

export const STANCE_TOKENS = 40;

/**
 * A small model answers one plain question far better than it picks from a list of verdicts. So where a team has
 * `questions`, they are asked one at a time and code derives the stance. Otherwise `plainQuestion` asks for it.
 */
export async function chooseStance(
  { stances, questions = [] }: Pick<TeamSnapshot, "stances" | "questions">,
  evidence: Evidence[],
  ask: Ask,
  plainQuestion: string,
): Promise<string | null> {
  if (questions.length === 0) {
    return (await ask(z.object({ stance: z.enum(stances) }), plainQuestion, STANCE_TOKENS)).stance;
  }
  for (const question of questions) {
    const answers = ["yes", "no", ...(question.unknown ? (["unknown"] as const) : [])] as const;
    const words = `${question.ask} Answer in JSON: {"answer": ${answers.map((answer) => `"${answer}"`).join(" or ")}}`;
    const { answer } = question.ask
      ? await ask(z.object({ answer: z.enum(answers) }), words, STANCE_TOKENS)
      : (evidence.findLast(({ tool, answer }) => tool === question.tool && answer) ?? {});
    const stance = question[answer ?? "unknown"];
    if (stance) return stance;
  }
  return stances[0] ?? null;
}
