// The batch of this tab. It is kept outside its page, so that rows go on being sent while the person reads a case.

import { useSyncExternalStore } from "react";
import type { BatchRow, OpenedRow } from "../../contracts/batch.ts";
import { toForm } from "../api/attachments.ts";
import { hasCode, pause, readApi } from "../api/call-api.ts";
import { noticeRefusedToken, refreshCaseList } from "../api/queries.ts";
import { language } from "../i18n/translate.ts";
import { createStore } from "../ui/create-store.ts";
import { type Run, type Sent, saveRun, takeSavedRun } from "./run.ts";
import { filesBeside, type Upload } from "./sheet.ts";

const RESEND_MS = 2000;

interface BatchState extends Pick<Upload, "files" | "encoding" | "worksheet" | "columns"> {
  team?: string;
  /** The name of one of `files`. */
  sheet?: string;
  /** This number changes whenever `files` does. It stands in for them in a query key, which cannot hold files. */
  revision: number;
  run?: Run;
}

const saved = takeSavedRun();
const store = createStore<BatchState>({
  files: [],
  encoding: "",
  revision: 0,
  ...(saved && { team: saved.upload.team, run: saved }),
});
let sender = new AbortController();

export function changeBatch(change: Partial<BatchState>): void {
  // The worksheet and the columns are reset when the sheet, the team or the encoding changes.
  const isAnother = ["files", "sheet", "team", "encoding"].some((name) => name in change);
  store.change({
    ...(isAnother && { worksheet: undefined, columns: undefined }),
    ...change,
    revision: store.read().revision + Number("files" in change),
  });
}

const isSending = () => store.read().run?.sending ?? false;

export const useBatch = () => useSyncExternalStore(store.subscribe, store.read);
export const useIsSending = () => useSyncExternalStore(store.subscribe, isSending);

addEventListener("beforeunload", (event) => isSending() && event.preventDefault());

// A browser may discard a hidden tab without `pagehide`, so the run is also saved when the tab is hidden.
addEventListener("pagehide", () => saveRun(store.read().run));
document.addEventListener("visibilitychange", () => saveRun(document.hidden ? store.read().run : undefined));

function changeRun(change: Partial<Run>): void {
  const { run } = store.read();
  if (run) changeBatch({ run: { ...run, ...change } });
}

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
  const bytes = await sheet.file.arrayBuffer().catch(() => undefined);
  const file = bytes ? new File([bytes], sheet.file.name) : sheet.file;
  changeBatch({
    run: {
      upload: { ...upload, sheet: { ...sheet, file } },
      sheetBytes: bytes && new Uint8Array(bytes),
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
