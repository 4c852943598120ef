import { Kysely, PostgresDialect, sql } from "kysely";
import { PlenumError } from "../../contracts/errors.ts";
import { connectPostgres } from "./connect-postgres.ts";
import { codeOf, type Database, storageError, type Tables } from "./database.ts";
import { migrate } from "./migrate.ts";

/**
 * A frozen replica's transactions that wait for a row would each get it in turn, and hold it until their idle timeout. So
 * a wait is short, and only a live replica asks again.
 */
const LOCK_WAIT = "set lock_timeout = '1s'";
const MAX_LOCK_WAITS = 60;
/** A lock timeout and a deadlock. */
const LOST_A_LOCK = ["55P03", "40P01"];

export async function openPostgres(url: string): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new PlenumError("bad_settings", "PLENUM_DATABASE_URL must look like postgres://user:password@host/database.");
  }
  const place = url.replace(/\/\/.*@/s, "//").replace(/\?.*/s, "");
  async function persist<Result>(attempt: () => Promise<Result>, waits = 1): Promise<Result> {
    try {
      return await attempt();
    } catch (error) {
      if (LOST_A_LOCK.includes(codeOf(error)) && waits < MAX_LOCK_WAITS) return persist(attempt, waits + 1);
      throw storageError(error, place);
    }
  }
  const pool = connectPostgres(url, "plenum", LOCK_WAIT);
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  const database: Database = {
    kind: "postgres",
    place,
    read: (work) => persist(() => work(db)),
    write: (work) => persist(() => db.transaction().execute(work)),
    holdsTerms: (terms) => sql`split_terms(terms) @> ${terms}::text[]`,
    // Autovacuum does it, in its own time.
    scrub: async () => {},
    close: () => db.destroy(),
  };
  try {
    await migrate(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
