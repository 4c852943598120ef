import { randomBytes } from "node:crypto";
import { startsAsJson } from "./answer-filter.ts";
import type { Completion } from "./completion.ts";
import { findJsonObjects, isRecord, parseJson } from "./find-json.ts";
import type { Message, RequestedCall, ToolOffer } from "./model.ts";

type Call = Omit<RequestedCall, "id">;

/** What a server wants back with the message that held its calls. `extras` goes by the calls' order. */
export interface Echo {
  thoughts: Completion["thoughts"];
  extras: unknown[];
}

/** Nine letters and digits, the only form that every chat template takes. */
const makeId = () => randomBytes(5).toString("hex").slice(1);

/**
 * The calls of a reply, from its `tool_calls` or else from its text. Null when it tried to call a tool and nothing can
 * be run: a call was cut off, no tool was offered, or its markup is unreadable. Held text that is no call is shown.
 */
export function readCalls(completion: Completion, tools: ToolOffer[], messages: Message[]): RequestedCall[] | null {
  const { calls, content, truncated } = completion;
  if (calls.length) {
    if (truncated || !tools.length || calls.some(({ name }) => !name)) return null;
    const ids = new Set(messages.flatMap((message) => (message.role === "tool" ? [message.callId] : [])));
    return calls.map(({ id, name, json }) => {
      const unique = id && !ids.has(id) ? id : makeId();
      ids.add(unique);
      return { id: unique, name, args: argumentsOf(json) };
    });
  }
  const isOffered = (call?: Call): call is Call => tools.some(({ name }) => name === call?.name);
  const [, bracket, called] = CALL_AS_CODE.exec(content.answer) ?? [];
  if ((bracket || tools.some(({ name }) => name === called)) && !isQuoted(content.answer, messages)) return null;
  const text = content.markup || lastBlockOf(content.answer);
  const written = findJsonObjects(asJson(text)).map(callOf);
  const meant = content.markup
    ? !startsAsJson(text) || CALL_KEYS.test(text) || written.some(isOffered)
    : written.some(isOffered);
  if (!meant || isQuoted(text, messages)) {
    content.show(content.markup);
    return [];
  }
  if (truncated || !written.length || !written.every(isOffered)) return null;
  if (!content.markup) content.withdraw();
  return written.map((call) => ({ id: makeId(), ...call }));
}

/** A whole reply such as `[payout(amount=1)]`, which is how Llama's and Gemma's templates ask for a call. */
const CALL_AS_CODE = /^(\[)?([\w.-]+)\((?:\w+ ?=.*|\{.*)?\)\]?\s*$/s;
const CALL_KEYS = /"(?:name|tool)"\s*:[^{}]{0,200}"(?:arguments|parameters|args)"\s*:|"tool_calls?"\s*:/;

/** The JSON that ends an answer, if it stands on lines of its own. */
function lastBlockOf(answer: string): string {
  const start = Math.max(answer.lastIndexOf("\n{"), answer.lastIndexOf("\n[{"));
  return start >= 0 && /[}\]`]/.test(answer.trimEnd().slice(-1)) ? answer.slice(start + 1) : "";
}

/** A call that stands in a request, a document or a tool's result is that text's, and not the model's. */
function isQuoted(text: string, messages: Message[]): boolean {
  const start = text.slice(0, text.indexOf("}") + 1 || 60);
  return messages.some(({ role, content }) => (role === "user" || role === "tool") && content.includes(start));
}

/** Arguments that are not JSON stay text, which no tool's schema accepts. Some models encode them twice. */
function argumentsOf(value: unknown): unknown {
  if (typeof value !== "string") return value ?? {};
  const parsed = value.trim() ? parseJson(value) : {};
  return parsed === undefined ? value : argumentsOf(parsed);
}

function callOf(value: Record<string, unknown>): Call | undefined {
  const call = [value.function, value.tool_call].find(isRecord) ?? value;
  const name = call.name ?? call.tool;
  const args = argumentsOf(call.arguments ?? call.parameters ?? call.args);
  return typeof name === "string" && isRecord(args) ? { name, args } : undefined;
}

/** Rewrites Gemma's `call:name{key:<|"|>text<|"|>}` as JSON, and leaves anything else alone. */
function asJson(markup: string): string {
  if (!/^<[|a-z_]+>\s*call:/.test(markup)) return markup;
  const rewrite = (syntax: string) =>
    syntax
      .replace(/([{,]\s*)([\w-]+)\s*:/g, '$1"$2":')
      .replace(/>\s*call:([\w./-]+)/g, '>{"name":"$1","arguments":')
      .replace(/<tool_call\|>|<end_function_call>/g, "}");
  return markup
    .split(/<\|"\|>|<escape>/)
    .map((part, index) => (index % 2 ? JSON.stringify(part) : rewrite(part)))
    .join("");
}
