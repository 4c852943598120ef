import pg from "pg";

const MAX_CONNECTIONS = 10;

/** A pool whose tables are in `schema`. `settings` is SQL that each connection runs first. */
export function connectPostgres(url: string, schema: string, settings = ""): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    max: MAX_CONNECTIONS,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    // Not as start-up options, which the URL's own would replace. The timeout frees the cases of a replica that
    // freezes inside a transaction.
    onConnect: (client) =>
      client.query(`set search_path = ${schema}; set idle_in_transaction_session_timeout = '5s'; ${settings}`),
    ...(schema === "plenum" && { types }),
  });
  // A lost connection fails its query, and leaves the pool. Unheard, its `error` event would also end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  return pool;
}
