// A control: the same library in the hands of someone who only cares about latency.
// Tools take no arguments, sections go straight to the user, and the merge is a short summary.
import { Agent, tool } from "@openai/agents";
import { z } from "zod";
import { connectSpecialists } from "../lib/a2a-client.mjs";
import { toolName } from "../lib/job.mjs";
import { model, runAgent } from "../lib/openai-agents-runner.mjs";

const INSTRUCTIONS =
  "You coordinate a trip. Consult only the specialists this request needs, together and once each. " +
  "The traveller sees their answers directly, so finish with a summary of at most 60 words.";

export async function create() {
  const tools = (await connectSpecialists()).map((one) =>
    tool({
      name: toolName(one),
      description: one.description,
      parameters: z.object({}),
      async execute(_, { context: { request, emit, sections } }) {
        const section = await one.ask(request, emit && ((text) => emit(text, one.id)));
        sections.push(section);
        return section;
      },
    }),
  );
  const agent = new Agent({
    name: "coordinator",
    instructions: INSTRUCTIONS,
    model,
    tools,
    modelSettings: { parallelToolCalls: true },
  });
  return async (request, emit) => {
    const sections = [];
    const summary = await runAgent(agent, request, emit, { request, emit, sections });
    return summary + sections.join("");
  };
}
