import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { Fault } from "./fault.ts";
import type { ModelRequest } from "./model.ts";

/** A server that asks for a longer wait than this fails the call at once. */
export const MAX_RETRY_AFTER_MS = 60_000;
const FIRST_PAUSE_MS = 250;

/**
 * The pause doubles with each retry. It has a random part, so that calls which failed together do not retry together.
 */
export const pauseBefore = (retry: number): number => FIRST_PAUSE_MS * 2 ** retry * (1 + Math.random() / 2);

type Admission = Pick<ModelRequest, "signal" | "onQueued"> & { retry: number; alone: boolean };

/**
 * Limits how many requests are in flight to one endpoint. The limit halves when the server is busy, and grows back as
 * requests succeed.
 */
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
