import { LRUCache } from "lru-cache";
import type { CaseRow, Database } from "./store/database.ts";
import { readCase, type Snapshot } from "./store/event-log.ts";

/** A turn of four specialists takes about 60 kB as JSON. */
const MAX_TURNS = 300;
const KEEP_MS = 30 * 60_000;

/**
 * Keeps the cases that were followed up lately, so that the next follow-up reads only the events since. The log only grows,
 * so an entry can be out of date, as when another process wrote, but never wrong.
 */
export class RecentCases {
  readonly #snapshots = new LRUCache<number, Snapshot>({
    maxSize: MAX_TURNS,
    sizeCalculation: (snapshot) => snapshot.case.turns.length || 1,
    ttl: KEEP_MS,
    ttlAutopurge: true,
  });

  constructor(private readonly database: Database) {}

  /** Reads outside any write, since a write may be rolled back. Later calls share the result's turns: do not change them. */
  async read(row: CaseRow): Promise<Snapshot> {
    const current = await this.database.read((db) => readCase(db, row, this.#snapshots.get(row.key)));
    const snapshot = { case: current, after: row.last_event };
    this.#snapshots.set(row.key, snapshot);
    return snapshot;
  }

  forget(key: number): void {
    this.#snapshots.delete(key);
  }
}
