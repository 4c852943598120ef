// Sets up LangChain's OpenAI client, and smooths over the ways in which compatible servers differ from OpenAI.
import { ReadableStream } from "node:stream/web";
import { isDeepStrictEqual } from "node:util";
import { ChatOpenAICompletions, type ChatOpenAIFields, ChatOpenAIResponses } from "@langchain/openai";
import type { ChatPlan, PreparedChat } from "./connection.ts";
import { Fault, faultOfError, faultOfReply } from "./fault.ts";
import { isRecord, listOf, parseJson, recordOf, stringOf } from "./find-json.ts";
import { joinChunks } from "./join-chunks.ts";

/**
 * How long to wait for the usage that follows the finish reason, or for an error's body. Some servers never close the
 * stream.
 */
const CLOSING_MS = 2000;
const MAX_UNFRAMED_CHARACTERS = 8_000_000;
const EVENT_END = /\r?\n\r?\n/;
const CHUNK_EVENT = /^data:\s*\[?\s*\{/m;
/** Older llama.cpp sends an error as a field of its own. */
const ERROR_EVENT = /^(?:event: ?(?:error|response\.failed)\r?\ndata|error): ?(.*)/m;
const FIELD = /^(?:data|event|id|retry)?:.*/gm;

/** Makes the chat model for one request. Whatever `fields` sets is kept, and the plan fills in the rest. */
export function prepareOpenAI(fields: ChatOpenAIFields, send: typeof fetch, plan: ChatPlan): PreparedChat {
  const { dialect, schema, tools } = plan;
  const effort = fields.reasoning?.effort ?? dialect.effort;
  // The library sends an effort only for the models that it knows by name.
  const extra = dialect.responses
    ? {
        ...(effort && { reasoning: { ...fields.reasoning, effort } }),
        // Unlike chat completions, this API stores each request unless it is told not to.
        store: false,
        include: ["reasoning.encrypted_content"],
      }
    : { ...(effort && { reasoning_effort: effort }) };
  const settings: ChatOpenAIFields = {
    ...fields,
    temperature: fields.temperature ?? plan.temperature,
    maxTokens: plan.cap,
    streaming: undefined,
    disableStreaming: false,
    streamUsage: dialect.usage && dialect.stream,
    modelKwargs: { ...extra, ...fields.modelKwargs },
    configuration: {
      ...fields.configuration,
      logLevel: "off",
      // The client gets a successful response at once, and the real request runs as its body is read. So errors reach
      // Plenum unchanged, and the client's own timeout never fires.
      fetch: async (url, init) => new Response(ReadableStream.from(readableEvents(() => send(url, init), plan))),
    },
  };
  const chat = dialect.responses ? new ChatOpenAIResponses(settings) : new TolerantChat(settings, plan);
  const response_format = schema
    ? { type: "json_schema", json_schema: { name: "reply", strict: true, schema } }
    : undefined;
  // The Responses API makes a tool's optional arguments required, unless it is told otherwise.
  return { chat, options: { tools, response_format, ...(dialect.responses && { strict: false }) } };
}

/** Adjusts the request after LangChain has built it, and each parsed chunk before LangChain reads it. */
class TolerantChat extends ChatOpenAICompletions {
  readonly #plan: ChatPlan;

  constructor(fields: ChatOpenAIFields, plan: ChatPlan) {
    super(fields);
    this.#plan = plan;
  }

  // biome-ignore lint/suspicious/noExplicitAny: the method has overloads, and odd servers do not keep to their types
  override async completionWithRetry(request: any, options?: object): Promise<any> {
    const { dialect, messages } = this.#plan;
    // The library leaves out the reasoning and signatures that some servers want back.
    for (const [at, { echo }] of messages.entries()) {
      if (!echo) continue;
      const message = Object.assign(request.messages[at], echo.thoughts);
      for (const [index, call] of message.tool_calls.entries()) call.extra_content = echo.extras[index];
    }
    const { max_tokens, ...rest } = request;
    const body = { [dialect.capField]: max_tokens, ...rest, stream: dialect.stream };
    return mendChunks(await super.completionWithRetry({ ...request, stream: true }, { ...options, body }), this.#plan);
  }
}

/**
 * Puts each parsed chunk into OpenAI's own shape. The library drops the calls of a delta with no role, a finish reason
 * with no delta, content in parts, and reasoning under any name but `reasoning_content`.
 */
async function* mendChunks(chunks: AsyncIterable<unknown>, { completion, hangUp }: ChatPlan) {
  const { thoughts } = completion;
  let [text, started] = ["", false];
  let ending: unknown;
  let closing: NodeJS.Timeout | undefined;
  try {
    for await (const parsed of chunks) {
      const chunk = recordOf(listOf(parsed)[0]);
      const choice = recordOf(listOf(chunk.choices)[0]);
      if (chunk.error || choice.error || chunk.object === "error" || chunk.type === "error") {
        throw faultOfReply(200, JSON.stringify(choice.error ?? chunk));
      }
      const finish = stringOf(choice.finish_reason);
      // A reply that is no stream has a message in place of a delta, and some streams end with the whole message again.
      let delta = recordOf(choice.delta ?? (started ? undefined : choice.message));
      // Some servers send their last chunk twice, and others give every chunk a finish reason.
      const repeats = ending && (!finish || isDeepStrictEqual(delta, ending) || (text && delta.content === text));
      if (repeats) delta = {};
      else if (finish) ending = delta;

      const parts = listOf(delta.content).map((part) => (isRecord(part) ? part : { type: "text", text: part }));
      const content = parts.map((part) => (part.type === "text" && !part.thought ? stringOf(part.text) : "")).join("");
      for (const field of ["reasoning_content", "reasoning"] as const) {
        if (stringOf(delta[field])) thoughts[field] = (thoughts[field] ?? "") + delta[field];
      }
      if (listOf(delta.reasoning_details).length) {
        thoughts.reasoning_details ??= [];
        thoughts.reasoning_details.push(...listOf(delta.reasoning_details));
      }
      const reasoning_content = stringOf(delta.reasoning_content) || stringOf(delta.reasoning) || undefined;
      const calls = listOf(delta.tool_calls).concat(listOf(delta.function_call)).map(mendCall);
      const isEmpty = !content && !reasoning_content && !calls.length;
      completion.refusal += stringOf(delta.refusal);
      if (isRecord(chunk.timings)) completion.timings = chunk.timings;
      text += content;
      started ||= !isEmpty;
      const ends = finish && (!closing || !isEmpty);
      if (ends) closing = closing?.refresh() ?? setTimeout(hangUp, CLOSING_MS);

      const mended = { role: "assistant", content, reasoning_content, tool_calls: calls.length ? calls : undefined };
      const choices = isEmpty && !ends ? [] : [{ delta: mended, finish_reason: finish || null }];
      yield { model: chunk.model, choices, usage: mendUsage(chunk.usage ?? choice.usage, chunk.timings) };
    }
  } catch (error) {
    // Once the reply has ended, it does not matter how the connection does.
    if (!ending || faultOfError(error).facts.status) throw error;
  } finally {
    clearTimeout(closing);
  }
  if (!ending) throw new Fault("broken", "the stream ended with no finish reason");
}

function mendCall(value: unknown) {
  const { index, id, function: called = value, extra_content } = recordOf(value);
  const { name, arguments: args } = recordOf(called);
  const json = typeof args === "string" ? args : args == null ? "" : JSON.stringify(args);
  return {
    index: index ?? undefined,
    id: stringOf(id),
    function: { name: stringOf(name), arguments: json },
    extra_content,
  };
}

/** DeepSeek and older llama.cpp have their own names for the cached tokens. */
function mendUsage(usage: unknown, timings: unknown) {
  if (!isRecord(usage)) return undefined;
  const cached_tokens =
    recordOf(usage.prompt_tokens_details).cached_tokens ?? usage.prompt_cache_hit_tokens ?? recordOf(timings).cache_n;
  const total_tokens = Number(usage.prompt_tokens ?? 0) + Number(usage.completion_tokens ?? 0);
  return { total_tokens, ...usage, prompt_tokens_details: { cached_tokens } };
}

/**
 * Sends the request, and passes on only the events that the client can read. The client would throw on a ping, take a
 * reply that is not a stream for an empty one, and drop an error of an unusual shape.
 */
async function* readableEvents(send: () => Promise<Response>, plan: ChatPlan): AsyncGenerator<Uint8Array> {
  const { status, headers, body } = await send();
  const timer = status >= 300 ? setTimeout(plan.hangUp, CLOSING_MS) : undefined;
  const decoder = new TextDecoder();
  /**
   * `pending` is an event that has not ended yet. `stray` is text outside any event, such as a plain JSON reply or an
   * error.
   */
  let [pending, stray] = ["", ""];
  let framed = false;

  function sift(events: string[]): Uint8Array {
    let readable = "";
    for (const event of (plan.isWatched ? events : joinChunks(events)).map(plan.hideKey)) {
      const [, error] = ERROR_EVENT.exec(event) ?? [];
      if (error !== undefined) throw faultOfReply(200, asError(error));
      if (CHUNK_EVENT.test(event)) readable += `${event}\n\n`;
      else stray += `${event.replace(FIELD, "")}\n`.trimStart();
    }
    framed ||= readable !== "";
    return Buffer.from(readable);
  }

  try {
    for await (const piece of body ?? []) {
      plan.onBytes();
      const text = decoder.decode(piece, { stream: true });
      pending += text;
      if (pending.length + stray.length > MAX_UNFRAMED_CHARACTERS)
        throw new Fault("broken", "its reply is not a stream of chunks");
      if (timer || !text.includes("\n")) continue;
      const events = pending.split(EVENT_END);
      pending = events.pop() ?? "";
      yield sift(events);
    }
  } catch (error) {
    // An error's status stands even if its body hangs or breaks off.
    if (!timer) throw error;
  } finally {
    clearTimeout(timer);
  }
  if (timer) throw faultOfReply(status, pending, headers);
  yield sift([pending]);
  if (recordOf(parseJson(stray)).choices) yield Buffer.from(`data: ${stray.replace(/[\r\n]/g, " ")}\n\n`);
  else if (stray && (!framed || stray.includes("{"))) throw faultOfReply(status, framed ? asError(stray) : stray);
}

const asError = (words: string) => JSON.stringify({ error: parseJson(words) ?? words });
