import type Libsql from "libsql";
import type { Db, Work } from "./database.ts";

interface Write {
  synced: boolean;
  /** Gives what tells the writer, once the commit has succeeded. */
  run: Work<() => void>;
  reject(error: unknown): void;
}

/**
 * Puts the writes of one turn of the event loop into one SQLite transaction, each under a savepoint of its own. It
 * waits for the disk if any of them is `synced`.
 */
export function groupCommits(db: Db, connection: Libsql.Database) {
  let waiting: Write[] = [];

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
      for (const tell of await db.connection().execute((db) => commit(writes, db))) tell();
    } catch (error) {
      for (const { reject } of writes) reject(error);
    }
  }

  return <Result>(work: Work<Result>, synced: boolean) =>
    new Promise<Result>((resolve, reject) => {
      const run = (db: Db) => work(db).then((result) => () => resolve(result));
      if (waiting.push({ synced, run, reject }) === 1) setImmediate(flush);
    });
}
