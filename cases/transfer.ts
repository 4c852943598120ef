import { z } from "zod";
import { applyCaseEvent } from "../contracts/apply-event.ts";
import type { Case } from "../contracts/case.ts";
import { CaseExport } from "../contracts/case-export.ts";
import { PlenumError } from "../contracts/errors.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { Name } from "../contracts/team.ts";
import { hold } from "./actions.ts";
import { record } from "./change-case.ts";
import { insertAttachments, readDocuments, readUpload } from "./store/attachments.ts";
import { findRow, insertRow, readSetup } from "./store/case-rows.ts";
import type { Database } from "./store/database.ts";
import { readCase, readEvents } from "./store/event-log.ts";

export function exportCase(database: Database, id: string): Promise<CaseExport> {
  return database.read(async (db) => {
    const row = await findRow(db, id);
    const current = await readCase(db, row);
    const events = (await readEvents(db, row.key, 0, row.last_event)).map(({ event }) => event);
    const documents = (await readDocuments(db, row.key)).slice(0, countFiles(current));
    const files = [];
    for (const [position, document] of documents.entries()) {
      const { bytes } = await readUpload(db, row, position);
      files.push({ document, base64: Buffer.from(bytes).toString("base64") });
    }
    return { format: "plenum-case/1", ...current, setup: await readSetup(db, row), events, files };
  });
}

const Time = z.iso.datetime();

/** The team is only ever a name: a path would let a file choose the code that its next turn runs. */
const Importable = CaseExport.omit({ turns: true }).extend({
  id: z.guid(),
  team: Name,
  createdAt: Time,
  updatedAt: Time,
});

export async function importCase(database: Database, exported: unknown): Promise<Case> {
  // Anything else would fail on every key.
  parseWith(CaseExport.pick({ format: true }), exported, "bad_request", "This is not an exported case");
  const { format: _, setup, events, files, ...info } = parseWith(Importable, exported, "bad_request", "The export");
  const blank: Case = { ...info, turns: [] };
  const current = events.reduce(applyCaseEvent, blank);
  const latest = current.turns.at(-1);
  const isWhole = latest && (latest.finishedAt || current.status === "running") && countFiles(current) === files.length;
  if (!isWhole) {
    throw new PlenumError("bad_request", `The export of case ${info.id} lacks events or files. Export it again.`);
  }
  const attachments = files.map(({ document, base64 }) => ({ document, bytes: Buffer.from(base64, "base64") }));
  const stored = await database.write(async (db) => {
    const row = await insertRow(db, info, setup, null);
    await insertAttachments(db, row.key, 0, attachments);
    return record(db, row, blank, current.status === "running" ? [...events, ...hold(current)] : events);
  });
  return stored.case;
}

const countFiles = ({ turns }: Case) => turns.flatMap(({ attachments }) => attachments).length;
