// The batch of this tab. It is kept outside its page, so that rows go on being sent while the person reads a case.

import { useSyncExternalStore } from "react";
import type { BatchRow, OpenedRow } from "../../contracts/batch.ts";
import { hasCode, pause, readApi, toForm } from "../api/call-api.ts";
import { noticeRefusedToken, refreshCaseList } from "../api/queries.ts";
import { language } from "../i18n/translate.ts";
import { filesBeside, type Upload } from "./sheet.ts";

const RESEND_MS = 2000;

/** What became of a row that was sent. */
export type Sent = { opened: OpenedRow; error?: undefined } | { opened?: undefined; error: unknown };

export interface Run {
  upload: Upload;
  rows: BatchRow[];
  /** What became of each row that was sent, by the row's number. */
  sent: ReadonlyMap<number, Sent>;
  startedAt: number;
  sending: boolean;
  /** Why the next row has to wait. */
  delay?: unknown;
}

export interface BatchState extends Pick<Upload, "files" | "encoding" | "worksheet" | "columns"> {
  team?: string;
  /** The name of one of `files`. */
  sheet?: string;
  /** This number changes whenever `files` does. It stands in for them in a query key, which cannot hold files. */
  revision: number;
  run?: Run;
}

let state: BatchState = { files: [], encoding: "", revision: 0 };
let sender = new AbortController();
const listeners = new Set<() => void>();

export function changeBatch(change: Partial<BatchState>): void {
  // The worksheet and the columns are reset when the sheet, the team or the encoding changes.
  const isAnother = ["files", "sheet", "team", "encoding"].some((name) => name in change);
  state = {
    ...state,
    ...(isAnother && { worksheet: undefined, columns: undefined }),
    ...change,
    revision: state.revision + Number("files" in change),
  };
  for (const listener of listeners) listener();
}

function onChange(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const useBatch = () => useSyncExternalStore(onChange, () => state);
export const useIsSending = () => useSyncExternalStore(onChange, () => state.run?.sending ?? false);

addEventListener("beforeunload", (event) => state.run?.sending && event.preventDefault());

const changeRun = (change: Partial<Run>) => state.run && changeBatch({ run: { ...state.run, ...change } });

export function stopSending(): void {
  sender.abort();
  changeRun({ sending: false, delay: undefined });
}

export function dropBatch(): void {
  stopSending();
  changeBatch({ files: [], encoding: "", sheet: undefined, run: undefined });
}

/** Sends, in order, the rows that are not `sent`. The server gives a row that it knows the same case, and retries what failed in it. */
export async function startBatch(upload: Upload, rows: BatchRow[], sent = new Map<number, Sent>()): Promise<void> {
  sender.abort();
  sender = new AbortController();
  const { signal } = sender;
  const { team, encoding, sheet } = upload;
  const beside = filesBeside(upload);

  // The sheet is copied into memory. Saving the results needs it again, and by then the person may have edited the
  // file.
  const file = await sheet.file.arrayBuffer().then(
    (bytes) => new File([bytes], sheet.file.name),
    () => sheet.file,
  );
  changeBatch({
    run: {
      upload: { ...upload, sheet: { ...sheet, file } },
      rows,
      sent: new Map(sent),
      startedAt: Date.now(),
      sending: true,
    },
  });

  async function open(row: BatchRow): Promise<OpenedRow> {
    const files = row.files.map(({ path, name }) => ({ name, file: beside.get(path) as File }));
    const body = await toForm({ team, row, language: language() }, { files, encoding });
    return readApi(["batch", "rows"], { method: "POST", body, signal });
  }

  for (const row of rows) {
    while (!row.error && !sent.has(row.row)) {
      const outcome: Sent = await open(row).then(
        (opened) => ({ opened }),
        (error: unknown) => ({ error }),
      );
      if (signal.aborted) return;
      if (hasCode(outcome.error, "unauthorized")) {
        noticeRefusedToken(outcome.error);
        return stopSending();
      }
      const mustWait = hasCode(outcome.error, "busy") || hasCode(outcome.error, "unreachable");
      if (!mustWait) sent.set(row.row, outcome);
      changeRun({ sent: new Map(sent), delay: mustWait ? outcome.error : undefined });
      if (mustWait) await pause(RESEND_MS);
    }
  }
  changeRun({ sending: false });
  void refreshCaseList();
}
