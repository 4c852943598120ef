import type { Document } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { Upload } from "../cases.ts";
import type { CaseRow, Db } from "./database.ts";

/** A file as it was sent, and as it was read. */
export interface Attachment {
  document: Document;
  bytes: Uint8Array;
}

export async function insertAttachments(db: Db, key: number, first: number, files: Attachment[]): Promise<void> {
  for (const [index, { document, bytes }] of files.entries()) {
    await db
      .insertInto("attachments")
      .values({
        case_key: key,
        position: first + index,
        name: JSON.stringify(document.name),
        document: JSON.stringify(document),
        bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength),
      })
      .execute();
  }
}

const attachmentsOf = (db: Db, key: number) => db.selectFrom("attachments").where("case_key", "=", key);

export async function readDocuments(db: Db, key: number): Promise<Document[]> {
  const rows = await attachmentsOf(db, key).select("document").orderBy("position").execute();
  return rows.map(({ document }) => JSON.parse(document));
}

export async function readUpload(db: Db, { key, id }: CaseRow, position: number): Promise<Upload> {
  const query = attachmentsOf(db, key).select(["name", "bytes"]).where("position", "=", position);
  // Postgres refuses to compare the column with anything but a 32-bit integer.
  const row = position === (position | 0) && (await query.executeTakeFirst());
  if (!row) throw new PlenumError("not_found", `Case ${id} has no attachment ${position}.`);
  return { name: JSON.parse(row.name), bytes: Buffer.from(row.bytes) };
}
