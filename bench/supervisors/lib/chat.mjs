import OpenAI from "openai";
import { MODEL, MODEL_NAME } from "./job.mjs";

const client = new OpenAI(MODEL);

/** One model call. Streams when given onText. Returns the assistant message. */
export async function chat(params, onText) {
  const body = { model: MODEL_NAME, ...params };
  if (!onText) return (await client.chat.completions.create(body)).choices[0].message;
  const message = { role: "assistant", content: "" };
  for await (const { choices } of await client.chat.completions.create({ ...body, stream: true })) {
    const { content, tool_calls: calls = [] } = choices[0]?.delta ?? {};
    if (content) {
      message.content += content;
      onText(content);
    }
    for (const { index, id, function: part } of calls) {
      message.tool_calls ??= [];
      message.tool_calls[index] ??= { id, type: "function", function: { name: part.name, arguments: "" } };
      message.tool_calls[index].function.arguments += part.arguments ?? "";
    }
  }
  return message;
}

/** The usual tool loop. Tool calls of one turn run one after another. */
export async function toolLoop({ messages, runTool, ...params }, onText) {
  for (let turn = 0; turn < 8; turn++) {
    const message = await chat({ ...params, messages }, onText);
    if (!message.tool_calls) return message.content;
    messages.push(message);
    for (const { id, function: call } of message.tool_calls) {
      messages.push({ role: "tool", tool_call_id: id, content: await runTool(call.name, JSON.parse(call.arguments)) });
    }
  }
  throw new Error("the tool loop did not finish in 8 turns");
}
