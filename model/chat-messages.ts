import { toUSVString } from "node:util";
import type { ToolCall } from "@langchain/core/messages/tool";
import type { Echo } from "./completion.ts";
import type { Dialect } from "./dialect.ts";
import { isRecord } from "./find-json.ts";
import type { Message } from "./model.ts";

/** A message in the plain form that every LangChain chat model takes. */
export interface ChatMessage {
  role: Message["role"];
  content: string;
  tool_calls?: ToolCall[];
  tool_call_id?: string;
  echo?: Echo;
}

/** Joins neighbouring messages where needed, because many chat templates require the roles to alternate. */
export function toChatMessages(messages: Message[], dialect: Dialect): ChatMessage[] {
  const turns: ChatMessage[] = [];
  for (const message of messages.map((one) => toChatMessage(one, dialect))) {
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

function toChatMessage(message: Message, dialect: Dialect): ChatMessage {
  // Half of a surrogate pair is not valid JSON to most servers.
  const content = toUSVString(message.content);
  if (message.role === "system") return { role: dialect.system ? "system" : "user", content };
  if (message.role === "tool") {
    return dialect.tools ? { role: "tool", tool_call_id: message.callId, content } : { role: "user", content };
  }
  if (message.role !== "assistant" || !message.calls?.length) return { role: message.role, content };
  if (!dialect.tools) return { role: "assistant", content: content || "I need more evidence." };
  const echo = dialect.echo ? (message.echo as Echo | undefined) : undefined;
  // Chat templates parse the arguments of earlier calls, and fail on any that are not an object.
  const tool_calls = message.calls.map(({ id, name, args }) => ({ id, name, args: isRecord(args) ? args : {} }));
  return { role: "assistant", content, tool_calls, echo };
}
