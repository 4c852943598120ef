import type { Updateable } from "kysely";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import type { Case } from "../../contracts/case.ts";
import type { CaseEvent } from "../../contracts/event.ts";
import type { StoredEvent } from "../cases.ts";
import { infoOf, notFound } from "./case-rows.ts";
import { type CaseRow, type Db, decodeCase, type Tables } from "./database.ts";

/** Well under either database's cap on parameters. */
const ROWS_PER_INSERT = 500;

/**
 * These events can be skipped when a finished turn is read, because the event that ends a task or a summary holds its
 * whole result.
 */
const PROGRESS: CaseEvent["type"][] = [
  "task.queued",
  "evidence.found",
  "tool.called",
  "text.delta",
  "text.reset",
  "summary.delta",
];

type RowChange = Updateable<Tables["cases"]>;

/**
 * Numbers and stores the events, and updates the case's row. It returns nothing, and stores nothing, if the case's
 * epoch has changed.
 */
export async function appendEvents(
  db: Db,
  { key, epoch }: Pick<CaseRow, "key" | "epoch">,
  events: CaseEvent[],
  change: RowChange = {},
): Promise<CaseRow | undefined> {
  const latest = events.findLast((event) => event.type === "case.changed");
  const info = latest && { status: latest.status, title: JSON.stringify(latest.title), updated_at: latest.at };
  const row = await db
    .updateTable("cases")
    .set((column) => ({ ...change, ...info, last_event: column("last_event", "+", events.length) }))
    .where("key", "=", key)
    .where("epoch", "=", epoch)
    .returningAll()
    .executeTakeFirst();
  if (!row) return undefined;
  const first = row.last_event - events.length + 1;
  const rows = events.map((event, index) => ({
    case_key: key,
    id: first + index,
    type: event.type,
    event: JSON.stringify(event),
  }));
  for (let from = 0; from < rows.length; from += ROWS_PER_INSERT) {
    await db
      .insertInto("events")
      .values(rows.slice(from, from + ROWS_PER_INSERT))
      .execute();
  }
  return row;
}

const eventsOf = (db: Db, key: number, after: number, through: number) =>
  db
    .selectFrom("events")
    .select(["id", "event"])
    .where("case_key", "=", key)
    .where("id", ">", after)
    .where("id", "<=", through)
    .orderBy("id");

export async function readEvents(db: Db, row: CaseRow, after: number, through: number): Promise<StoredEvent[]> {
  const rows = await eventsOf(db, row.key, after, through).execute();
  return decodeCase(row.id, () => rows.map(({ id, event }) => ({ id, event: JSON.parse(event) })));
}

/** A case, and the id of the last event that it reflects. */
export interface Snapshot {
  case: Case;
  after: number;
}

/** Builds the case from its events, up to the row's last one. Given an earlier snapshot, it reads only the events since. */
export async function readCase(db: Db, row: CaseRow, earlier?: Snapshot): Promise<Case> {
  const isEarlier = earlier?.case.id === row.id && earlier.after <= row.last_event;
  const [after, turns] = isEarlier ? [earlier.after, earlier.case.turns] : [0, []];
  const start: Case = { ...infoOf(row), turns };
  if (after === row.last_event) return start;
  const lastEnd = db
    .selectFrom("events")
    .select(({ fn, lit }) => fn.coalesce(fn.max("id"), lit(0)).as("id"))
    .where("case_key", "=", row.key)
    .where("id", "<=", row.last_event)
    .where("type", "=", "turn.finished");
  const rows = await eventsOf(db, row.key, after, row.last_event)
    .where((event) => event.or([event("type", "not in", PROGRESS), event("id", ">", lastEnd)]))
    .execute();
  if (rows.length === 0) throw notFound(row.id);
  return decodeCase(row.id, () => rows.reduce((soFar, { event }) => applyCaseEvent(soFar, JSON.parse(event)), start));
}
