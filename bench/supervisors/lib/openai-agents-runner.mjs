import { OpenAIChatCompletionsModel, Runner, setTracingDisabled } from "@openai/agents";
import OpenAI from "openai";
import { MODEL, MODEL_NAME } from "./job.mjs";

setTracingDisabled(true);
const runner = new Runner({ tracingDisabled: true });

export const model = new OpenAIChatCompletionsModel(new OpenAI(MODEL), MODEL_NAME);

export async function runAgent(agent, request, emit, context) {
  const result = await runner.run(agent, request, { stream: Boolean(emit), context });
  if (emit) {
    for await (const text of result.toTextStream()) emit(text);
    await result.completed;
  }
  return result.finalOutput;
}
