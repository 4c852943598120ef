import { sql } from "kysely";
import type { EventOf } from "../../contracts/event.ts";
import type { ThreadCase, ThreadQuery } from "../cases.ts";
import { belongsToNobody, type Caller, visibleTo } from "./access.ts";
import type { Database } from "./database.ts";
import { digest } from "./digest.ts";

/** Reading more at once would hold up the process. */
const MAX_CASES = 2000;

export function listThreads(database: Database, caller: Caller, query: ThreadQuery): Promise<ThreadCase[]> {
  const { team, id, thread, opened } = query;
  return database.read(async (db) => {
    let cases = db.selectFrom("cases").where("team", "=", JSON.stringify(team)).where("thread", "is not", null);
    cases = cases.where(visibleTo(caller));
    if (opened)
      cases = cases.where((row) => row.or([row("created_by", "=", JSON.stringify(caller.name)), belongsToNobody]));
    // No case has another character in its id, and Postgres refuses NUL.
    if (id !== undefined) cases = cases.where("id", "=", id.replace(/[^\w-]/g, "?"));
    if (thread !== undefined) cases = cases.where("thread", "=", digest(thread));
    const rows = await db
      .selectFrom(cases.select(["key", "id"]).orderBy("key", "desc").limit(MAX_CASES).as("cases"))
      .innerJoin("setups", "setups.case_key", "cases.key")
      .innerJoin("events", "events.case_key", "cases.key")
      .where("type", "in", ["turn.started", "case.changed"])
      .select(["cases.id", "setup", sql<string | null>`case when type = 'case.changed' then event end`.as("change")])
      .orderBy("cases.key", "desc")
      .orderBy("events.id")
      .execute();

    const found = new Map<string, ThreadCase>();
    for (const row of rows) {
      const current: ThreadCase = found.get(row.id) ?? { id: row.id, thread: JSON.parse(row.setup).thread, turns: [] };
      found.set(row.id, current);
      if (row.change === null) current.turns.push({ status: "running", at: "" });
      const turn = current.turns.at(-1);
      const change: EventOf<"case.changed"> | null = JSON.parse(row.change ?? "null");
      if (turn && change && (!turn.at || turn.status !== change.status)) {
        Object.assign(turn, { status: change.status, at: change.at });
      }
    }
    return [...found.values()];
  });
}
