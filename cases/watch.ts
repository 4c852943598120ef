import { PlenumError } from "../contracts/errors.ts";
import type { Context, StoredEvent, StreamOptions } from "./cases.ts";
import { repeat } from "./repeat.ts";
import { findRow, isVisible } from "./store/case-rows.ts";
import type { CaseRow, Database } from "./store/database.ts";
import { readEvents } from "./store/event-log.ts";

const POLL_MS = 100;
const EVENTS_PER_READ = 200;

/**
 * What a watcher hears: how far the case has come, "gone" if it was deleted or the database closed, or the error that
 * keeps this process from running it.
 */
type News = Pick<CaseRow, "epoch" | "last_event"> | "gone" | PlenumError;
type Listener = (news: News) => void;

/**
 * Wakes whoever streams or runs a case when it changes. This process's own writes are announced at once, and those of
 * other processes are found by polling. News may be late or repeated, and never carries the events themselves.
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
      // If the database is unreachable for a while, streams and runs carry on, and the next poll tries again.
      .catch(() => null);
    if (!rows) return;
    const heads = new Map(rows.map((row) => [row.key, row]));
    for (const key of keys) this.publish(key, heads.get(key) ?? "gone");
  }
}

/**
 * Streams a case's stored events and then its live ones. With `until: "pause"`, it ends when the case stops running.
 * Pauses from before the call do not end it.
 */
export async function* streamEvents(
  { database, watch, caller }: Context,
  id: string,
  { after = 0, signal }: StreamOptions,
  until: "pause" | "end",
): AsyncGenerator<StoredEvent> {
  const row = await database.read((db) => findRow(db, id, caller));
  const lastToGive = until === "pause" && row.status !== "running" ? row.last_event : Infinity;
  const isNewPause = ({ id, event }: StoredEvent) =>
    event.type === "case.changed" && event.status !== "running" && id > row.last_event;

  let [given, stored] = [after, row.last_event];
  let ended = signal?.aborted ?? false;
  let failure: PlenumError | undefined;
  let wake = () => {};
  const end = () => {
    ended = true;
    wake();
  };
  const unsubscribe = watch.subscribe(row.key, (news) => {
    if (news === "gone") return end();
    if (news instanceof PlenumError) failure = news;
    else if (news.last_event > stored) stored = news.last_event;
    else return;
    wake();
  });
  signal?.addEventListener("abort", end);
  try {
    while (!ended && given < lastToGive) {
      if (given >= stored) {
        if (failure) throw failure;
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        continue;
      }
      const through = Math.min(stored, lastToGive, given + EVENTS_PER_READ);
      const events = await database.read(async (db) => {
        const read = await readEvents(db, row, given, through);
        // The case may have been assigned to someone else since the stream began. It is then gone, as after a delete.
        return caller.lead || (await isVisible(db, row, caller)) ? read : null;
      });
      if (!events) return;
      for (const each of events) {
        yield each;
        if (until === "pause" && isNewPause(each)) return;
      }
      given = through;
    }
  } finally {
    signal?.removeEventListener("abort", end);
    unsubscribe();
  }
}
