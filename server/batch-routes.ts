import type { Request, Response } from "express";
import { folderOfPaths } from "../cases/batch/find-files.ts";
import { openRow } from "../cases/batch/open-row.ts";
import { wordedForRow } from "../cases/batch/refusal.ts";
import { resultSheet, resultsOf } from "../cases/batch/result-sheet.ts";
import { checkAssignees } from "../cases/batch/run-batch.ts";
import { listSheet } from "../cases/case-sheet.ts";
import type { Sheet } from "../cases/write-sheet.ts";
import {
  Batch,
  OpenedRow,
  ResultsForm,
  RowForm,
  SheetForm,
  type SheetFormat,
  SheetOptions,
  SheetQuery,
} from "../contracts/batch.ts";
import type { Upload } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { FILE_TYPES } from "../contracts/file-types.ts";
import type { Models } from "../model/model.ts";
import { type Route, route } from "./route.ts";
import type { ServedTeams } from "./served-teams.ts";

const SHEET_MEDIA = [FILE_TYPES[".xlsx"][0], FILE_TYPES[".csv"][0]];

export function batchRoutes(teams: ServedTeams, models: Models, publicUrl: string | undefined): Route[] {
  const consoleUrlOf = (request: Request, base: string) => publicUrl ?? `${request.protocol}://${request.host}${base}`;

  async function readSheet({ team, encoding, paths = [], ...options }: SheetForm, [sheet, more]: Upload[]) {
    if (!sheet || more)
      throw new PlenumError("bad_request", 'Send the sheet, and no other file, in the field "files".');
    const { readBatch } = await import("../cases/batch/read-batch.ts");
    return readBatch(
      { ...sheet, encoding },
      { team: await teams.find(team), folder: folderOfPaths(paths), ...options },
    );
  }

  return [
    route({
      method: "post",
      path: "/api/batch",
      summary:
        "Read a CSV or XLSX sheet into rows, each with the files that it names or with its error. Stores nothing.",
      body: SheetForm,
      uploads: "required",
      reply: Batch,
      async handle({ body, files, cases }) {
        const batch = await readSheet(body, files);
        return { ...batch, rows: await checkAssignees(cases, batch.rows, body.language) };
      },
    }),
    route({
      method: "post",
      path: "/api/batch/rows",
      summary: "Give one row its case. A row that was sent before keeps its case, and what failed in it runs again.",
      body: RowForm,
      uploads: "required",
      reply: OpenedRow,
      async handle({ body: { team, encoding, language, row }, files, cases, caller, reading: { signal } }) {
        if (row.error) throw new PlenumError("bad_request", row.error.message);
        if (files.length !== row.files.length) {
          throw new PlenumError(
            "bad_request",
            `Row ${row.row} names ${row.files.length} files, and ${files.length} were sent.`,
          );
        }
        const named = files.map(({ bytes }, at) => ({ name: row.files[at]?.name ?? "", bytes }));
        const options = { cases, caller: caller.name, team: { name: team, nameOrPath: team }, encoding, signal };
        const opened = await openRow({ ...options, hasModel: models() !== null }, row, named).catch((error) =>
          Promise.reject(error instanceof PlenumError ? wordedForRow(error, language) : error),
        );
        // Parsing leaves out the case's turns.
        return OpenedRow.parse(opened);
      },
    }),
    route({
      method: "post",
      path: "/api/batch/results",
      summary: "Download a sheet's results as they stand, given the sheet and what became of each row",
      query: SheetOptions,
      body: ResultsForm,
      uploads: "required",
      media: SHEET_MEDIA,
      async handle({ query: { format, language }, body, files, cases, reading: { signal }, base, request, response }) {
        const { outcomes, ...form } = body;
        const batch = await readSheet({ language, ...form }, files);
        if (batch.error) throw new PlenumError("bad_request", batch.error.message);
        const settings = { consoleUrl: consoleUrlOf(request, base), language, signal };
        const results = await resultsOf(cases, { team: form.team, rows: batch.rows, outcomes }, settings);
        await sendSheet(response, "results", resultSheet(batch, results, language), format);
      },
    }),
    route({
      method: "get",
      path: "/api/sheet",
      summary: "Download every case that a list's filters find, one to a row",
      query: SheetQuery,
      media: SHEET_MEDIA,
      async handle({ query: { format, language, ...filters }, cases, reading: { signal }, base, request, response }) {
        const settings = { consoleUrl: consoleUrlOf(request, base), language, signal };
        await sendSheet(response, "cases", await listSheet(cases, filters, settings), format);
      },
    }),
  ];
}

async function sendSheet(response: Response, name: string, sheet: Sheet, format: SheetFormat): Promise<void> {
  const bytes = await (await import("../cases/write-sheet.ts")).writeSheet(sheet, format);
  response.attachment(`${name}.${format}`).send(bytes);
}
