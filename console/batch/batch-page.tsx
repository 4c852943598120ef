import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FileSpreadsheet, FolderOpen } from "lucide-react";
import type { TeamView } from "../../contracts/api.ts";
import type { Column } from "../../contracts/batch.ts";
import { fileTypeOf } from "../../contracts/file-types.ts";
import type { ChosenFile } from "../api/attachments.ts";
import { hasCode } from "../api/call-api.ts";
import { factLabel } from "../ask/fact-fields.tsx";
import { droppedFiles, EncodingChoice, FileButton } from "../ask/files.tsx";
import { TEAM_KEY } from "../ask/home-page.tsx";
import { language, t } from "../i18n/translate.ts";
import { Labelled } from "../ui/fields.tsx";
import { ErrorNotice, Notice } from "../ui/notice.tsx";
import { Pending, useTitle } from "../ui/page.tsx";
import { TeamOptions } from "../ui/team-options.tsx";
import { useTeams, wordsFor } from "../ui/words.ts";
import { changeBatch, dropBatch, startBatch, useBatch } from "./batch-store.ts";
import { RowTable } from "./row-table.tsx";
import { RunView } from "./run-view.tsx";
import { filesBeside, readSheet, rememberColumns, sheetsAmong, type Upload, withChosen } from "./sheet.ts";

export function BatchPage() {
  useTitle(t("Batch"));
  const { run } = useBatch();
  return (
    <div className="page editor">
      <header>
        <h1>{t("Batch")}</h1>
        <p className="muted">
          {t(
            "Each row of a sheet becomes a case. A row that was sent before keeps its case, so you can send a sheet again.",
          )}
        </p>
      </header>
      {run ? <RunView run={run} /> : <Preparation />}
    </div>
  );
}

