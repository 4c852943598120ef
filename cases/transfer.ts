import { pipeline } from "node:stream/promises";
import type { Token } from "stream-json/parser.js";
import { z } from "zod";
import { applyCaseEvent } from "../contracts/apply-event.ts";
import type { Case } from "../contracts/case.ts";
import { CaseExport } from "../contracts/case-export.ts";
import { PlenumError } from "../contracts/errors.ts";
import { inertJson } from "../contracts/inert-json.ts";
import { parseWith } from "../contracts/parse-with.ts";
import type { Context } from "./cases.ts";
import { countFiles, record } from "./change-case.ts";
import {
  insertAttachments,
  openAttachment,
  readStoredDocument,
  readUpload,
  type Stage,
  type StagedFile,
  withStaging,
} from "./store/attachments.ts";
import { findRow, insertRow, readSetup } from "./store/case-rows.ts";
import { type Database, damaged } from "./store/database.ts";
import { readCase, readEvents } from "./store/event-log.ts";
import { actionsIn, cutShort, hold } from "./transitions.ts";

/** Reads everything that an export holds except the files. */
function readRecord({ database, caller }: Context, id: string) {
  return database.read(async (db) => {
    const row = await findRow(db, id, caller);
    const current = await readCase(db, row);
    const events = (await readEvents(db, row, 0, row.last_event)).map(({ event }) => event);
    const setup = await readSetup(db, row);
    if (events.length < row.last_event) throw damaged(id);
    const positions = Array.from({ length: countFiles(current) }, (_, position) => position);
    return { row, positions, head: { format: "plenum-case/1" as const, ...current, setup, events } };
  });
}

export async function exportCase(context: Context, id: string): Promise<CaseExport> {
  const { database } = context;
  const { row, positions, head } = await readRecord(context, id);
  const files = [];
  for (const position of positions) {
    const base64 = (await readUpload(database, row, position)).bytes.toString("base64");
    files.push({ document: await readStoredDocument(database, row, position), base64 });
  }
  return { ...head, files };
}

/** A case's files can be longer than the longest string, so each is written as its parts are read. */
export async function exportText(context: Context, id: string): Promise<AsyncIterable<string>> {
  const { database } = context;
  const { row, positions, head } = await readRecord(context, id);
  const unclosed = (object: object) => inertJson(object).slice(0, -1);
  async function* pieces() {
    yield `${unclosed(head)},"files":[`;
    for (const position of positions) {
      const file = await openAttachment(database, row, position);
      yield `${position ? "," : ""}{"document":${unclosed(file.info)},"passages":[`;
      let parts = 0;
      for await (const passages of file.passages()) yield (parts++ ? "," : "") + inertJson(passages).slice(1, -1);
      yield ']},"base64":"';
      for await (const bytes of file.bytes()) yield bytes.toString("base64");
      yield '"}';
    }
    yield "]}\n";
  }
  return pieces();
}

const Time = z.iso.datetime();

const Importable = CaseExport.omit({ turns: true, files: true }).extend({
  id: z.guid(),
  createdAt: Time,
  updatedAt: Time,
  files: z.array(z.unknown()),
});

export const importCase = (database: Database, exported: unknown): Promise<Case> =>
  withStaging(database, (stage) => storeExport(database, exported, stage, []));

/** Stages each file as soon as it has been parsed, and takes it out of what is being assembled. */
export async function importText(database: Database, text: AsyncIterable<string>): Promise<Case> {
  const [{ parser }, { Assembler }] = await Promise.all([
    import("stream-json/parser.js"),
    import("stream-json/assembler.js"),
  ]);
  return withStaging(database, async (stage) => {
    const assembler = new Assembler();
    const staged: StagedFile[] = [];
    const tokens = parser.asStream({ streamValues: false, maxPackedLength: Infinity, maxDepth: Infinity });
    await pipeline(text, tokens, async (parsed: AsyncIterable<Token>) => {
      for await (const token of parsed) {
        const { depth, current } = assembler.consume(token);
        const endsFile = token.name === "endObject" && depth === 2 && assembler.path[0] === "files";
        if (endsFile && Array.isArray(current)) staged.push(await stageFile(current.pop(), stage));
      }
    }).catch((error) => {
      if (error instanceof PlenumError) throw error;
      const message = "It is not whole JSON. Export the case again, with --format json.";
      throw new PlenumError("bad_request", message, { cause: error });
    });
    return storeExport(database, assembler.current, stage, staged);
  });
}

function stageFile(file: unknown, stage: Stage): Promise<StagedFile> {
  const { document, base64 } = parseWith(CaseExport.shape.files.element, file, "bad_request", "A file in the export");
  return stage(document, Buffer.from(base64, "base64"));
}

/** `staged` holds the files that were already taken out of `exported`. */
async function storeExport(database: Database, exported: unknown, stage: Stage, staged: StagedFile[]): Promise<Case> {
  // The format is checked first, since JSON of any other kind would get an error for every key.
  parseWith(CaseExport.pick({ format: true }), exported, "bad_request", "This is not an exported case");
  const { format: _, setup, events, files, ...info } = parseWith(Importable, exported, "bad_request", "The export");
  for (const file of files) staged.push(await stageFile(file, stage));
  const blank: Case = { ...info, turns: [] };
  const current = events.reduce(applyCaseEvent, blank);
  const latest = current.turns.at(-1);
  const isWhole =
    latest && (latest.finishedAt || current.status === "running") && countFiles(current) === staged.length;
  if (!isWhole) {
    throw new PlenumError("bad_request", `The export of case ${info.id} lacks events or files. Export it again.`);
  }
  const unfinished = actionsIn(current).flatMap(({ id, running }) => (running ? [cutShort(id)] : []));
  const stored = await database.write(async (db) => {
    const row = await insertRow(db, info, setup, null);
    await insertAttachments(db, row.key, 0, staged);
    return record(db, row, blank, [...events, ...unfinished, ...(current.status === "running" ? hold(current) : [])]);
  });
  return stored.case;
}
