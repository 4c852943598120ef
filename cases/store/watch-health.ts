import { randomBytes } from "node:crypto";
import { PlenumError } from "../../contracts/errors.ts";
import { withStaging } from "./attachments.ts";
import { type Database, isBusy } from "./database.ts";

/** More than a case without files takes. */
const TRIAL_BYTES = 2 ** 18;
const TRIAL_FILE = { name: "", pages: null, unreadPages: [], passages: [] };

/**
 * Gives the database with its writes watched, and a check that throws unless it can store a new case. A database that is
 * full or read-only still answers, so after a failed write, and on a disk that looks full, the check writes for itself.
 */
export function watchHealth(given: Database): { database: Database; check(): Promise<void> } {
  let hasFailed = false;
  let trial: Promise<void> | undefined;
  const database: Database = {
    ...given,
    write: (work, options) =>
      given.write(work, options).catch((error) => {
        hasFailed ||= error instanceof PlenumError && error.code === "storage_failed" && !isBusy(error.cause);
        throw error;
      }),
  };

  async function tryWriting(): Promise<void> {
    await withStaging(given, (stage) => stage(TRIAL_FILE, randomBytes(TRIAL_BYTES)));
    hasFailed = false;
  }

  async function check(): Promise<void> {
    await given.read((db) => db.selectFrom("cases").select("key").limit(1).execute());
    if (!hasFailed && !(await given.looksFull())) return;
    trial ??= tryWriting().finally(() => {
      trial = undefined;
    });
    await trial;
  }
  return { database, check };
}
