import { sql } from "kysely";
import { PlenumError } from "../../contracts/errors.ts";
import type { CaseRow, Database, Db, Work } from "./database.ts";
import { readCase } from "./event-log.ts";
import { indexCase } from "./search-index.ts";

type Kind = Database["kind"];

const OF_CASE = "case_key bigint not null references cases (key) on delete cascade";

const risingKey = (kind: Kind) =>
  kind === "sqlite" ? "integer primary key autoincrement" : "bigint generated always as identity primary key";

/** The schema's version is the number of these that have run. Never change one that was released: add the next. */
const MIGRATIONS: ((kind: Kind) => (string | Work<void>)[])[] = [
  (kind) => [
    `create table cases (
      key ${risingKey(kind)},
      id text not null unique, team text not null, folder text, thread text, title text not null,
      status text not null, created_at text not null, updated_at text not null,
      last_event integer not null default 0, epoch integer not null default 0, ticket integer not null default 0,
      attempts integer not null default 0, owner text, lease_until bigint not null default 0)`,
    "create index cases_by_status on cases (status, key)",
    "create index cases_by_team on cases (team, key)",
    "create index cases_by_thread on cases (thread, key) where thread is not null",
    `create table setups (${OF_CASE} primary key, setup text not null)`,
    `create table events (${OF_CASE}, id integer not null, type text not null, event text not null,
      primary key (case_key, id))`,
    `create table attachments (${OF_CASE}, position integer not null, name text not null, document text not null,
      bytes ${kind === "sqlite" ? "blob" : "bytea"} not null, primary key (case_key, position))`,
    `create table submissions (digest text primary key, fingerprint text not null, ${OF_CASE},
      turn integer not null, after_event integer not null)`,
    "create index submissions_by_case on submissions (case_key)",
    ...(kind === "sqlite"
      ? [
          "create virtual table search using fts5 (terms, tokenize = 'ascii', detail = none, columnsize = 0)",
          "insert into search (search, rank) values ('secure-delete', 1)",
        ]
      : [
          "create table search (rowid bigint primary key, terms text not null)",
          // The high cost makes the planner use the index. Otherwise it looks for a rare word by splitting every row,
          // newest first.
          `create function split_terms(terms text) returns text[] immutable strict parallel safe cost 5000
            language plpgsql as 'begin return string_to_array(terms, '' ''); end'`,
          "create index search_by_terms on search using gin (split_terms(terms))",
        ]),
  ],
  (kind) => [
    "alter table attachments add column file text",
    "alter table attachments add column byte_parts integer not null default 0",
    "alter table attachments add column passage_parts integer not null default 0",
    `create table parts (file text not null, kind text not null, position integer not null,
      data ${kind === "sqlite" ? "blob" : "bytea"} not null, primary key (file, kind, position))`,
    "create table leftovers (id text primary key, due bigint not null)",
    indexAgain,
  ],
  (kind) => [
    "alter table cases add column created_by text",
    "alter table cases add column assignee text",
    "alter table cases add column waiting_actions integer not null default 0",
    "create index cases_by_creator on cases (created_by, key)",
    "create index cases_by_assignee on cases (assignee, key) where assignee is not null",
    "create index cases_with_actions on cases (key) where waiting_actions > 0",
    `create table running_actions (${OF_CASE}, action text not null, owner text not null, lease_until bigint not null,
      primary key (case_key, action))`,
    `create table audit (key ${risingKey(kind)}, case_id text, team text not null, entry text not null)`,
    "create index audit_by_case on audit (case_id, key)",
  ],
];

/** Rebuilds the search index, for a release that changed how terms are made. */
async function indexAgain(db: Db): Promise<void> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const page: CaseRow[] = await db
      .selectFrom("cases")
      .selectAll()
      .where("key", ">", after)
      .orderBy("key")
      .limit(500)
      .execute();
    for (const row of page) {
      // A damaged case keeps the terms that it has.
      const current = await readCase(db, row).catch((error) =>
        error instanceof PlenumError ? null : Promise.reject(error),
      );
      if (current) await indexCase(db, row.key, current);
    }
    after = page.at(-1)?.key;
  }
}

/** Any number will do, so long as every release uses the same. */
const POSTGRES_LOCK = 0x706c656e;

/** Reads the schema's version without changing anything. It throws for a database that a later release has written. */
export async function schemaVersion(db: Db, { kind, place }: Database): Promise<number> {
  const tables =
    kind === "sqlite"
      ? sql`select 1 from sqlite_master where name = 'migrations'`
      : sql`select 1 from pg_tables where schemaname = 'plenum' and tablename = 'migrations'`;
  if ((await tables.execute(db)).rows.length === 0) return 0;
  const latest = await db.selectFrom("migrations").select("version").orderBy("version", "desc").executeTakeFirst();
  const version = latest?.version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw new PlenumError(
    "bad_settings",
    `The database at ${place} is from a newer release of Plenum: its schema version is ${version}, and this ` +
      `release knows up to ${MIGRATIONS.length}. Nothing was changed. Upgrade Plenum, or use another database.`,
  );
}

export async function migrate(database: Database): Promise<void> {
  if ((await database.read((db) => schemaVersion(db, database))) === MIGRATIONS.length) return;
  await database.write(async (db) => {
    // On SQLite the write itself is the lock.
    if (database.kind === "postgres") {
      await sql`select pg_advisory_xact_lock(${POSTGRES_LOCK})`.execute(db);
      await sql`create schema if not exists plenum`.execute(db);
    }
    await sql`create table if not exists migrations (version integer primary key)`.execute(db);
    let version = await schemaVersion(db, database);
    for (const migration of MIGRATIONS.slice(version)) {
      for (const step of migration(database.kind)) {
        await (typeof step === "string" ? sql.raw(step).execute(db) : step(db));
      }
      await db.insertInto("migrations").values({ version: ++version }).execute();
    }
  });
}
