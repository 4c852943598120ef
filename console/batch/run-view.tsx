import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { Download, FolderOpen } from "lucide-react";
import type { RowOutcome, SheetFormat } from "../../contracts/batch.ts";
import type { CaseStatus } from "../../contracts/case.ts";
import type { CasePage } from "../../contracts/case-requests.ts";
import type { ChosenFile } from "../api/attachments.ts";
import { download, hasCode, readApi } from "../api/call-api.ts";
import { FileButton } from "../ask/files.tsx";
import { language, t } from "../i18n/translate.ts";
import { explain } from "../ui/explain.ts";
import { ExportButton } from "../ui/export-button.tsx";
import { dotted, roughTime } from "../ui/format.ts";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { useTeamTitle } from "../ui/words.ts";
import { changeBatch, dropBatch, startBatch, stopSending, useBatch } from "./batch-store.ts";
import { type RowState, RowTable } from "./row-table.tsx";
import type { Run, Sent } from "./run.ts";
import { filesBeside, merged, resultsName, sheetForm } from "./sheet.ts";

const REFRESH_MS = 2000;
const PAGE_SIZE = "1000";

/**
 * Pages through the team's cases, newest first, until it has seen every case of the run. A case that is gone gets no
 * status.
 */
async function readStatuses({ upload, sent }: Run, signal: AbortSignal) {
  const opened = [...sent.values()].flatMap(({ opened }) => opened?.case ?? []);
  const [oldest = ""] = opened.map(({ createdAt }) => createdAt).sort();
  const statuses = new Map<string, CaseStatus | undefined>(opened.map(({ id }) => [id, undefined]));
  for (let cursor: string | null = "", left = statuses.size; cursor !== null && left > 0; ) {
    const query: Record<string, string> = { team: upload.team, limit: PAGE_SIZE, cursor };
    const page = await readApi<CasePage>(["cases"], { query, signal });
    const own = page.cases.filter(({ id }) => statuses.has(id));
    for (const { id, status } of own) statuses.set(id, status);
    left -= own.length;
    cursor = page.cases.some(({ createdAt }) => createdAt >= oldest) ? page.next : null;
  }
  return statuses;
}

function statesOf({ rows, sent }: Run, statuses?: Map<string, CaseStatus | undefined>): RowState[] {
  return rows.map((row) => {
    const { opened, error = row.error?.message } = sent.get(row.row) ?? {};
    if (!opened) return { row, error };
    const { id } = opened.case;
    const status = statuses?.has(id) ? statuses.get(id) : opened.case.status;
    if (!status) return { row, error: t("Its case has been deleted, or assigned to someone else.") };
    return { row, case: { id, status, isOld: opened.outcome === "kept" } };
  });
}

const isUnsent = (state: RowState) => !state.error && !state.case;
const isRunning = (state: RowState) => state.case?.status === "running";

