import { applyTurnEvent } from "../contracts/apply-event.ts";
import { statusAfter, type Turn } from "../contracts/case.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { caseChanged } from "./change-case.ts";
import type { Context } from "./context.ts";
import { infoOf } from "./store/case-rows.ts";
import type { CaseRow } from "./store/database.ts";
import { appendEvents } from "./store/event-log.ts";

/**
 * Stores an attempt's events in order without holding up its run: those that arrive during one write go in the next.
 * When a write is refused or fails it aborts `stop` and writes no more, since a failed commit may yet have happened.
 */
export class TurnWriter {
  #waiting: TurnEvent[] = [];
  #written = Promise.resolve();

  constructor(
    private readonly context: Context,
    private readonly row: CaseRow,
    private readonly turn: Turn,
    private readonly stop: AbortController,
  ) {}

  push(event: TurnEvent): void {
    if (this.#waiting.push(event) > 1) return;
    this.#written = this.#written.then(() => this.#write());
    this.#written.catch((error) => this.stop.abort(error));
  }

  /** Throws the failure of any write. */
  flush(): Promise<void> {
    return this.#written;
  }

  async #write(): Promise<void> {
    const { database, watch } = this.context;
    let events: TurnEvent[] | undefined;
    const row = await database.write(
      async (db) => {
        events ??= this.#waiting.splice(0);
        const hasResult = events.some(({ type }) => type === "task.finished");
        const row = await appendEvents(db, this.row, events, hasResult ? { attempts: 1 } : {});
        const end = events.find((event) => event.type === "turn.finished");
        if (!row || !end) return row;
        return appendEvents(db, row, [caseChanged(infoOf(row), statusAfter(applyTurnEvent(this.turn, end)))]);
      },
      { repeatable: true },
    );
    if (row) watch.publish(row.key, row);
    else this.stop.abort();
  }
}
