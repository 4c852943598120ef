import type { AIMessage, AIMessageChunk } from "@langchain/core/messages";
import type { AnswerFilter } from "./answer-filter.ts";
import { Fault } from "./fault.ts";
import { isRecord, listOf, parseJson, recordOf, stringOf } from "./find-json.ts";
import type { Timings } from "./shared-starts.ts";

/** A tool call as the server sent it. `extra` is data that the server wants back with the call. */
interface RawCall {
  index: unknown;
  id: string;
  name: string;
  json: string;
  extra: unknown;
}

/**
 * Data that must go back to the model with a message that held tool calls, such as signed reasoning. It is plain JSON.
 */
export interface Echo {
  message?: Pick<AIMessage, "content" | "additional_kwargs" | "response_metadata">;
  thoughts: Completion["thoughts"];
  /** The `extra` of each call, in order. */
  extras: unknown[];
}

export const REASONING_TOKENS = 4096;
/** This is about four times the length of an English token, so only a model that ignores its cap comes near it. */
const CHARACTERS_PER_TOKEN = 16;
const SMALLEST_CAP = 256;
const CAPPED = /length|max.*tokens|window_exceeded/i;
const FILTERED = /filter|safety|recitation|prohibited|refusal/i;
const FAILED = /error|fail|abort|cancel|timeout|insufficient|malformed/i;

const isWhole = (json: string) => !json || parseJson(json) !== undefined;

/**
 * Gathers the chunks of one reply from any chat model. It joins a call's pieces itself, because LangChain's `tool_calls`
 * repairs arguments that were cut off.
 */
export class Completion {
  /** The content, unfiltered. */
  raw = "";
  readonly calls: RawCall[] = [];
  finish = "";
  refusal = "";
  readonly usage: { inputTokens?: number; outputTokens?: number; cachedTokens?: number } = {};
  /** The characters generated so far, of any kind. */
  size = 0;
  /** What an OpenAI-compatible server sent that LangChain's chunks have no place for. */
  readonly thoughts: { reasoning_content?: string; reasoning?: string; reasoning_details?: unknown[] } = {};
  timings: Timings | undefined;
  #reasoning = "";
  readonly #chunks: AIMessageChunk[] = [];
  readonly #maxCharacters: number;

  constructor(
    readonly content: AnswerFilter,
    cap: number,
  ) {
    this.#maxCharacters = CHARACTERS_PER_TOKEN * Math.max(cap, SMALLEST_CAP);
  }

  get truncated(): boolean {
    return CAPPED.test(this.finish);
  }

  /** Whether the reply has run so far past its cap that the rest is not wanted. */
  get overran(): boolean {
    // Some servers leave reasoning out of the cap.
    return this.#room <= 0 || this.size >= this.#maxCharacters + CHARACTERS_PER_TOKEN * REASONING_TOKENS;
  }

  get reasoning(): string {
    return this.#reasoning || this.content.reasoning;
  }

  add(chunk: AIMessageChunk): void {
    this.#chunks.push(chunk);
    const { content, additional_kwargs: more, response_metadata: about, usage_metadata: usage } = chunk;
    this.#think(stringOf(more.reasoning_content));
    for (const block of listOf(content)) {
      if (!isRecord(block)) this.#write(stringOf(block));
      else if (block.type === "text") this.#write(stringOf(block.text));
      else this.#think(stringOf(block.thinking ?? block.reasoning));
    }
    // A model that does not stream gives one message, with whole calls.
    const pieces = chunk.tool_call_chunks?.length ? chunk.tool_call_chunks : (chunk.tool_calls ?? []);
    for (const [at, piece] of pieces.entries())
      this.#addCall({ ...piece }, recordOf(more.tool_calls?.[at]).extra_content);
    this.refusal += stringOf(more.refusal);
    // Each provider has its own name for the finish reason. The last two are the Responses API's.
    const finish = about.finish_reason ?? about.done_reason ?? about.finishReason ?? more.stop_reason;
    this.finish = stringOf(finish ?? recordOf(about.incomplete_details).reason ?? about.status) || this.finish;
    this.#count("inputTokens", usage?.input_tokens || undefined);
    this.#count("outputTokens", usage?.output_tokens || undefined);
    this.#count("cachedTokens", usage?.input_token_details?.cache_read);
    if (this.overran) this.finish = "length";
  }

