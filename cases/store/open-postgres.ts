import { Kysely, PostgresDialect, sql } from "kysely";
import { PlenumError } from "../../contracts/errors.ts";
import { connectPostgres } from "./connect-postgres.ts";
import { type Database, storageError, type Tables } from "./database.ts";
import { migrate } from "./migrate.ts";

export async function openPostgres(url: string): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new PlenumError("bad_settings", "PLENUM_DATABASE_URL must look like postgres://user:password@host/database.");
  }
  const place = url.replace(/\/\/.*@/s, "//").replace(/\?.*/s, "");
  const fail = (error: unknown): never => {
    throw storageError(error, place);
  };
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: connectPostgres(url, "plenum") }) });
  const database: Database = {
    kind: "postgres",
    place,
    read: (work) => work(db).catch(fail),
    write: (work) => db.transaction().execute(work).catch(fail),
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
