import { setImmediate } from "node:timers/promises";
import type { Case, CaseInfo } from "../contracts/case.ts";
import type { CaseQuery } from "../contracts/case-requests.ts";
import { PlenumError } from "../contracts/errors.ts";
import type { Cases } from "./cases.ts";

const PAGE = 1000;

/** Every case that `list` would give, page after page. */
export async function* eachCase(cases: Cases, query: CaseQuery, signal?: AbortSignal): AsyncGenerator<CaseInfo> {
  let cursor: string | undefined;
  do {
    const page = await cases.list({ ...query, cursor, limit: PAGE });
    for (const info of page.cases) {
      signal?.throwIfAborted();
      yield info;
    }
    cursor = page.next ?? undefined;
  } while (cursor);
}

/**
 * Reads one case of many. If it is damaged or gone, the error is returned instead of thrown, so that the others are
 * still read.
 */
export async function readOneOfMany(cases: Cases, id: string): Promise<Case | PlenumError> {
  // SQLite's reads are synchronous, so without this pause a server would answer nobody else until the last case was
  // read.
  await setImmediate();
  return cases.get(id).catch((error) => {
    if (error instanceof PlenumError && ["not_found", "damaged_case"].includes(error.code)) return error;
    throw error;
  });
}
