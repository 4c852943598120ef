// A large file is written, read and cleared in parts, each in a transaction of its own, so that other requests get their
// turn in between. Its parts are stored before its case is, and are listed in `leftovers` until a case takes them.
import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import type { Document, Passage } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { notFound } from "./case-rows.ts";
import { type CaseRow, type Database, type Db, damaged, decodeCase, type Tables } from "./database.ts";

/**
 * The size of one part, in bytes of a file or characters of its passages. It is a multiple of 3, so that parts in
 * base64 can be joined.
 */
const PART_SIZE = 3 * 2 ** 18;
const SMALL_SIZE = 2 ** 16;
/** Parts that no case has taken after this long are assumed to be left by a process that died. */
const UPLOAD_MS = 6 * 3600 * 1000;

/** A file that is ready to be added to a case. */
export type StagedFile = Omit<Tables["attachments"], "case_key" | "position">;
export type Stage = (document: Document, bytes: Uint8Array) => Promise<StagedFile>;
type Kind = Tables["parts"]["kind"];

/** `use` stages files, and gives them to `insertAttachments`. Those that no case took are cleared afterwards. */
export async function withStaging<Result>(database: Database, use: (stage: Stage) => Promise<Result>): Promise<Result> {
  const files: string[] = [];
  const write = (query: (db: Db) => { execute(): Promise<unknown> }) =>
    // The write that adds the file to its case waits for the disk, and so for these too.
    database.write((db) => query(db).execute(), { repeatable: true });

  async function writeParts(file: string, kind: Kind, parts: Iterable<Buffer>): Promise<number> {
    let position = 0;
    for (const data of parts) {
      await write((db) => db.insertInto("parts").values({ file, kind, position, data }));
      position++;
    }
    return position;
  }

  const stage: Stage = async (document, given) => {
    const name = JSON.stringify(document.name);
    const bytes = Buffer.from(given.buffer, given.byteOffset, given.byteLength);
    if (document.passages.reduce((size, passage) => size + sizeOf(passage), bytes.length) <= SMALL_SIZE) {
      return { name, document: JSON.stringify(document), bytes, file: null, byte_parts: 0, passage_parts: 0 };
    }
    const file = randomUUID();
    files.push(file);
    await write((db) => db.insertInto("leftovers").values({ id: file, due: Date.now() + UPLOAD_MS }));
    return {
      name,
      document: JSON.stringify({ ...document, passages: [] }),
      bytes: Buffer.alloc(0),
      file,
      byte_parts: await writeParts(file, "bytes", splitBytes(bytes)),
      passage_parts: await writeParts(file, "passages", splitPassages(document.passages)),
    };
  };

  try {
    return await use(stage);
  } finally {
    if (files.length) {
      await write((db) => db.updateTable("leftovers").set({ due: 0 }).where("id", "in", files))
        .then(() => clearLeftovers(database))
        // If this fails, the periodic clearing removes them later.
        .catch(() => {});
    }
  }
}

const sizeOf = ({ source, text }: Passage) => source.length + text.length;

function* splitBytes(bytes: Buffer): Iterable<Buffer> {
  for (let from = 0; from < bytes.length; from += PART_SIZE) yield bytes.subarray(from, from + PART_SIZE);
}

function* splitPassages(passages: Passage[]): Iterable<Buffer> {
  let [from, size] = [0, 0];
  for (const [index, passage] of passages.entries()) {
    size += sizeOf(passage);
    if (size < PART_SIZE && index < passages.length - 1) continue;
    yield Buffer.from(JSON.stringify(passages.slice(from, index + 1)));
    [from, size] = [index + 1, 0];
  }
}

export async function insertAttachments(db: Db, key: number, first: number, files: StagedFile[]): Promise<void> {
  for (const [index, staged] of files.entries()) {
    if (staged.file) {
      const waiting = db.deleteFrom("leftovers").where("id", "=", staged.file).where("due", ">", Date.now());
      const { numDeletedRows } = await waiting.executeTakeFirstOrThrow();
      if (!numDeletedRows) throw new PlenumError("conflict", "The files took too long to arrive. Send them again.");
    }
    await db
      .insertInto("attachments")
      .values({ case_key: key, position: first + index, ...staged })
      .execute();
  }
}

