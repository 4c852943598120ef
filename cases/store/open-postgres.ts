import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import { messageOf, PlenumError } from "../../contracts/errors.ts";
import { codeOf, type Database, storageError, type Tables } from "./database.ts";
import { migrate } from "./migrate.ts";

/**
 * A wait for a lock is short, and is then repeated. Otherwise the waiting transactions of a frozen replica would each
 * get the row in turn, and hold it until their idle timeout.
 */
const LOCK_WAIT = "set lock_timeout = '1s'";
const MAX_LOCK_WAITS = 60;
/** A lock timeout and a deadlock. */
const LOST_A_LOCK = ["55P03", "40P01"];
const MAX_CONNECTIONS = 10;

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
      throw storageError(error, place, tlsRemedy(error));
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
    // Postgres removes deleted rows later, by autovacuum.
    scrub: async () => true,
    looksFull: async () => false,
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

/** A pool whose tables are in `schema`. `settings` is SQL that each connection runs first. */
export function connectPostgres(url: string, schema: string, settings = ""): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: withLibpqModes(url),
    max: MAX_CONNECTIONS,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    // These are not start-up options, because any options in the URL would replace those. The timeout frees the cases
    // of a replica that freezes inside a transaction.
    onConnect: (client) =>
      client.query(`set search_path = ${schema}; set idle_in_transaction_session_timeout = '5s'; ${settings}`),
    ...(schema === "plenum" && { types }),
  });
  // A lost connection fails its query and leaves the pool. Without a listener, its `error` event would also end the
  // process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return pool;
}

/**
 * Makes `sslmode` mean what it does in psql. By default pg treats `require` and `verify-ca` as `verify-full`. The
 * option that changes this breaks pg's own extra modes, so it is added only where it is needed.
 */
function withLibpqModes(url: string): string {
  const options = new URLSearchParams(url.split("?")[1]);
  const mode = options.get("sslmode");
  const differs = mode === "prefer" || mode === "require" || (mode === "verify-ca" && options.has("sslrootcert"));
  return differs && !options.has("uselibpqcompat") ? `${url}&uselibpqcompat=true` : url;
}

function tlsRemedy(error: unknown): string | undefined {
  if (/CERT|SIGNATURE/.test(codeOf(error))) {
    return (
      "Its certificate could not be verified. In PLENUM_DATABASE_URL, use the host name that the certificate gives, and " +
      "name its authority's file with sslrootcert=/path/ca.pem. With sslmode=require alone, nothing is verified."
    );
  }
  // pg gives this error no code.
  if (messageOf(error).includes("does not support SSL")) {
    return "Turn TLS on in Postgres, or put sslmode=disable in PLENUM_DATABASE_URL.";
  }
  return undefined;
}