  /** Throws unless the reply had a proper end. */
  end(needsFinish: boolean): void {
    if (needsFinish && !this.finish) throw new Fault("broken", "the stream ended with no finish reason");
    const reason = `the reply ended with "${this.finish}"`;
    if (this.refusal || FILTERED.test(this.finish)) throw new Fault("filtered", this.refusal || reason);
    if (FAILED.test(this.finish)) throw new Fault("broken", reason);
    this.content.end(this.truncated);
  }

  /** Returns what to send back with these calls. The original message is included only if the calls kept their ids. */
  echo(calls: { id: string }[]): Echo {
    const echo = { thoughts: this.thoughts, extras: this.calls.map(({ extra }) => extra) };
    if (calls.some(({ id }, at) => id !== this.calls[at]?.id)) return echo;
    const [first, ...rest] = this.#chunks;
    const { content, additional_kwargs, response_metadata } = rest.reduce(
      (all, next) => all.concat(next),
      first as AIMessageChunk,
    );
    const message = {
      content: Array.isArray(content) ? content : this.content.answer,
      additional_kwargs,
      response_metadata,
    };
    return { ...echo, message };
  }

  /** How many more characters the answer and the calls may take. */
  get #room(): number {
    const { answer, markup } = this.content;
    return this.calls.reduce(
      (left, { json }) => left - json.length,
      this.#maxCharacters - answer.length - markup.length,
    );
  }

  /** One piece may hold a whole reply. Only the filter can tell how much of it is reasoning, so it goes in step by step. */
  #write(piece: string): void {
    for (let rest = piece; rest && !this.overran; ) {
      const room = this.#room;
      const text = rest.length > room ? [...rest.slice(0, 2 * room)].slice(0, room).join("") : rest;
      rest = rest.slice(text.length);
      this.size += text.length;
      this.raw += text;
      this.content.push(text);
    }
  }

  #think(text: string): void {
    this.size += text.length;
    this.#reasoning += text;
  }

  #count(name: keyof Completion["usage"], tokens: unknown): void {
    if (typeof tokens === "number" && tokens >= 0) this.usage[name] = (this.usage[name] ?? 0) + Math.round(tokens);
  }

  #addCall(piece: Record<string, unknown>, extra: unknown): void {
    const [id, name] = [stringOf(piece.id), stringOf(piece.name)];
    const json = isRecord(piece.args) ? JSON.stringify(piece.args) : stringOf(piece.args);
    if (!id && !name && !json && !extra) return;
    this.size += name.length + json.length;
    const index = piece.index ?? undefined;
    const inPlace = (call: RawCall) => index === undefined || call.index === index;
    let call = this.calls.findLast((call) => inPlace(call) && call.id === id) ?? this.calls.findLast(inPlace);
    const isOtherId = id !== "" && call?.id !== "" && id !== call?.id;
    // Servers repeat or omit indexes and ids, so the end of a call is mostly found by its arguments being whole JSON.
    if (call && json.trimStart().startsWith("{") && isRecord(parseJson(call.json))) {
      const isRepeat = !isOtherId && (!name || name === call.name) && (call.json === "{}" || call.json === json);
      if (isRepeat) call.json = "";
      else call = this.#startCall(index, name || call.name);
    } else if (call?.id && !id && !call.json && name !== call.name) {
      call.name += name;
    } else if (!call || (name && call.name && (name !== call.name || (isOtherId && isWhole(call.json))))) {
      call = this.#startCall(index, name);
    }
    call.id ||= id;
    call.name ||= name;
    call.json += json;
    call.extra ??= extra;
  }

  #startCall(index: unknown, name: string): RawCall {
    const call = { index, id: "", name, json: "", extra: undefined };
    this.calls.push(call);
    return call;
  }
}
