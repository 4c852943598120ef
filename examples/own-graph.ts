import { Command, MemorySaver, MessagesValue, START, StateGraph, StateSchema } from "@langchain/langgraph";
import { teamGraph } from "plenum-agents";

const graph = new StateGraph(new StateSchema({ messages: MessagesValue }))
  .addNode("claims", await teamGraph("claims"))
  .addNode("file", () => ({ messages: [{ role: "assistant", content: "Filed." }] }))
  .addEdge(START, "claims")
  .addEdge("claims", "file")
  .compile({ checkpointer: new MemorySaver() });

const thread = { configurable: { thread_id: "claim-7" } };
await graph.invoke({ messages: [{ role: "user", content: "A burst pipe ruined the floor." }] }, thread);
console.log("waiting in", (await graph.getState(thread)).next);

const { messages } = await graph.invoke(new Command({ resume: { verdict: "pay" } }), thread);
console.log(messages.map(({ text }) => text).join("\n\n"));