export function RunView({ run }: { run: Run }) {
  const { upload, sending, delay, startedAt } = run;
  // After a reload there are no chosen files to go back to.
  const canGoBack = useBatch().files.length > 0;
  const polled = useQuery({
    queryKey: ["statuses", startedAt, sending],
    queryFn: ({ signal }) => readStatuses(run, signal),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (sending || statesOf(run, state.data).some(isRunning)) && REFRESH_MS,
  });
  const states = statesOf(run, polled.data);
  const saving = useMutation({
    async mutationFn(format: SheetFormat) {
      const outcomes = states.map(
        ({ row: { row }, error, case: opened }): RowOutcome =>
          opened ? { row, case: opened.id } : { row, error: explain(error) ?? t("It was not sent.") },
      );
      const call = { query: { format, language: language() }, body: await sheetForm(upload, { outcomes }) };
      await download(`${resultsName(upload)}.${format}`, ["batch", "results"], { method: "POST", ...call });
    },
  });

  /** `again` holds files that the person has chosen again, in place of those that a reload lost. */
  function sendRest(again: ChosenFile[] = []) {
    const kept = states.flatMap(({ row: { row }, case: now }): [number, Sent][] => {
      const opened = run.sent.get(row)?.opened;
      if (!opened || !now || now.status === "failed") return [];
      return [[row, { opened: { case: { ...opened.case, status: now.status }, outcome: "kept" } }]];
    });
    void startBatch({ ...upload, files: merged(upload.files, again) }, run.rows, new Map(kept));
  }

  const [unsent, running] = [states.filter(isUnsent).length, states.filter(isRunning).length];
  const ended = states.flatMap((state) => (state.case && !isRunning(state) ? state.case : []));
  const failed = ended.filter(({ status }) => status === "failed").length;
  const whole = unsent + running + ended.length;
  // Cases from an earlier run are left out of the estimate, since they took no time in this one.
  const worked = ended.filter(({ isOld }) => !isOld).length;
  const left = running + (sending ? unsent : 0);
  const milliseconds = worked > 0 && left > 0 && ((Date.now() - startedAt) / worked) * left;
  const toSend = states.filter(({ row, case: opened }) => !row.error && (!opened || opened.status === "failed"));
  const beside = filesBeside(upload);
  const lacksFiles = toSend.some(({ row }) => row.files.some(({ path }) => !(beside.get(path) instanceof File)));
  const delayed = hasCode(delay, "busy")
    ? t("The queue is full. The next row is sent as soon as there is room.")
    : t("Plenum is not answering. The next row is sent as soon as it does.");

  return (
    <>
      <section className="card" aria-label={t("Progress")}>
        <div className="card-head">
          <h2>{upload.sheet.name}</h2>
          <span className="hint">{useTeamTitle()(upload.team)}</span>
        </div>
        <progress className="wide" aria-label={t("Progress")} max={whole || 1} value={ended.length} />
        <p role="status">
          <strong>{t("{{part, number}} of {{whole, number}} finished", { part: ended.length, whole })}</strong>{" "}
          <span className="muted">
            {dotted(
              failed > 0 && t("{{failed, number}} failed", { failed }),
              running > 0 && t("{{running, number}} in progress", { running }),
              unsent > 0 && t("{{unsent, number}} not sent yet", { unsent }),
              milliseconds !== false && t("About {{time}} left", { time: roughTime(milliseconds) }),
            )}
          </span>
        </p>
        {left > 0 && (
          <p className="hint">
            {sending
              ? t("Keep this tab open until every row is sent. You can go to other pages meanwhile.")
              : t(
                  "The cases keep running on the server if you close this tab. In that case, send the same sheet again to get the results.",
                )}
          </p>
        )}
        {lacksFiles && !sending && (
          <Notice tone="warn">
            <p>
              {t("The page was reloaded, so the browser has lost the rows' files. Choose the same folder to go on.")}
            </p>
          </Notice>
        )}
        {delay !== undefined && (
          <Notice tone="warn">
            <p>{delayed}</p>
          </Notice>
        )}
        <ErrorNotice error={explain(saving.error ?? polled.error)} />
        <div className="row">
          <ExportButton
            heading={t("Save the results")}
            className={left > 0 ? "button" : "button primary"}
            disabled={saving.isPending}
            onChoose={saving.mutate}
          >
            <Download /> {t("Save the results")}
          </ExportButton>
          {sending ? (
            <button type="button" className="button" onClick={stopSending}>
              {t("Stop sending")}
            </button>
          ) : (
            <>
              {lacksFiles && (
                <FileButton className="button" folder onFiles={sendRest}>
                  <FolderOpen /> {t("Choose a folder")}
                </FileButton>
              )}
              {toSend.length > 0 && !lacksFiles && (
                <button type="button" className="button" onClick={() => sendRest()}>
                  {unsent > 0 ? t("Send the rest") : t("Retry what failed")}
                </button>
              )}
              {canGoBack && (
                <button type="button" className="button quiet push" onClick={() => changeBatch({ run: undefined })}>
                  {t("Back to the sheet")}
                </button>
              )}
              <button type="button" className={canGoBack ? "button quiet" : "button quiet push"} onClick={dropBatch}>
                {t("Start another batch")}
              </button>
            </>
          )}
        </div>
      </section>
      <section className="card form" aria-label={t("Rows")}>
        <RowTable rows={states} />
      </section>
    </>
  );
}
