import type { PlenumError } from "../contracts/errors.ts";
import { repeat } from "./repeat.ts";
import type { CaseRow, Database } from "./store/database.ts";

const POLL_MS = 100;

/** How far a case has come; that it was deleted, or its database closed; or why this process cannot run it on. */
export type News = Pick<CaseRow, "epoch" | "last_event"> | "gone" | PlenumError;
type Listener = (news: News) => void;

/**
 * Wakes the readers and runners of cases: at once for this process's writes, and for any other's by one query over all
 * that are watched. News may be late or repeated, and never carries events.
 */
export class Watch {
  readonly #listeners = new Map<number, Set<Listener>>();
  #stopPolling: (() => Promise<void>) | undefined;
  #closed = false;

  constructor(private readonly database: Database) {}

  /** Gives the function that unsubscribes. */
  subscribe(key: number, listener: Listener): () => void {
    if (this.#closed) {
      listener("gone");
      return () => {};
    }
    const listeners = this.#listeners.get(key) ?? new Set();
    this.#listeners.set(key, listeners.add(listener));
    this.#stopPolling ??= repeat(POLL_MS, () => this.#poll());
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(key);
    };
  }

  publish(key: number, news: News): void {
    for (const listener of this.#listeners.get(key) ?? []) listener(news);
  }

  async close(): Promise<void> {
    this.#closed = true;
    for (const key of this.#listeners.keys()) this.publish(key, "gone");
    await this.#stopPolling?.();
  }

  async #poll(): Promise<void> {
    const keys = [...this.#listeners.keys()];
    if (keys.length === 0) {
      void this.#stopPolling?.();
      this.#stopPolling = undefined;
      return;
    }
    const rows = await this.database
      .read((db) => db.selectFrom("cases").select(["key", "epoch", "last_event"]).where("key", "in", keys).execute())
      // Streams and runs outlast a database that is away for a while.
      .catch(() => null);
    if (!rows) return;
    const heads = new Map(rows.map((row) => [row.key, row]));
    for (const key of keys) this.publish(key, heads.get(key) ?? "gone");
  }
}
