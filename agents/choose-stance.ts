import { z } from "zod";
import type { Evidence } from "../contracts/opinion.ts";
import type { Question, TeamSnapshot } from "../contracts/team.ts";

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
  return followQuestions({ stances, questions }, evidence, async (question) => {
    const answers = answersTo(question);
    const words = `${question.ask} Answer in JSON: {"answer": ${answers.map((answer) => `"${answer}"`).join(" or ")}}`;
    return (await ask(z.object({ answer: z.enum(answers) }), words, STANCE_TOKENS)).answer;
  });
}

/** Whether the team's specialists take their stance before they write. */
export const concludesFirst = ({ questions }: Pick<TeamSnapshot, "questions">) =>
  questions?.some(({ examples }) => examples?.length) ?? false;

type Answer = NonNullable<Evidence["answer"]>;

export const answersTo = ({ unknown }: Question): Answer[] => (unknown ? ["yes", "no", "unknown"] : ["yes", "no"]);

/** Goes through the questions until an answer leads to a stance. `askModel` answers those that no tool answers. */
export async function followQuestions(
  { stances, questions = [] }: Pick<TeamSnapshot, "stances" | "questions">,
  evidence: Evidence[],
  askModel: (question: Question) => Promise<Answer>,
): Promise<string | null> {
  for (const question of questions) {
    const answer = question.ask
      ? await askModel(question)
      : evidence.findLast(({ tool, answer }) => tool === question.tool && answer)?.answer;
    const stance = question[answer ?? "unknown"];
    if (stance) return stance;
  }
  return stances[0] ?? null;
}
