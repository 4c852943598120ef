// createSupervisor. Each worker is a one-node graph around the A2A call, so it adds no model call.
// The library itself sends parallel_tool_calls: false, so hand-offs happen one at a time.
import { AIMessage } from "@langchain/core/messages";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createSupervisor } from "@langchain/langgraph-supervisor";
import { connectSpecialists } from "../lib/a2a-client.mjs";
import { COORDINATOR_PROMPT } from "../lib/job.mjs";
import { chatModel, runGraph } from "../lib/langchain-model.mjs";

export async function create() {
  const agents = (await connectSpecialists()).map(({ id, description, ask }) =>
    new StateGraph(MessagesAnnotation)
      .addNode("ask", async ({ messages }) => ({
        messages: [new AIMessage({ name: id, content: await ask(messages[0].text) })],
      }))
      .addEdge(START, "ask")
      .compile({ name: id, description }),
  );
  const graph = createSupervisor({
    agents,
    llm: chatModel(),
    prompt: COORDINATOR_PROMPT,
    outputMode: "last_message",
    addHandoffBackMessages: false,
  }).compile();
  return (request, emit) => runGraph(graph, request, emit);
}
