import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { folderOnDisk } from "../cases/batch/find-files.ts";
import { readBatch } from "../cases/batch/read-batch.ts";
import { resultSheet, resultsOf } from "../cases/batch/result-sheet.ts";
import { type BatchRun, MAX_UNREACHED, runRows, surveyRows } from "../cases/batch/run-batch.ts";
import type { Cases } from "../cases/cases.ts";
import { LOCAL } from "../cases/store/access.ts";
import type { BatchRow, Column } from "../contracts/batch.ts";
import { PlenumError } from "../contracts/errors.ts";
import type { Language } from "../contracts/language.ts";
import { enforceLimit, LIMITS } from "../contracts/limits.ts";
import { readUpload } from "../documents/read-text-file.ts";
import { configureModels } from "../model/configure-models.ts";
import { plain } from "../model/plain.ts";
import { findTeam } from "../team-files/find-team.ts";
import { BATCH_WORDS } from "./batch-words.ts";
import { prepareModels } from "./prepare-models.ts";
import { rethrowIn } from "./report-error.ts";
import { consoleUrl, openSheetFile } from "./sheet-file.ts";
import { showColumns, showEnd, showRows, showSurvey } from "./show-batch.ts";
import { INTERRUPTED, print, printProgress } from "./terminal.ts";
import { withCases } from "./with-cases.ts";

interface BatchOptions {
  team: string;
  out: string;
  column?: Column[];
  worksheet?: string;
  files?: string;
  encoding?: string;
  language?: Language;
  concurrency: string;
  dryRun?: boolean;
}

export const batch = (path: string, options: BatchOptions): Promise<void> =>
  runSheet(path, options).catch((error) => rethrowIn(options.language, error));

async function runSheet(path: string, options: BatchOptions): Promise<void> {
  const { encoding, language, dryRun } = options;
  // With no --language, the result sheet has the API's names, but the terminal still needs words.
  const spoken = language ?? "en";
  const concurrency = readConcurrency(options.concurrency);
  const link = consoleUrl();
  const sheet = { ...(await readUpload(path, "bad_request")), encoding };
  const root = resolve(options.files ?? dirname(path));
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory()) {
    throw new PlenumError(
      "bad_request",
      `--files: there is no folder "${options.files}". Give the folder that the rows' paths start from.`,
    );
  }
  const team = await findTeam(options.team);
  const read = await readBatch(sheet, {
    team,
    folder: folderOnDisk(root),
    columns: options.column,
    worksheet: options.worksheet,
    language,
    namesOptions: true,
  });
  if (read.error) throw new PlenumError("bad_request", read.error.message);
  const inputs = [path, ...read.rows.flatMap(({ files }) => files.map((file) => join(root, file.path)))];
  const output = await openSheetFile(options.out, inputs);
  const models = await (dryRun ? configureModels() : prepareModels());
  printProgress(showColumns(sheet.name, read, models()?.name, { team, language: spoken }));

  async function runAll(cases: Cases, signal: AbortSignal): Promise<void> {
    const run: BatchRun = {
      cases,
      caller: LOCAL,
      team: { name: team.name, nameOrPath: options.team },
      hasModel: models() !== null,
      encoding,
      concurrency,
      language,
      isDry: dryRun,
      signal,
      readFiles: (row) => readFiles(root, row),
    };
    const { all, due } = await surveyRows(run, read.rows);
    printProgress(showSurvey(all, due, spoken));
    if (dryRun) {
      if (all.some(({ outcome }) => outcome.error)) process.exitCode = 1;
      return;
    }
    const { gaveUp } = await showRows(due.length, spoken, (onEnded) => runRows(run, due, onEnded));
    await cases.drain(0);
    if (gaveUp) printProgress(BATCH_WORDS.gaveUp(spoken, MAX_UNREACHED));
    const outcomes = all.map(({ outcome }) => outcome);
    const results = await resultsOf(
      cases,
      { team: team.name, rows: read.rows, outcomes },
      { consoleUrl: link, language },
    );
    if (results.some(({ line, status }) => line.problem || status === "not_started")) process.exitCode = 1;
    print(showEnd(results, spoken));
    await output.write(resultSheet(read, results, language));
    print(plain(BATCH_WORDS.written(spoken, options.out)));
  }

  await withCases((cases) => untilInterrupted((signal) => runAll(cases, signal)), models);
}

/** The first Ctrl-C aborts the signal, so that `run` can finish cleanly. A second one ends the process. */
async function untilInterrupted(run: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const stop = new AbortController();
  const interrupt = () => stop.abort();
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  try {
    await run(stop.signal);
  } catch (error) {
    if (error !== stop.signal.reason) throw error;
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
  if (stop.signal.aborted) process.exitCode = INTERRUPTED;
}

async function readFiles(root: string, { files }: BatchRow) {
  const uploads = [];
  let size = 0;
  for (const { name, path } of files) {
    const { bytes } = await readUpload(join(root, path), "bad_request");
    size += bytes.length;
    enforceLimit("MAX_UPLOAD_BYTES", size, "The sum of the row's files");
    uploads.push({ name, bytes });
  }
  return uploads;
}

function readConcurrency(given: string): number {
  if (/^[1-9]\d*$/.test(given) && Number(given) <= LIMITS.MAX_RUNNING_CASES) return Number(given);
  const valid = `a whole number from 1 to ${LIMITS.MAX_RUNNING_CASES}`;
  throw new PlenumError("bad_request", `--concurrency: "${given}" is not valid. Give ${valid}.`);
}
