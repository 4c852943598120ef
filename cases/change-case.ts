import { applyCaseEvent } from "../contracts/apply-event.ts";
import type { Case, CaseStatus, Turn } from "../contracts/case.ts";
import type { CaseEvent, EventOf } from "../contracts/event.ts";
import type { Context } from "./cases.ts";
import { type Deed, writeAudit } from "./store/audit-log.ts";
import { lockRow, nameColumn, notFound } from "./store/case-rows.ts";
import type { CaseRow, Db } from "./store/database.ts";
import { appendEvents, readCase, type Snapshot } from "./store/event-log.ts";
import { newLease } from "./store/leases.ts";
import { indexCase } from "./store/search-index.ts";

export interface Changed {
  row: CaseRow;
  case: Case;
  /** The id of the last event before the change. */
  after: number;
}

export type Act = (current: Case, row: CaseRow, db: Db) => CaseEvent[] | Promise<CaseEvent[]>;

export function caseChanged(current: { title: string }, status: CaseStatus): EventOf<"case.changed"> {
  return { type: "case.changed", status, title: current.title, at: new Date().toISOString() };
}

export function latestTurn({ id, turns }: Case): Turn {
  const turn = turns.at(-1);
  if (!turn) throw notFound(id);
  return turn;
}

export const countFiles = ({ turns }: Case) => turns.flatMap(({ attachments }) => attachments).length;

/**
 * Stores events. The caller must hold the row's lock. A change of status raises the case's epoch, which stops any
 * attempt that is running it.
 */
export async function record(db: Db, row: CaseRow, before: Case, events: CaseEvent[]): Promise<Changed> {
  const current = events.reduce(applyCaseEvent, before);
  const starts = current.status === "running" && (before.status !== "running" || before.turns.length === 0);
  const epoch = row.epoch + Number(starts || current.status !== before.status);
  const run = starts && { ticket: epoch, attempts: 0, ...newLease() };
  const listed = { assignee: nameColumn(current.assignee), waiting_actions: current.waitingActions };
  const written = await appendEvents(db, row, events, { epoch, ...run, ...listed });
  if (!written) throw notFound(row.id);
  await indexCase(db, row.key, current, before);
  return { row: written, case: current, after: row.last_event };
}

/**
 * Locks a case, and records the events that `act` returns for it. Of two changes at once, the second sees the first. `deed`
 * is added to the audit log, which also gets the deeds that the events imply. `earlier` spares reading the whole log.
 */
export async function changeCase(
  { database, watch, caller }: Context,
  id: string,
  act: Act,
  { deed, earlier }: { deed?: Deed; earlier?: Snapshot } = {},
): Promise<Changed> {
  const changed = await database.write(async (db) => {
    const row = await lockRow(db, id, caller);
    const current = await readCase(db, row, earlier);
    const events = await act(current, row, db);
    if (events.length === 0 && !deed) return { row, case: current, after: row.last_event };
    const changed = await record(db, row, current, events);
    const deeds = [deed ?? [], ...events.map((event) => deedOf(event, current, changed.case) ?? [])].flat();
    for (const each of deeds) await writeAudit(db, caller, current, each);
    return changed;
  });
  watch.publish(changed.row.key, changed.row);
  return changed;
}

function deedOf(event: CaseEvent, { title }: Case, { turns }: Case): Deed | undefined {
  if (event.type === "case.changed") return event.title === title ? undefined : { act: "case.renamed" };
  if (event.type === "case.assigned") return { act: "case.assigned", details: { assignee: event.assignee } };
  if (event.type === "turn.started") return { act: "case.followed_up" };
  if (event.type === "decision.made") {
    const { by, verdict } = event.decision;
    return { act: "case.decided", by, details: { verdict } };
  }
  if (event.type !== "action.answered") return undefined;
  const { action, approve, by } = event;
  const tool = turns.flatMap(({ actions }) => actions).find(({ id }) => id === action)?.tool;
  return { act: approve ? "action.approved" : "action.rejected", by, details: { action, tool } };
}
