// The manager pattern. agent.asTool() wraps a local agent and would add model calls in front of
// each remote child, so each child is a function tool around the A2A call.
import { Agent, tool } from "@openai/agents";
import { z } from "zod";
import { connectSpecialists } from "../lib/a2a-client.mjs";
import { COORDINATOR_PROMPT, toolName } from "../lib/job.mjs";
import { model, runAgent } from "../lib/openai-agents-runner.mjs";

export async function create() {
  const tools = (await connectSpecialists()).map((one) =>
    tool({
      name: toolName(one),
      description: one.description,
      parameters: z.object({ input: z.string() }),
      execute: ({ input }) => one.ask(input),
    }),
  );
  const agent = new Agent({
    name: "coordinator",
    instructions: COORDINATOR_PROMPT,
    model,
    tools,
    modelSettings: { parallelToolCalls: true },
  });
  return (request, emit) => runAgent(agent, request, emit);
}
