import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from "kysely";
import Libsql from "libsql";
import { type Database, storageError, type Tables, type Work } from "./database.ts";
import { groupCommits } from "./group-commits.ts";
import { migrate, schemaVersion } from "./migrate.ts";

const BUSY_TIMEOUT_MS = 10_000;
const MAX_CACHED_STATEMENTS = 200;

export async function openSqlite(dataDir: string): Promise<Database> {
  const place = resolve(dataDir, "plenum.db");
  const fail = (error: unknown): never => {
    throw storageError(error, place);
  };
  const connection = await connect(dataDir, place).catch(fail);
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: withStatementCache(connection) }) });
  const commit = groupCommits(db, connection);
  const read = <Result>(work: Work<Result>) => work(db).catch(fail);
  const scrub = async () => void (await read((db) => sql`pragma wal_checkpoint(truncate)`.execute(db)));
  const database: Database = {
    kind: "sqlite",
    place,
    read,
    write: (work, options) => commit(work, !options?.repeatable).catch(fail),
    holdsTerms: (terms) => sql`search match ${terms.map((term) => `"${term}"`).join(" ")}`,
    scrub,
    async close() {
      // libsql keeps the file open until its statements are collected, so it would not fold the log in by itself.
      await read((db) => sql`pragma wal_checkpoint(passive)`.execute(db)).catch(() => {});
      await db.destroy();
    },
  };
  try {
    await read((db) => schemaVersion(db, database));
    await switchToWal(connection).catch(fail);
    await migrate(database);
    return database;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

async function connect(dataDir: string, file: string): Promise<Libsql.Database> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  // SQLite gives its log the file's mode. Closing a file that is in use would drop this process's locks on it.
  if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
  const connection = new Libsql(file);
  connection.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}; pragma foreign_keys = on; pragma secure_delete = on`);
  return connection;
}

/** When two processes switch at once, one fails without waiting for the busy timeout. */
async function switchToWal(connection: Libsql.Database): Promise<void> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; await sleep(20)) {
    try {
      return void connection.exec(`pragma journal_mode = wal; pragma journal_size_limit = ${2 ** 24}`);
    } catch (error) {
      if (!(error instanceof Libsql.SqliteError && error.code === "SQLITE_BUSY") || Date.now() > deadline) throw error;
    }
  }
}

/** Kysely prepares each query anew, and libsql frees a statement only when it is collected. */
function withStatementCache(connection: Libsql.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => void connection.close(),
    prepare(text) {
      if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear();
      const statement = statements.get(text) ?? prepare(connection, text);
      statements.set(text, statement);
      return statement;
    },
  };
}

/** libsql binds a number as a float, by which FTS5 cannot look up a row. */
const bindable = (values: readonly unknown[]) => values.map((each) => (typeof each === "number" ? BigInt(each) : each));

function prepare(connection: Libsql.Database, text: string): SqliteStatement {
  const statement = connection.prepare(text);
  return {
    reader: statement.reader,
    all: (values) => statement.all(bindable(values)),
    run: (values) => statement.run(bindable(values)),
    iterate: (values) => statement.iterate(bindable(values)),
  };
}
