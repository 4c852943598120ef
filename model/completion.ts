import { isDeepStrictEqual } from "node:util";
import type { AnswerFilter } from "./answer-filter.ts";
import { Fault } from "./fault.ts";
import { isRecord, parseJson } from "./find-json.ts";
import { faultOfReply } from "./read-fault.ts";

/** A call as it came. `extra` is what the server wants back with it. */
interface RawCall {
  index: unknown;
  id: string;
  name: string;
  json: string;
  extra: unknown;
}

const MAX_REPLY_CHARACTERS = 4_000_000;
const CAPPED = /length|max.*tokens/i;
const FILTERED = /filter|safety|recitation|prohibited|refusal/i;
const FAILED = /error|fail|abort|cancel|timeout|insufficient|malformed/i;

const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");
const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);
const isWhole = (json: string) => !json || parseJson(json) !== undefined;
const countOf = (value: unknown) => (typeof value === "number" && value > 0 ? Math.round(value) : undefined);

/** Gathers the chunks of one reply, and trusts none of their fields to be there or to have the usual type. */
export class Completion {
  /** The content, unfiltered. */
  raw = "";
  /** The reasoning fields of the reply, by name. */
  readonly thoughts: { reasoning_content?: string; reasoning?: string; reasoning_details?: unknown[] } = {};
  readonly calls: RawCall[] = [];
  finish = "";
  inputTokens: number | undefined;
  outputTokens: number | undefined;
  /** The characters generated so far, of any kind. */
  size = 0;
  #refusal = "";
  #ending: unknown;

  constructor(readonly content: AnswerFilter) {}

  get truncated(): boolean {
    return CAPPED.test(this.finish);
  }

  get reasoning(): string {
    return this.thoughts.reasoning_content || this.thoughts.reasoning || this.content.reasoning;
  }

  add(chunk: unknown): void {
    if (!isRecord(chunk)) return;
    const choice = recordOf(listOf(chunk.choices)[0]);
    if (chunk.error || choice.error || chunk.object === "error" || chunk.type === "error") {
      throw faultOfReply(200, JSON.stringify(choice.error ?? chunk));
    }
    const usage = recordOf(chunk.usage ?? choice.usage);
    this.inputTokens = countOf(usage.prompt_tokens) ?? this.inputTokens;
    this.outputTokens = countOf(usage.completion_tokens) ?? this.outputTokens;
    // Some servers end a stream with the whole message again.
    const delta = choice.delta ?? (this.size ? undefined : choice.message);
    const finish = stringOf(choice.finish_reason);
    const { size } = this;
    if (isRecord(delta) && (!this.finish || (finish && !this.#repeats(delta)))) this.#addDelta(delta);
    if (finish && (!this.finish || this.size > size)) [this.finish, this.#ending] = [finish, delta];
    if (this.size > MAX_REPLY_CHARACTERS) throw new Fault("invalid", "its reply ran on far past its cap");
  }

  /** Throws unless the reply had a proper end. */
  end(): void {
    if (!this.finish) throw new Fault("broken", "the stream ended with no finish reason");
    const reason = `the reply ended with "${this.finish}"`;
    if (this.#refusal || FILTERED.test(this.finish)) throw new Fault("filtered", this.#refusal || reason);
    if (FAILED.test(this.finish)) throw new Fault("broken", reason);
    this.content.end(this.truncated);
  }

  /** Some servers repeat their ending, and others give every chunk a finish reason. */
  #repeats(delta: Record<string, unknown>): boolean {
    return isDeepStrictEqual(delta, this.#ending) || (this.raw !== "" && delta.content === this.raw);
  }

  #addDelta(delta: Record<string, unknown>): void {
    for (const part of listOf(delta.content)) {
      const text = isRecord(part) ? (part.type === "text" && !part.thought ? stringOf(part.text) : "") : stringOf(part);
      this.size += isRecord(part) ? text.length || 1 : text.length;
      this.raw += text;
      this.content.push(text);
    }
    for (const field of ["reasoning_content", "reasoning"] as const) {
      const text = stringOf(delta[field]);
      this.size += text.length;
      if (text) this.thoughts[field] = (this.thoughts[field] ?? "") + text;
    }
    for (const detail of listOf(delta.reasoning_details)) {
      this.thoughts.reasoning_details ??= [];
      this.thoughts.reasoning_details.push(detail);
      this.size++;
    }
    this.#refusal += stringOf(delta.refusal);
    for (const call of listOf(delta.tool_calls)) this.#addCall(recordOf(call));
    if (delta.function_call) this.#addCall({ function: delta.function_call });
  }

  #addCall(piece: Record<string, unknown>): void {
    const { name: named, arguments: args } = recordOf(piece.function ?? piece);
    const [id, name] = [stringOf(piece.id), stringOf(named)];
    const json = typeof args === "string" ? args : args == null ? "" : JSON.stringify(args);
    if (!id && !name && !json && !piece.extra_content) return;
    this.size += name.length + json.length;
    const index = piece.index ?? undefined;
    const inPlace = (call: RawCall) => index === undefined || call.index === index;
    let call = this.calls.findLast((call) => inPlace(call) && call.id === id) ?? this.calls.findLast(inPlace);
    const isOtherId = id !== "" && call?.id !== "" && id !== call?.id;
    // Indexes and ids are repeated or left out, so it is mostly the arguments that tell where a call ends.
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
    call.extra ??= piece.extra_content;
  }

  #startCall(index: unknown, name: string): RawCall {
    const call = { index, id: "", name, json: "", extra: undefined };
    this.calls.push(call);
    return call;
  }
}
