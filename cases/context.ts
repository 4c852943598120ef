import type { CasesOptions } from "./cases.ts";
import type { Database } from "./store/database.ts";
import type { Watch } from "./watch.ts";

/** What every part of `Cases` works with. */
export interface Context extends Required<Omit<CasesOptions, "dataDir" | "databaseUrl">> {
  database: Database;
  watch: Watch;
}
