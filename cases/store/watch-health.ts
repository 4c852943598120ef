import { randomBytes } from "node:crypto";
import { PlenumError } from "../../contracts/errors.ts";
import { withStaging } from "./attachments.ts";
import { type Database, isBusy } from "./database.ts";

/** The size of the trial write, which is more than a case without files needs. */
const TRIAL_BYTES = 2 ** 18;
const TRIAL_FILE = { name: "", pages: null, unreadPages: [], passages: [] };

/**
 * Wraps the database to notice failed writes, and returns a check that throws if a new case could not be stored. A full
 * or read-only database still answers reads, so the check makes a trial write after a failed one, or if the disk looks
 * full.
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
