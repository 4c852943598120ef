import { PlenumError } from "../contracts/errors.ts";
import type { Context, NewTurn, Started } from "./cases.ts";
import { visibleTo } from "./store/access.ts";
import { findRow } from "./store/case-rows.ts";
import type { Db } from "./store/database.ts";
import { digest, digestFile } from "./store/digest.ts";
import { readCase } from "./store/event-log.ts";

/** Records the idempotency key inside the write that starts the turn. It fails if the key is already taken. */
export type Remember = (db: Db, start: { case_key: number; turn: number; after_event: number }) => Promise<unknown>;

const submission = (db: Db, idempotencyKey: string) =>
  db.selectFrom("submissions").innerJoin("cases", "cases.key", "case_key").where("digest", "=", digest(idempotencyKey));

export const findSubmitted = ({ database, caller }: Context, idempotencyKey: string) =>
  database.read((db) =>
    submission(db, idempotencyKey).where(visibleTo(caller)).select(["id", "turn"]).executeTakeFirst(),
  );

/** Submits a turn unless its idempotency key is known. `caseId` is null for a new case. */
export async function submitOnce(
  { database, caller }: Context,
  caseId: string | null,
  { idempotencyKey, files = [], onProgress: _, signal: __, ...fields }: NewTurn,
  submit: (remember: Remember) => Promise<Started>,
): Promise<Started> {
  if (idempotencyKey === undefined) return submit(async () => {});
  const uploads = [];
  for (const { name, bytes, encoding } of files)
    uploads.push([name, await digestFile(bytes), ...(encoding ? [encoding] : [])]);
  const fingerprint = digest(JSON.stringify([caseId, fields, uploads], sortKeys));

  const findEarlier = () =>
    database.read(async (db): Promise<Started | undefined> => {
      const row = await submission(db, idempotencyKey).selectAll().executeTakeFirst();
      if (!row) return undefined;
      // The case may have been assigned to someone else since.
      await findRow(db, row.id, caller);
      if (row.fingerprint !== fingerprint) {
        throw new PlenumError("conflict", "This idempotency key was used for a different request. Use a new key.");
      }
      return { case: await readCase(db, row), turn: row.turn, after: row.after_event, repeated: true };
    });

  const remember: Remember = (db, start) =>
    db
      .insertInto("submissions")
      .values({ digest: digest(idempotencyKey), fingerprint, ...start })
      .execute();

  return (
    (await findEarlier()) ??
    submit(remember).catch(async (error) => {
      // Another request with the same key may have been stored at the same moment.
      return (await findEarlier()) ?? Promise.reject(error);
    })
  );
}

const sortKeys = (_: string, value: unknown) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
