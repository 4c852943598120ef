import { z } from "zod";
import { languageOf } from "../contracts/language.ts";
import type { TaskOutput } from "../contracts/task.ts";
import type { Model } from "../model/model.ts";
import type { Objections } from "./answer-prompt.ts";
import { fitPrompt } from "./fit-prompt.ts";
import { paragraphs, systemMessage } from "./prompt-parts.ts";
import type { Workspace } from "./workspace.ts";

/** A sentence or two in a schema. */
export const Remark = z.string().trim().min(1);
export const REMARK_TOKENS = 340;
const STANCE_TOKENS = 40;

interface Position {
  stance: string | null;
  reply: TaskOutput["reply"];
}

/** One short call after the text, for the stance and the reply to objections. It is skipped where neither is needed. */
export async function takePosition(
  workspace: Workspace,
  model: Model,
  text: string,
  objections: Objections,
): Promise<Position> {
  const { stances } = workspace.assignment.team;
  const { request } = workspace.input;
  if (stances.length === 0 && objections === null) return { stance: null, reply: null };

  const schema = z.object({
    ...(objections === null ? {} : { action: z.enum(["revise", "hold"]), reply: Remark }),
    ...(stances.length === 0 ? {} : { stance: z.enum(stances) }),
  }) as z.ZodType<{ reply?: string; action?: "revise" | "hold"; stance?: string }>;
  const questions = paragraphs(
    "Answer in JSON.",
    objections !== null &&
      `"action": "revise" if you changed your answer, "hold" if you stand by it.\n"reply": why. One sentence about the objections, in ${languageOf(request)}, that does not repeat your answer.`,
    stances.length > 0 && `"stance": the one that your answer comes to, out of ${stances.join(", ")}.`,
  );
  const background = [
    { text: `Request:\n${request}`, rank: 1 },
    { text: paragraphs(objections?.answer, objections?.against), rank: 0 },
  ];
  const { stance, reply, action } = await model.choose({
    ...workspace.call,
    schema,
    maxTokens: STANCE_TOKENS + (objections === null ? 0 : REMARK_TOKENS),
    prompt: (room) =>
      fitPrompt(room, background, (shown) => [
        systemMessage(workspace),
        {
          role: "user",
          content: paragraphs(...shown.map((piece) => piece.text), `Your answer now:\n${text}`, questions),
        },
      ]).messages,
  });
  const isUnchanged = text === objections?.answer;
  return {
    stance: stance ?? null,
    reply: reply && action ? { action: isUnchanged ? "hold" : action, text: reply } : null,
  };
}
