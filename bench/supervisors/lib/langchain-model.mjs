import { ChatOpenAI } from "@langchain/openai";
import { MODEL, MODEL_NAME } from "./job.mjs";

export const chatModel = (fields) =>
  new ChatOpenAI({
    model: MODEL_NAME,
    apiKey: MODEL.apiKey,
    maxRetries: 0,
    useResponsesApi: false,
    configuration: { baseURL: MODEL.baseURL },
    ...fields,
  });

/** Runs a graph on one request. With emit, streams the model's text; without, returns the last message. */
export async function runGraph(graph, request, emit) {
  const input = { messages: [{ role: "user", content: request }] };
  if (!emit) return (await graph.invoke(input)).messages.at(-1).text;
  let answer = "";
  for await (const [, [message]] of await graph.stream(input, { streamMode: "messages", subgraphs: true })) {
    // Only chunks come from the model; whole messages are tool results and specialists' replies.
    if (!message.tool_call_chunks || !message.content) continue;
    answer += message.content;
    emit(message.content);
  }
  return answer;
}
