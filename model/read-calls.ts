import { randomBytes } from "node:crypto";
import { startsAsJson } from "./answer-filter.ts";
import type { Completion } from "./completion.ts";
import { findJsonObjects, isRecord, parseJson } from "./find-json.ts";
import type { Message, RequestedCall, ToolOffer } from "./model.ts";
import { takesNothing } from "./plain-schema.ts";

/** Nine letters and digits, the only form that every chat template takes. */
const makeId = () => randomBytes(5).toString("hex").slice(1);

/**
 * The calls of a reply, from its `tool_calls` or else from its text. Null when it tried to call a tool and nothing can
 * be run: a call was cut off or lost, no tool was offered, or its markup is unreadable.
 */
export function readCalls(completion: Completion, tools: ToolOffer[], messages: Message[]): RequestedCall[] | null {
  const sent = completion.calls.map(({ id, name, json }) => ({ id, name, args: argumentsOf(json) }));
  const calls = sent.length ? sent : writtenCalls(completion, tools, messages);
  if (!calls) return null;
  if (!calls.length) return tools.length && /tool|function/i.test(completion.finish) ? null : [];
  if (completion.truncated || !tools.length || calls.some(({ name }) => !name)) return null;
  const ids = new Set(messages.flatMap((message) => (message.role === "tool" ? [message.callId] : [])));
  return calls.map(({ id, name, args }) => {
    const unique = id && !ids.has(id) ? id : makeId();
    ids.add(unique);
    const tool = tools.find((offer) => offer.name === name);
    return { id: unique, name, args: tool && takesNothing(tool.parameters) && typeof args === "object" ? {} : args };
  });
}

/**
 * Finds tool calls that the model wrote as text. Text that was held back but is no call is shown after all, and a call
 * that was shown is withdrawn.
 */
function writtenCalls({ content }: Completion, tools: ToolOffer[], messages: Message[]): RequestedCall[] | null {
  const { answer, markup } = content;
  const isOffered = (name?: string) => tools.some((tool) => tool.name === name);
  const [, bracket, called] = CALL_AS_CODE.exec(answer) ?? [];
  if ((bracket || isOffered(called)) && !isQuoted(answer, messages)) return null;

  const text = markup || closingJsonOf(answer);
  const written = findJsonObjects(asJson(text)).map(callOf);
  const looksLikeCall = markup && (!startsAsJson(markup) || CALL_KEYS.test(markup));
  if (!(looksLikeCall || written.some(({ name }) => isOffered(name))) || isQuoted(text, messages)) {
    content.show(markup);
    return [];
  }
  if (!markup) content.withdraw();
  return written.length && written.every(({ name }) => isOffered(name)) ? written : null;
}

/** A whole reply such as `[payout(amount=1)]`, which is how Llama's and Gemma's templates ask for a call. */
const CALL_AS_CODE = /^(\[)?([\w.-]+)\((?:\w+ ?=.*|\{.*)?\)\]?\s*$/s;
const CALL_KEYS = /"(?:name|tool)"\s*:[^{}]{0,200}"(?:arguments|parameters|args)"\s*:|"tool_calls?"\s*:/;

/** The JSON that ends an answer, with nothing after it but a bracket, a fence or a tag. */
function closingJsonOf(answer: string): string {
  const [start, end] = [answer.search(/\{\s*"/), answer.lastIndexOf("}") + 1];
  return start >= 0 && /^[\s\]`]*(?:<[^<>]*>\s*)?$/.test(answer.slice(end)) ? answer.slice(start, end) : "";
}

/**
 * True if the call also appears in a request, a document or a tool's result. The model is then quoting it, not making
 * it.
 */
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

/** Reads an object as a tool call. The name is empty if the object is not one. */
function callOf(value: Record<string, unknown>): RequestedCall {
  const call = [value.function, value.tool_call].find(isRecord) ?? value;
  const name = call.name ?? call.tool ?? call.tool_name ?? call.function ?? call.action;
  const args = argumentsOf(Object.entries(call).find(([key]) => /args$|arguments|param|input$/.test(key))?.[1]);
  return { id: "", name: typeof name === "string" && isRecord(args) ? name : "", args };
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
