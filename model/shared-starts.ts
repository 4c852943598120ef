import { countTokens } from "./count-tokens.ts";
import type { ModelRequest } from "./model.ts";
import { untilAborted } from "./until-aborted.ts";

/** What llama.cpp reports with each reply: the tokens that it read afresh and wrote, and the time for each. */
export interface Timings {
  prompt_n?: number;
  prompt_ms?: number;
  predicted_n?: number;
  predicted_ms?: number;
}

/**
 * In tokens. A shorter shared start is not worth waiting for, and a shorter prompt says little about a server's speed.
 */
const SHORTEST_START = 200;
const SHORTEST_SAMPLE = 32;
/** A server that reads a start in less than this is fast enough. */
const SLOW_READING_MS = 1000;
/**
 * How long a finished request keeps its turn. If its caller continues the conversation by then, the slot still has it
 * cached.
 */
const HANDOVER_MS = 100;

interface Place {
  prompt: string;
  cap: number;
  admit(): void;
}

/**
 * llama.cpp keeps a cache for each slot, and gives a request the idle slot whose cache matches most of its prompt.
 * Requests that run together therefore each read their common start afresh. This class makes them take turns when that
 * is quicker.
 */
export class SharedStarts {
  /** How many requests the server works on at once, or 0 if it does not say. */
  slots = 0;
  /**
   * The time to read and to write one token. The fastest seen are kept, since other requests slow a measurement down.
   */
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
      // Reading the start again delays every call on the server. Waiting delays only the calls behind, which is half of
      // them on average.
      const waitingMs = (Math.min(other.cap, this.#replyTokens) * writeMs) / 2;
      return shared >= SHORTEST_START && shared * this.#readMs > Math.max(waitingMs, SLOW_READING_MS);
    });
  }
}