function Preparation() {
  const { files, encoding, worksheet, columns, revision, ...chosen } = useBatch();
  const teams = useTeams();
  const teamName = chosen.team ?? localStorage.getItem(TEAM_KEY);
  const team = teams?.find(({ name }) => name === teamName);
  const sheets = sheetsAmong(files);
  const sheet = sheets.find(({ name }) => name === chosen.sheet) ?? sheets[0];
  const add = (more: ChosenFile[]) => changeBatch({ files: withChosen(files, more) });

  return (
    <>
      <section
        className="card form"
        aria-label={t("Sheet and files")}
        onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
        onDrop={(event) => {
          event.preventDefault();
          void droppedFiles(event.dataTransfer).then(add);
        }}
      >
        <div className="pair">
          <Labelled label={t("Team")}>
            <select value={team?.name ?? ""} onChange={(event) => changeBatch({ team: event.target.value })}>
              {!team && <option value="">{t("Choose a team")}</option>}
              <TeamOptions />
            </select>
          </Labelled>
          {sheet && (
            <Labelled
              label={t("Sheet")}
              hint={t("{{count, number}} other files are in its folder", { count: filesBeside({ sheet, files }).size })}
            >
              <select value={sheet.name} onChange={(event) => changeBatch({ sheet: event.target.value })}>
                {sheets.map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </select>
            </Labelled>
          )}
        </div>
        <div className="drop" data-filled={files.length > 0}>
          {files.length === 0 && (
            <p className="muted">
              {t(
                "Drop the folder that holds the sheet (XLSX or CSV) and each row's files, or the sheet alone. Nothing is started until you have seen its rows.",
              )}
            </p>
          )}
          <div className="row">
            <FileButton className="button" folder onFiles={add}>
              <FolderOpen /> {t("Choose a folder")}
            </FileButton>
            <FileButton className="button" onFiles={add}>
              <FileSpreadsheet /> {t("Choose a sheet")}
            </FileButton>
            {files.length > 0 && (
              <>
                <button type="button" className="button quiet" onClick={dropBatch}>
                  {t("Remove the files")}
                </button>
                <EncodingChoice value={encoding} onChange={(event) => changeBatch({ encoding: event.target.value })} />
              </>
            )}
          </div>
        </div>
        <ErrorNotice
          error={files.length > 0 && !sheet ? t("None of these files is an XLSX or CSV sheet.") : undefined}
        />
      </section>
      {team && sheet && (
        <Preview
          key={[team.name, sheet.name, encoding].join()}
          team={team}
          revision={revision}
          upload={{ team: team.name, sheet, files, encoding, worksheet, columns }}
        />
      )}
    </>
  );
}

/** Shows the sheet as the server reads it. Nothing is stored yet. */
function Preview({ team, upload, revision }: { team: TeamView; upload: Upload; revision: number }) {
  const query = useQuery({
    queryKey: [
      "batch",
      language(),
      revision,
      team.name,
      upload.sheet.name,
      upload.encoding,
      upload.worksheet,
      upload.columns,
    ],
    queryFn: ({ signal }) => readSheet(upload, signal),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: 0,
  });
  if (!query.data) {
    return (
      <>
        <Pending query={query} />
        {hasCode(query.error, "unreadable_document") &&
          !upload.encoding &&
          fileTypeOf(upload.sheet.name) !== ".xlsx" && (
            <p className="muted">{t("If Excel saved this file as CSV, choose its language under “Text encoding”.")}</p>
          )}
        {upload.worksheet && query.error && (
          <button
            type="button"
            className="link start"
            onClick={() => changeBatch({ worksheet: undefined, columns: undefined })}
          >
            {t("Go back")}
          </button>
        )}
      </>
    );
  }
  const { rows, uses, worksheets, unreadParts, error } = query.data;
  const columns = (query.isPlaceholderData && upload.columns) || query.data.columns;
  const good = rows.filter((row) => !row.error).length;
  function choose(chosen: Column[]) {
    rememberColumns(team.name, chosen);
    changeBatch({ columns: chosen });
  }
  const own: Record<string, string> = {
    request: t("Request"),
    title: t("Title"),
    files: t("Files or folder"),
    assignee: t("Assignee"),
  };

  return (
    <>
      <section className="card form" aria-label={t("Columns")}>
        <div className="card-head">
          <h2>{t("Columns")}</h2>
          <span className="hint">{t("Say what each column holds. Several can make up the request.")}</span>
        </div>
        {worksheets.length > 1 && (
          <Labelled label={t("Worksheet")}>
            <select
              className="fitted start"
              value={upload.worksheet ?? ""}
              onChange={(event) => changeBatch({ worksheet: event.target.value || undefined, columns: undefined })}
            >
              <option value="">{t("The worksheet that holds the requests")}</option>
              {worksheets.map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </select>
          </Labelled>
        )}
        <div className="fact-fields">
          {columns.map(({ heading, use }, position) => (
            <Labelled key={position} label={heading || t("Column {{number}}", { number: position + 1 })}>
              <select
                value={use ?? ""}
                onChange={(event) => choose(columns.with(position, { heading, use: event.target.value || null }))}
              >
                <option value="">{t("Only copy to the results")}</option>
                {uses.map((name) => (
                  <option key={name} value={name}>
                    {own[name] ?? factLabel(wordsFor(team), team.facts, name)}
                  </option>
                ))}
              </select>
            </Labelled>
          ))}
        </div>
        {error && (
          <Notice tone="warn" role="status">
            <p>
              {columns.some(({ use }) => use === "request")
                ? error.message
                : t("Choose the column that holds the request.")}
            </p>
          </Notice>
        )}
      </section>
      {unreadParts.length > 0 && (
        <Notice tone="warn">
          <p>{t("Not read: {{parts}}.", { parts: unreadParts.join("; ") })}</p>
        </Notice>
      )}
      {!error && (
        <section className="card form" aria-label={t("Rows")}>
          <div className="card-head">
            <h2>{t("{{count, number}} rows", { count: rows.length })}</h2>
            <button
              type="button"
              className="button primary push"
              disabled={good === 0 || query.isPlaceholderData}
              onClick={() => startBatch({ ...upload, columns }, rows)}
            >
              {t("Start {{count, number}} cases", { count: good })}
            </button>
          </div>
          <RowTable rows={rows.map((row) => ({ row, error: row.error?.message }))} />
        </section>
      )}
    </>
  );
}
