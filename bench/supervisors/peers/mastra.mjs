// Mastra's supervisor agent (its docs deprecate agent networks), with its own A2AAgent as subagents.
import { A2AAgent } from "@mastra/core/a2a";
import { Agent } from "@mastra/core/agent";
import { COORDINATOR_PROMPT, childUrl, MODEL, SPECIALISTS } from "../lib/job.mjs";

export async function create() {
  const agents = Object.fromEntries(
    SPECIALISTS.map(({ id, description }, index) => [
      id,
      new A2AAgent({
        id,
        name: id,
        description,
        url: `${childUrl(index)}/.well-known/agent-card.json`,
        protocolVersion: "1.0",
      }),
    ]),
  );
  const agent = new Agent({
    id: "coordinator",
    name: "coordinator",
    instructions: COORDINATOR_PROMPT,
    model: { id: "local/sim", url: MODEL.baseURL, apiKey: MODEL.apiKey },
    agents,
    // Without the filter each child is also sent the coordinator's conversation.
    defaultOptions: { maxSteps: 8, delegation: { messageFilter: () => [] } },
  });
  return async (request, emit) => {
    if (!emit) return (await agent.generate(request)).text;
    let answer = "";
    for await (const text of (await agent.stream(request)).textStream) {
      answer += text;
      emit(text);
    }
    return answer;
  };
}
