import { z } from "zod";
import { languageOf } from "../contracts/language.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { answered, answerPrompt, asked } from "./answer-prompt.ts";
import { type Ask, chooseStance, STANCE_TOKENS } from "./choose-stance.ts";
import { critique, REMARK_TOKENS, Remark } from "./critique.ts";
import type { NodeRun, State, Update } from "./state.ts";

const Reply = z.object({ action: z.enum(["revise", "hold"]), reply: Remark });

/**
 * Asks for the choices that follow the written answer: the reply to objections, the stance and the typed output. Each
 * is a short question at the end of the specialist's own conversation, and is skipped if the team does not need it. A
 * critique has no written answer, so all of it is made here.
 */
export async function position(state: State, run: NodeRun): Promise<Update> {
  const { input, written } = state;
  const { team, specialist, model } = run;
  if (model && input.kind === "critique") return { critiques: await critique(state, run, model, input) };
  if (!written) return {};
  if (!model) return { choices: { stance: null, ...(await outputOf(state, run, null, null)) } };

  const ask: Ask = (schema, question, maxTokens) =>
    model.choose({
      ...run.call,
      schema,
      maxTokens,
      prompt: (room) => answerPrompt(room, state, run, () => [answered(written.text), asked(question)]).messages,
    });
  const { stances } = team;
  // A remote agent is not asked the team's questions one by one, because each would send it the whole conversation
  // again.
  const questions = specialist.remote ? [] : (team.questions ?? []);
  const forStance = `"stance": the one that your answer comes to, out of ${stances.join(", ")}.`;
  let reply: State["reply"] = null;
  let stance = state.conclusion?.stance ?? null;
  if (input.kind === "revise") {
    const withStance = stances.length > 0 && questions.length === 0;
    const forReply = `"action": "revise" if you changed your answer, "hold" if you stand by it.\n"reply": why. One sentence about the objections, in ${languageOf(input.request, input.earlierRequests)}, that does not repeat your answer.`;
    const chosen = await ask<z.infer<typeof Reply> & { stance?: string }>(
      withStance ? Reply.extend({ stance: z.enum(stances) }) : Reply,
      ["Answer in JSON.", forReply, ...(withStance ? [forStance] : [])].join("\n"),
      STANCE_TOKENS + REMARK_TOKENS,
    );
    const action = stance && stance !== input.own.stance ? "revise" : chosen.action;
    reply = { action: written.text === input.own.text ? "hold" : action, text: chosen.reply };
    stance ??= chosen.stance ?? null;
  }
  if (stances.length)
    stance ??= await chooseStance({ stances, questions }, written.evidence, ask, `Answer in JSON.\n${forStance}`);
  return { reply, choices: { stance, ...(await outputOf(state, run, stance, ask)) } };
}

/**
 * Takes the typed output from a tool's finding if one has it, and otherwise asks the model. Code fills in a field that
 * is named `stance`.
 */
async function outputOf(
  { written }: State,
  { team, specialist, model }: NodeRun,
  stance: string | null,
  ask: Ask | null,
) {
  const schema = team.resources.outputs.get(specialist.name);
  if (!schema) return {};
  const { stance: stanceField, ...fields } = schema.shape;
  const complete = (value: unknown) => (stanceField ? { ...(value as object), stance } : value);
  const found = written?.evidence.findLast(({ output }) => output !== undefined);
  if (found) {
    return { output: parseWith(schema, complete(found.output), "tool_failed", `The output that ${found.tool} gave`) };
  }
  if (schema.meta()?.fromTools)
    return { output: parseWith(schema, complete({}), "tool_failed", "No tool gave an output") };
  if (!ask || !model) return {};
  const rest = stanceField ? z.object(fields) : schema;
  const { properties } = z.toJSONSchema(rest, { io: "input", unrepresentable: "any" });
  const question = `Give your answer as JSON with these fields: ${JSON.stringify(properties)}`;
  const value = await ask(rest, question, model.maxOutputTokens);
  return { output: stanceField ? parseWith(schema, complete(value), "model_invalid_reply", "The output") : value };
}
