import { Fault } from "./fault.ts";
import type { Limiter } from "./limiter.ts";

export interface Patience {
  /** For silence in mid-answer. */
  idleMs: number;
  /** For a token, while the server loads a model, works through its queue or reads a prompt. */
  waitMs: number;
}

/** Usage follows the finish reason, and some servers never close the stream after it. */
const CLOSING_MS = 2000;

/** Tells a request that has stalled from one that is waiting its turn. */
export class Deadline {
  readonly #timer: NodeJS.Timeout;
  #closing: NodeJS.Timeout | undefined;
  #started = false;
  #heardAt = performance.now();
  #tokenAt = this.#heardAt;

  constructor(
    private readonly patience: Patience,
    private readonly endpoint: Limiter["activity"],
    private readonly expire: (fault: Fault) => void,
  ) {
    endpoint.unstarted++;
    this.#timer = setInterval(() => this.#check(), Math.min(patience.idleMs / 4, patience.waitMs / 4, 1000));
  }

  /** Bytes arrived. A keep-alive shows that the server is there, but it is no token. */
  heard(token: boolean, finished: boolean): void {
    this.#heardAt = performance.now();
    if (finished) this.#closing ??= setTimeout(() => this.expire(new Fault("stalled", "it never closed")), CLOSING_MS);
    if (!token) return;
    this.#closing?.refresh();
    if (!this.#started) this.endpoint.unstarted--;
    this.#started = true;
    this.#tokenAt = this.endpoint.lastTokenAt = this.#heardAt;
  }

  stop(): void {
    clearInterval(this.#timer);
    clearTimeout(this.#closing);
    if (!this.#started) this.endpoint.unstarted--;
  }

  #check(): void {
    const { idleMs, waitMs } = this.patience;
    const { unstarted, lastTokenAt } = this.endpoint;
    const now = performance.now();
    const waited = now - this.#tokenAt;
    // The server's queue is moving while other requests get tokens. That excuses a long wait, but not an endless one.
    const queued = !this.#started && now - lastTokenAt < waitMs && waited < 6 * waitMs;
    // A local server pauses every answer while it reads another request's prompt.
    const reading = unstarted > 0 && now - lastTokenAt > idleMs / 2;
    if (waited > waitMs && !queued) {
      this.expire(new Fault("silent", `no token came in ${Math.round(waited / 1000)} s`));
    } else if (this.#started && now - this.#heardAt > idleMs && !reading) {
      this.expire(new Fault("stalled", `nothing came for ${idleMs / 1000} s in mid-answer`));
    }
  }
}
