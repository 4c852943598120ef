// A batch that has been started, and how it survives a reload. It is saved in sessionStorage, so that, like the
// token and the drafts, it goes when the tab is closed.
import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import type { BatchRow, OpenedRow } from "../../contracts/batch.ts";
import type { ChosenFile } from "../api/attachments.ts";
import { explain } from "../ui/explain.ts";
import type { Upload } from "./sheet.ts";

const RUN_KEY = "plenum-batch";

/** What became of a row that was sent. */
export type Sent = { opened: OpenedRow; error?: undefined } | { opened?: undefined; error: unknown };

export interface Run {
  upload: Upload;
  /** The sheet's content, which has to be at hand while the page unloads. It is missing if the file could not be read. */
  sheetBytes?: Uint8Array;
  rows: BatchRow[];
  /** What became of each row that was sent, by the row's number. */
  sent: ReadonlyMap<number, Sent>;
  startedAt: number;
  sending: boolean;
  /** Why the next row has to wait. */
  delay?: unknown;
}

/** In JSON, the rows' files keep only their names, so `isLost` is true of them after a reload. */
interface SavedRun extends Pick<Run, "upload" | "rows" | "startedAt"> {
  sheet: string;
  sent: [number, Sent][];
}

/** Saves a run in place of any earlier one. A run that does not fit in the browser's storage is not saved. */
export function saveRun(run: Run | undefined): void {
  sessionStorage.removeItem(RUN_KEY);
  if (!run?.sheetBytes) return;
  const { upload, rows, startedAt } = run;
  const sent = [...run.sent].map(([row, { opened, error }]): [number, Sent] => [
    row,
    opened ? { opened } : { error: explain(error) },
  ]);
  const saved: SavedRun = { upload, rows, startedAt, sent, sheet: toBase64(run.sheetBytes) };
  try {
    sessionStorage.setItem(RUN_KEY, JSON.stringify(saved));
  } catch {
    // The cases are safe on the server, and sending the sheet again finds them.
  }
}

/** Returns the run from before a reload, if there was one. It is no longer sending. */
export function takeSavedRun(): Run | undefined {
  const saved: SavedRun | null = JSON.parse(sessionStorage.getItem(RUN_KEY) ?? "null");
  sessionStorage.removeItem(RUN_KEY);
  if (!saved) return undefined;
  const { upload, rows, startedAt } = saved;
  const sheetBytes = new Uint8Array(fromBase64(saved.sheet));
  const sheet: ChosenFile = { name: upload.sheet.name, file: new File([sheetBytes], upload.sheet.name) };
  return { upload: { ...upload, sheet }, sheetBytes, rows, sent: new Map(saved.sent), startedAt, sending: false };
}
