import type { Dialect } from "./dialect.ts";
import { isRecord } from "./find-json.ts";
import type { Message, ToolOffer } from "./model.ts";
import { plainParameters } from "./plain-schema.ts";
import type { Echo } from "./read-calls.ts";

export interface Question {
  tools: ToolOffer[];
  schema: Record<string, unknown> | null;
  /** Words to add after the prompt, such as what was wrong with the last reply. */
  note: string;
}

/** Low, since answers keep to evidence; not zero, at which small models loop. */
const WRITING_TEMPERATURE = 0.3;

export function requestBody(model: string, messages: Message[], question: Question, cap: number, dialect: Dialect) {
  const { tools, schema } = question;
  const notes = [question.note, schema && !dialect.schema && describeSchema(schema)].filter(Boolean).join("\n\n");
  const noted: Message[] = notes ? [...messages, { role: "user", content: notes }] : messages;
  return {
    model,
    messages: alternate(noted.map((message) => toWire(message, dialect))),
    stream: dialect.stream,
    [dialect.capField]: cap,
    ...(dialect.stream && dialect.usage && { stream_options: { include_usage: true } }),
    ...(dialect.effort && { reasoning_effort: dialect.effort }),
    ...(dialect.temperature && { temperature: schema ? 0 : WRITING_TEMPERATURE }),
    ...(dialect.tools && tools.length > 0 && { tools: tools.map(toWireTool) }),
    ...(dialect.schema &&
      schema && { response_format: { type: "json_schema", json_schema: { name: "reply", strict: true, schema } } }),
  };
}

export const describeSchema = (schema: object): string =>
  `Reply with one JSON object and nothing else. It must fit this JSON Schema: ${JSON.stringify(schema)}`;

export const toWireTool = ({ name, description, parameters }: ToolOffer) => ({
  type: "function",
  function: { name, description, parameters: plainParameters(parameters) },
});

interface WireMessage {
  role: Message["role"];
  content: string;
  tool_calls?: object[];
  tool_call_id?: string;
}

function toWire(message: Message, dialect: Dialect): WireMessage {
  // Half of a surrogate pair is not valid JSON to most servers.
  const content = message.content.replace(/\p{Surrogate}/gu, "\uFFFD");
  if (message.role === "system") return { role: dialect.system ? "system" : "user", content };
  if (message.role === "tool") {
    return dialect.tools ? { role: "tool", tool_call_id: message.callId, content } : { role: "user", content };
  }
  if (message.role !== "assistant" || !message.calls?.length) return { role: message.role, content };
  if (!dialect.tools) return { role: "assistant", content: content || "I need more evidence." };
  const echo = dialect.echo ? (message.echo as Echo | undefined) : undefined;
  const calls = message.calls.map(({ id, name, args }, index) => ({
    id,
    type: "function",
    // Chat templates parse the arguments of earlier calls, and fail on any that are not an object.
    function: { name, arguments: JSON.stringify(isRecord(args) ? args : {}) },
    extra_content: echo?.extras[index],
  }));
  return { role: "assistant", content, tool_calls: calls, ...echo?.thoughts };
}

/** Joins messages that chat templates refuse as out of turn. */
function alternate(messages: WireMessage[]): WireMessage[] {
  const turns: WireMessage[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    const role = last && message.role === "system" ? "user" : message.role;
    const joins =
      role === "user" ? last?.role === "user" || last?.role === "tool" : role === "assistant" && last?.role === role;
    if (last && joins)
      Object.assign(last, message, { role: last.role, content: `${last.content}\n\n${message.content}` });
    else turns.push({ ...message, role });
  }
  return turns;
}
