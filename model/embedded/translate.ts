// Puts a request into node-llama-cpp's terms.
import type { ChatHistoryItem, GbnfJsonObjectSchema } from "node-llama-cpp";
import type { ChatMessage } from "../chat-messages.ts";
import { isRecord } from "../find-json.ts";
import type { PlainTool } from "../plain-schema.ts";

const showCall = (name: string, args: string) => `<tool_call>\n{"name": ${name}, "arguments": ${args}}\n</tool_call>`;

/**
 * Tools are offered in words, in the form that SmolLM and Qwen are trained on, and Plenum reads the calls from the reply
 * as it does for any server. The library's own function calling would make the model fill in every optional argument,
 * and teaches SmolLM a syntax that it has never seen.
 */
const describeTools = (tools: PlainTool[]) =>
  [
    "### Tools",
    `You can call these functions:\n<tools>\n${tools.map((tool) => JSON.stringify(tool)).join("\n")}\n</tools>`,
    `To call one, reply with its name and arguments as JSON between <tool_call></tool_call> tags:\n${showCall("<function-name>", "<args-json-object>")}`,
  ].join("\n\n");

/** The history ends with the empty reply that the model is to fill in. */
export function toChatHistory(messages: ChatMessage[], tools: PlainTool[]): ChatHistoryItem[] {
  const history: ChatHistoryItem[] = [];
  const add = (type: "system" | "user", text: string) => {
    const last = history.at(-1);
    if (last?.type === type) last.text += `\n\n${text}`;
    else history.push({ type, text });
  };
  const system = messages[0]?.role === "system" ? messages[0] : undefined;
  if (system) add("system", system.content);
  if (tools.length) add("system", describeTools(tools));
  for (const { role, content, tool_calls = [] } of messages.slice(system ? 1 : 0)) {
    const calls = tool_calls.map(({ name, args }) => showCall(JSON.stringify(name), JSON.stringify(args)));
    if (role === "assistant") history.push({ type: "model", response: [[content, ...calls].join("\n").trim()] });
    else add("user", content);
  }
  return [...history, { type: "model", response: [] }];
}

const ANY_VALUE = {
  oneOf: [
    { type: ["string", "number", "boolean", "null"] },
    { type: "array" },
    { type: "object", additionalProperties: true },
  ],
};

/**
 * Translates the result of `plainSchema`. node-llama-cpp knows `oneOf` but not `anyOf`, reads a schema with no type as
 * null, and reads an object with no properties as an empty one.
 */
export const toGrammarSchema = (schema: object) => translate(schema) as GbnfJsonObjectSchema;

function translate(node: unknown): object {
  if (!isRecord(node)) return ANY_VALUE;
  const { type, anyOf, items, properties } = node;
  if (Array.isArray(anyOf)) return { oneOf: anyOf.map(translate) };
  if (node.enum) return { enum: node.enum };
  if (type === "array") return { ...node, items: translate(items) };
  if (type !== "object") return type ? node : ANY_VALUE;
  if (!isRecord(properties)) return { type, additionalProperties: true };
  return {
    type,
    properties: Object.fromEntries(Object.entries(properties).map(([name, one]) => [name, translate(one)])),
  };
}
