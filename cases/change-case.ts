import { applyCaseEvent } from "../contracts/apply-event.ts";
import type { Case, CaseStatus, Turn } from "../contracts/case.ts";
import type { CaseEvent, EventOf } from "../contracts/event.ts";
import type { Context } from "./cases.ts";
import { lockRow, notFound } from "./store/case-rows.ts";
import type { CaseRow, Db } from "./store/database.ts";
import { appendEvents, readCase } from "./store/event-log.ts";
import { newLease } from "./store/leases.ts";
import { indexCase } from "./store/search-index.ts";

export interface Changed {
  row: CaseRow;
  case: Case;
  /** The id of the last event before the change. */
  after: number;
}

export function caseChanged(current: { title: string }, status: CaseStatus): EventOf<"case.changed"> {
  return { type: "case.changed", status, title: current.title, at: new Date().toISOString() };
}

export function latestTurn({ id, turns }: Case): Turn {
  const turn = turns.at(-1);
  if (!turn) throw notFound(id);
  return turn;
}

export const countFiles = ({ turns }: Case) => turns.flatMap(({ attachments }) => attachments).length;

/** Stores events under the row's lock. A new status starts a new epoch, which stops any runner. */
export async function record(db: Db, row: CaseRow, before: Case, events: CaseEvent[]): Promise<Changed> {
  const current = events.reduce(applyCaseEvent, before);
  const starts = current.status === "running" && (before.status !== "running" || before.turns.length === 0);
  const epoch = row.epoch + Number(starts || current.status !== before.status);
  const run = starts && { ticket: epoch, attempts: 0, ...newLease() };
  const written = await appendEvents(db, row, events, { epoch, ...run });
  if (!written) throw notFound(row.id);
  await indexCase(db, row.key, current, before);
  return { row: written, case: current, after: row.last_event };
}

/** Locks a case, and records the events that `act` gives for it. Of two actions at once, the second sees the first. */
export async function changeCase(
  { database, watch }: Context,
  id: string,
  act: (current: Case, row: CaseRow, db: Db) => CaseEvent[] | Promise<CaseEvent[]>,
): Promise<Changed> {
  const changed = await database.write(async (db) => {
    const row = await lockRow(db, id);
    const current = await readCase(db, row);
    return record(db, row, current, await act(current, row, db));
  });
  watch.publish(changed.row.key, changed.row);
  return changed;
}