/** Removes what deleted cases and failed uploads left on the disk. What it cannot remove yet stays listed. */
export async function clearLeftovers(database: Database): Promise<void> {
  const due = await database.read((db) =>
    db.selectFrom("leftovers").select("id").where("due", "<", Date.now()).limit(1000).execute(),
  );
  const ids = due.map(({ id }) => id);
  if (ids.length === 0) return;
  const deleteOnePart = async (db: Db) => {
    const part = db.selectFrom("parts").select(["file", "kind", "position"]).where("file", "in", ids).limit(1);
    return (await sql`delete from parts where (file, kind, position) in ${part}`.execute(db)).numAffectedRows;
  };
  while (await database.write(deleteOnePart, { repeatable: true }));
  if (await database.scrub()) await database.write((db) => db.deleteFrom("leftovers").where("id", "in", ids).execute());
}

/** `position` counts from 0 over the attachments of all turns. Its contents are read only as they are asked for. */
export async function openAttachment(database: Database, { key, id }: CaseRow, position: number) {
  const attachment = (db: Db) =>
    db.selectFrom("attachments").where("case_key", "=", key).where("position", "=", position);
  const columns = ["document", "file", "byte_parts", "passage_parts"] as const;
  // Postgres refuses to compare the column with anything but a 32-bit integer.
  const row =
    position === (position | 0) && (await database.read((db) => attachment(db).select(columns).executeTakeFirst()));
  if (!row) throw new PlenumError("not_found", `Case ${id} has no attachment ${position}.`);
  const { file } = row;
  const { passages, ...info }: Document = decodeCase(id, () => JSON.parse(row.document));

  async function readData(query: (db: Db) => { executeTakeFirst(): Promise<{ data: Uint8Array } | undefined> }) {
    const found = await database.read((db) => query(db).executeTakeFirst());
    // libsql gives an ArrayBuffer.
    if (found) return Buffer.from(found.data);
    const remains = await database.read((db) => attachment(db).select("file").executeTakeFirst());
    throw remains ? damaged(id) : notFound(id);
  }

  async function* readParts(kind: Kind, count: number) {
    for (let part = 0; part < count; part++) {
      // SQLite's reads are synchronous, so this lets other requests run between the parts.
      await setImmediate();
      yield readData((db) =>
        db
          .selectFrom("parts")
          .select("data")
          .where("file", "=", file)
          .where("kind", "=", kind)
          .where("position", "=", part),
      );
    }
  }

  return {
    info,
    async *bytes(): AsyncIterable<Buffer> {
      if (file) yield* readParts("bytes", row.byte_parts);
      else yield readData((db) => attachment(db).select("bytes as data"));
    },
    async *passages(): AsyncIterable<Passage[]> {
      if (passages.length) yield passages;
      for await (const data of readParts("passages", row.passage_parts)) {
        yield decodeCase(id, () => JSON.parse(data.toString()));
      }
    },
  };
}

export async function readStoredDocument(database: Database, row: CaseRow, position: number): Promise<Document> {
  const stored = await openAttachment(database, row, position);
  const passages: Passage[] = [];
  for await (const part of stored.passages()) for (const passage of part) passages.push(passage);
  return { ...stored.info, passages };
}

export async function readUpload(database: Database, row: CaseRow, position: number) {
  const stored = await openAttachment(database, row, position);
  const parts: Buffer[] = [];
  for await (const part of stored.bytes()) parts.push(part);
  return { name: stored.info.name, bytes: Buffer.concat(parts) };
}

/** The first `count` of a case's attachments, one after another. */
export async function readStoredDocuments(database: Database, row: CaseRow, count: number): Promise<Document[]> {
  const documents: Document[] = [];
  while (documents.length < count) documents.push(await readStoredDocument(database, row, documents.length));
  return documents;
}
