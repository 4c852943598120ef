// createAgent with subagents as tools. Tool calls of one turn run in parallel.
import { createAgent, tool } from "langchain";
import { z } from "zod";
import { connectSpecialists } from "../lib/a2a-client.mjs";
import { COORDINATOR_PROMPT, toolName } from "../lib/job.mjs";
import { chatModel, runGraph } from "../lib/langchain-model.mjs";

export async function create() {
  const tools = (await connectSpecialists()).map((one) =>
    tool(({ input }) => one.ask(input), {
      name: toolName(one),
      description: one.description,
      schema: z.object({ input: z.string() }),
    }),
  );
  const agent = createAgent({ model: chatModel(), tools, systemPrompt: COORDINATOR_PROMPT });
  return (request, emit) => runGraph(agent, request, emit);
}
