// A plain loop on the openai client: agents as tools, children called one after another.
// Two things are in its favour: the model picks them all in one turn, and the merge is streamed.
import { connectSpecialists } from "../lib/a2a-client.mjs";
import { toolLoop } from "../lib/chat.mjs";
import { COORDINATOR_PROMPT, toolName } from "../lib/job.mjs";

export async function create() {
  const specialists = await connectSpecialists();
  const parameters = { type: "object", properties: { input: { type: "string" } }, required: ["input"] };
  const tools = specialists.map((one) => ({
    type: "function",
    function: { name: toolName(one), description: one.description, parameters },
  }));
  const runTool = (name, { input }) => specialists.find((one) => toolName(one) === name).ask(input);
  return (request, emit) =>
    toolLoop(
      {
        messages: [
          { role: "system", content: COORDINATOR_PROMPT },
          { role: "user", content: request },
        ],
        tools,
        runTool,
      },
      emit,
    );
}
