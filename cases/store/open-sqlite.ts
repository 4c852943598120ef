import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { resolve } from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from "kysely";
import Libsql from "libsql";
import { LRUCache } from "lru-cache";
import { type Database, type Db, isBusy, storageError, type Tables, type Work } from "./database.ts";
import { migrate, schemaVersion } from "./migrate.ts";

const LOCK_WAIT_MS = 10_000;
const LOCKED = `Another program has kept it locked for ${LOCK_WAIT_MS / 1000} s. End its transaction, or close it.`;
const LOW_DISK_BYTES = 2 ** 23;
const MAX_CACHED_STATEMENTS = 200;

// Node ignores this signal, so a write past a file size limit only fails. The signal-exit package, which other dependencies
// load, would end the process instead unless the signal has another listener.
process.on("SIGXFSZ", () => {});

export async function openSqlite(dataDir: string): Promise<Database> {
  const place = resolve(dataDir, "plenum.db");
  const fail = (error: unknown): never => {
    throw storageError(error, place, isBusy(error) ? LOCKED : undefined);
  };
  const connection = await connect(dataDir, place).catch(fail);
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: withStatementCache(connection) }) });
  const commit = groupCommits(db, connection);
  const read = <Result>(work: Work<Result>) => whenUnlocked(() => work(db)).catch(fail);
  const database: Database = {
    kind: "sqlite",
    place,
    read,
    write: (work, options) => commit(work, !options?.repeatable).catch(fail),
    holdsTerms: (terms) => sql`search match ${terms.map((term) => `"${term}"`).join(" ")}`,
    scrub: () =>
      read(
        async (db) => (await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db)).rows[0]?.busy === 0,
      ),
    looksFull: () =>
      statfs(dataDir).then(
        ({ bavail, bsize }) => bavail * bsize < LOW_DISK_BYTES,
        () => false,
      ),
    async close() {
      // libsql keeps the file open until its statements are collected, so it would not fold the log in by itself.
      await read((db) => sql`pragma wal_checkpoint(passive)`.execute(db)).catch(() => {});
      await db.destroy();
    },
  };
  try {
    await read((db) => schemaVersion(db, database));
    await read(async () => connection.exec(`pragma journal_mode = wal; pragma journal_size_limit = ${2 ** 24}`));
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
  connection.exec("pragma busy_timeout = 2; pragma foreign_keys = on; pragma secure_delete = on");
  return connection;
}

/** SQLite's own wait for a lock would block the whole process. */
async function whenUnlocked<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(10)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
  }
}

interface Write {
  synced: boolean;
  /**
   * Does the write, and returns a function that resolves the writer's promise. That is called once the commit has
   * succeeded.
   */
  run: Work<() => void>;
  reject(error: unknown): void;
}

/**
 * Puts the writes of one turn of the event loop into one SQLite transaction, each under a savepoint of its own. It
 * waits for the disk if any of them is `synced`.
 */
function groupCommits(db: Db, connection: Libsql.Database) {
  let waiting: Write[] = [];
  let flushed = Promise.resolve();

  async function commit(writes: Write[], db: Db): Promise<(() => void)[]> {
    const synchronous = writes.some(({ synced }) => synced) ? "full" : "normal";
    // A transaction that begins with a read fails at once if another process writes meanwhile.
    connection.exec(`pragma synchronous = ${synchronous}; begin immediate`);
    try {
      const outcomes = [];
      for (const write of writes) outcomes.push(await attempt(write, db));
      connection.exec("commit");
      return outcomes;
    } catch (error) {
      if (connection.inTransaction) connection.exec("rollback");
      throw error;
    }
  }

  async function attempt({ run, reject }: Write, db: Db): Promise<() => void> {
    connection.exec("savepoint one");
    try {
      const tell = await run(db);
      connection.exec("release one");
      return tell;
    } catch (error) {
      // A full disk ends the whole transaction.
      if (!connection.inTransaction) throw error;
      connection.exec("rollback to one; release one");
      return () => reject(error);
    }
  }

  async function flush(): Promise<void> {
    const writes = waiting;
    waiting = [];
    try {
      for (const tell of await whenUnlocked(() => db.connection().execute((db) => commit(writes, db)))) tell();
    } catch (error) {
      for (const { reject } of writes) reject(error);
    }
  }

  return <Result>(work: Work<Result>, synced: boolean) =>
    new Promise<Result>((resolve, reject) => {
      const run = (db: Db) => work(db).then((result) => () => resolve(result));
      if (waiting.push({ synced, run, reject }) === 1) flushed = flushed.then(() => setImmediate()).then(flush);
    });
}

/** Kysely prepares each query anew, and libsql frees a statement only when it is collected. */
function withStatementCache(connection: Libsql.Database): SqliteDatabase {
  const statements = new LRUCache<string, SqliteStatement>({
    max: MAX_CACHED_STATEMENTS,
    memoMethod: (text) => prepare(connection, text),
  });
  return { close: () => void connection.close(), prepare: (text) => statements.memo(text) };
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
