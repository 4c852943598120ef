import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { countTokens } from "./count-tokens.ts";
import { Fault } from "./fault.ts";
import type { ModelRequest } from "./model.ts";
import { untilAborted } from "./until-aborted.ts";

/** A server that asks for a longer wait than this fails the call at once. */
export const MAX_RETRY_AFTER_MS = 60_000;
const FIRST_PAUSE_MS = 250;

/** Doubles with each retry, and is spread so that calls which failed together do not return together. */
export const pauseBefore = (retry: number): number => FIRST_PAUSE_MS * 2 ** retry * (1 + Math.random() / 2);

type Admission = Pick<ModelRequest, "signal" | "onQueued"> & { retry: number; alone: boolean };

/** Admits the requests to one endpoint. Pressure halves their number, and successes raise it again. */
export class Limiter {
  /** How many admitted requests have had no token yet, and when any last had one. */
  readonly activity = { unstarted: 0, lastTokenAt: 0 };
  readonly #queue: PQueue;
  #limit: number;
  #alone = 0;
  #resumeAt = 0;
  #backOffs = 0;

  constructor(readonly maximum: number) {
    this.#limit = maximum;
    this.#queue = new PQueue({ concurrency: maximum });
  }

  /** Retries go first. With `alone`, nothing else is in flight beside the request. */
  async run<Result>(request: () => Promise<Result>, { signal, onQueued, retry, alone }: Admission): Promise<Result> {
    this.#alone += Number(alone);
    this.#resize(this.#limit);
    const queued = this.#queue.pending >= this.#queue.concurrency || this.#resumeAt > performance.now();
    const send = () => {
      if (queued) onQueued?.(false);
      return request();
    };
    try {
      if (queued) onQueued?.(true);
      return await this.#queue.add(() => this.#watch(send, retry, signal), { signal, priority: retry });
    } finally {
      this.#alone -= Number(alone);
      this.#resize(this.#limit);
    }
  }

  async #watch<Result>(request: () => Promise<Result>, retry: number, signal?: AbortSignal): Promise<Result> {
    while (this.#resumeAt > performance.now()) await sleep(this.#resumeAt - performance.now(), undefined, { signal });
    const backOffs = this.#backOffs;
    try {
      const result = await request();
      this.#resize(this.#limit + 1 / this.#limit);
      return result;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const { kind, facts } = error;
      const wait = kind === "busy" ? (facts.retryAfterMs ?? pauseBefore(Math.min(retry, 4) + 1)) : facts.retryAfterMs;
      if (wait && wait <= MAX_RETRY_AFTER_MS) this.#resumeAt = Math.max(this.#resumeAt, performance.now() + wait);
      const pressed = kind === "busy" || (kind === "overflow" && this.#queue.pending > 1);
      // Requests that were in flight together back off once between them.
      if (pressed && backOffs === this.#backOffs) {
        this.#backOffs++;
        this.#resize(Math.min(this.#limit, this.#queue.pending) / 2);
      }
      throw error;
    }
  }

  #resize(limit: number): void {
    this.#limit = Math.min(Math.max(limit, 1), this.maximum);
    this.#queue.concurrency = this.#alone ? 1 : Math.floor(this.#limit);
  }
}

/** What llama.cpp reports with each reply: the tokens that it read afresh and wrote, and the time for each. */
export interface Timings {
  prompt_n?: number;
  prompt_ms?: number;
  predicted_n?: number;
  predicted_ms?: number;
}

/** A shorter start is not worth a wait on any server, and says little of its speed. */
const SHORTEST_START = 200;
const SHORTEST_SAMPLE = 32;
/** A server that reads a start in less than this is fast enough. */
const SLOW_READING_MS = 1000;
/** Time for a caller to continue its conversation, which would be read again if another took its slot first. */
const HANDOVER_MS = 100;

interface Place {
  prompt: string;
  cap: number;
  admit(): void;
}

/**
 * llama.cpp keeps a cache for each slot, and gives a request the idle slot that shares most of its start. Requests that
 * run together therefore each read their common start afresh. Here they take turns, when that costs less.
 */
export class SharedStarts {
  /** As the server tells. */
  slots = 0;
  /** For a token. The fastest are kept, since a request's times include the work for others beside it. */
  #readMs = Number.POSITIVE_INFINITY;
  #writeMs = Number.POSITIVE_INFINITY;
  #replyTokens = 100;
  #seemsFast = false;
  #waiting: Place[] = [];
  readonly #running = new Set<Place>();

  /** Waits for the prompt's turn, and gives the function that ends it. */
  async takeTurn(
    prompt: string,
    cap: number,
    { signal, onQueued }: Pick<ModelRequest, "signal" | "onQueued">,
  ): Promise<() => void> {
    const place: Place = { prompt, cap, admit() {} };
    const leave = () => {
      this.#running.delete(place);
      const others = this.#waiting.filter((other) => other !== place);
      const continues = (other: Place) => Number(other.prompt.startsWith(prompt));
      this.#waiting = others.sort((a, b) => continues(b) - continues(a));
      this.#admit();
    };
    if (this.#mustWait(place)) {
      onQueued?.(true);
      const admitted = new Promise<void>((admit) => this.#waiting.push(Object.assign(place, { admit })));
      await untilAborted(admitted, signal).catch((reason) => {
        leave();
        throw reason;
      });
      onQueued?.(false);
    }
    this.#running.add(place);
    return () => (this.#waiting.length ? void setTimeout(leave, HANDOVER_MS) : leave());
  }

  learn({ prompt_n = 0, prompt_ms = 0, predicted_n = 0, predicted_ms = 0 }: Timings = {}): void {
    if (prompt_n >= SHORTEST_SAMPLE && prompt_ms > 0) this.#readMs = Math.min(this.#readMs, prompt_ms / prompt_n);
    // The first token comes with the reading.
    if (predicted_n > 1 && predicted_ms > 0) this.#writeMs = Math.min(this.#writeMs, predicted_ms / (predicted_n - 1));
    if (predicted_n > 0) this.#replyTokens += (predicted_n - this.#replyTokens) / 8;
  }

  /** Until the server has reported its speed, a quick first token ends the waiting. */
  sawFirstToken(afterMs: number): void {
    if (Number.isFinite(this.#readMs)) return;
    this.#seemsFast = afterMs < SLOW_READING_MS;
    this.#admit();
  }

  #admit(): void {
    this.#waiting = this.#waiting.filter((place) => {
      if (this.#mustWait(place)) return true;
      this.#running.add(place);
      place.admit();
      return false;
    });
  }

  #mustWait({ prompt }: Place): boolean {
    const isMeasured = Number.isFinite(this.#readMs);
    if (this.slots === 1 || (!isMeasured && (!this.slots || this.#seemsFast))) return false;
    const writeMs = Number.isFinite(this.#writeMs) ? this.#writeMs : 0;
    return [...this.#running].some((other) => {
      let end = 0;
      while (end < prompt.length && prompt[end] === other.prompt[end]) end++;
      const shared = countTokens(prompt.slice(0, end));
      // Reading again holds up every call on the server, while a turn holds up only those behind it: half, on average.
      const waitingMs = (Math.min(other.cap, this.#replyTokens) * writeMs) / 2;
      return shared >= SHORTEST_START && shared * this.#readMs > Math.max(waitingMs, SLOW_READING_MS);
    });
  }
}
