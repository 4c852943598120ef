import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { CaseInfo } from "../../contracts/case.ts";
import type { CaseSetup } from "../../contracts/case-export.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { Cases } from "../cases.ts";
import { type Caller, visibleTo } from "./access.ts";
import { type CaseRow, type Db, decodeCase } from "./database.ts";
import { digest } from "./digest.ts";

export const notFound = (id: string) =>
  new PlenumError("not_found", `There is no case ${JSON.stringify(id.slice(0, 80))}. List the cases to see their ids.`);

async function found(id: string, query: { executeTakeFirst(): Promise<CaseRow | undefined> }): Promise<CaseRow> {
  const row = z.regexes.guid.test(id) && (await query.executeTakeFirst());
  if (!row) throw notFound(id);
  return row;
}

/** A case that the caller may not see is not found, exactly as one that does not exist. */
export const findRow = (db: Db, id: string, caller: Caller) =>
  found(id, db.selectFrom("cases").selectAll().where("id", "=", id).where(visibleTo(caller)));

export async function isVisible(db: Db, { key }: CaseRow, caller: Caller): Promise<boolean> {
  const rows = await db.selectFrom("cases").select("key").where("key", "=", key).where(visibleTo(caller)).execute();
  return rows.length > 0;
}

/** Locks the case against every other writer until this transaction ends. */
export const lockRow = (db: Db, id: string, caller: Caller) =>
  found(
    id,
    db
      .updateTable("cases")
      .set((row) => ({ epoch: row.ref("epoch") }))
      .where("id", "=", id)
      .where(visibleTo(caller))
      .returningAll(),
  );

/**
 * Reads a text column that is stored as JSON. A damaged value is returned as it is, so that one row cannot break a
 * whole list.
 */
export function textOf(json: string): string {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

export const infoOf = (row: CaseRow): CaseInfo => ({
  id: row.id,
  team: textOf(row.team),
  title: textOf(row.title),
  createdAt: row.created_at,
  updatedAt: row.updated_at,
  status: row.status,
  createdBy: row.created_by ? textOf(row.created_by) : null,
  assignee: row.assignee ? textOf(row.assignee) : null,
  waitingActions: row.waiting_actions ?? 0,
});

export const nameColumn = (name: string | null) => (name === null ? null : JSON.stringify(name));

export async function insertRow(db: Db, info: CaseInfo, setup: CaseSetup, folder: string | null): Promise<CaseRow> {
  const row = await db
    .insertInto("cases")
    .values({
      id: info.id,
      team: JSON.stringify(info.team),
      folder,
      thread: setup.thread === undefined ? null : digest(setup.thread),
      title: JSON.stringify(info.title),
      status: info.status,
      created_at: info.createdAt,
      updated_at: info.updatedAt,
      created_by: nameColumn(info.createdBy),
      assignee: nameColumn(info.assignee),
    })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .returningAll()
    .executeTakeFirst();
  if (!row) throw new PlenumError("conflict", `Case ${info.id} is already here. To replace it, delete it first.`);
  await db
    .insertInto("setups")
    .values({ case_key: row.key, setup: JSON.stringify(setup) })
    .execute();
  return row;
}

export async function readSetup(db: Db, { key, id }: CaseRow): Promise<CaseSetup> {
  const row = await db.selectFrom("setups").select("setup").where("case_key", "=", key).executeTakeFirst();
  if (!row) throw notFound(id);
  return decodeCase(id, () => JSON.parse(row.setup));
}

export async function moveTeam(db: Db, ...[from, to]: Parameters<Cases["moveTeam"]>): Promise<void> {
  await db
    .updateTable("cases")
    .set({ team: JSON.stringify(to.name), folder: to.folder })
    .where("team", "=", JSON.stringify(from.name))
    .where((row) => row.or([row("folder", "is", null), row("folder", "=", from.folder)]))
    .execute();
}

/** Most tables follow by their foreign keys. An FTS5 table cannot have one, and large files are cleared part by part. */
export async function deleteRow(db: Db, { key }: CaseRow): Promise<void> {
  const files = await db.selectFrom("attachments").select("file").where("case_key", "=", key).execute();
  const ids = [randomUUID(), ...files.flatMap(({ file }) => file ?? [])];
  await db
    .insertInto("leftovers")
    .values(ids.map((id) => ({ id, due: 0 })))
    .execute();
  await db.deleteFrom("cases").where("key", "=", key).execute();
  await db.deleteFrom("search").where("rowid", "=", key).execute();
}
