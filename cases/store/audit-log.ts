import { z } from "zod";
import type { AuditEntry, AuditPage, AuditQuery } from "../../contracts/audit.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { Caller } from "./access.ts";
import { findRow, notFound } from "./case-rows.ts";
import type { Db } from "./database.ts";
import { pageOf } from "./list-cases.ts";

/** What someone did. `by` defaults to the caller. */
export type Deed = Pick<AuditEntry, "act"> & Partial<Pick<AuditEntry, "by" | "details">>;

export async function writeAudit(
  db: Db,
  caller: Caller,
  { id, team }: { id: string | null; team: string },
  { act, by = caller.name, details = {} }: Deed,
): Promise<void> {
  const entry: AuditEntry = { at: new Date().toISOString(), by, act, case: id, team, details };
  await db
    .insertInto("audit")
    .values({ case_id: id, team: JSON.stringify(team), entry: JSON.stringify(entry) })
    .execute();
}

/** A lead reads all of it, also about cases that were deleted. Anyone else reads about one case that they can see. */
export async function readAudit(db: Db, caller: Caller, filter: AuditQuery): Promise<AuditPage> {
  const { case: id, team, cursor, limit } = filter;
  if (id !== undefined && !z.regexes.guid.test(id)) throw notFound(id);
  if (!caller.lead) {
    if (!id)
      throw new PlenumError("forbidden", "Only a lead reads the whole record. Give the id of one of your cases.");
    await findRow(db, id, caller);
  }
  let query = db.selectFrom("audit").select(["key", "entry"]).orderBy("key", "desc");
  if (id) query = query.where("case_id", "=", id);
  if (team) query = query.where("team", "=", JSON.stringify(team));
  if (cursor) query = query.where("key", "<", Number(cursor));
  const { rows, next } = await pageOf(limit, (count) => query.limit(count).execute());
  return { entries: rows.map(({ entry }) => JSON.parse(entry)), next };
}
