// Finds the table in a sheet. It may be under title rows or among other worksheets, and a CSV may use any delimiter.
import { CsvError } from "csv-parse";
import type { Column } from "../../contracts/batch.ts";
import type { Upload } from "../../contracts/document.ts";
import { messageOf, PlenumError } from "../../contracts/errors.ts";
import { fileTypeOf } from "../../contracts/file-types.ts";
import { enforceLimit, LIMITS, pastLimit } from "../../contracts/limits.ts";
import type { Notice } from "../../contracts/opinion.ts";
import { decodeText } from "../../documents/decode-text.ts";
import { DELIMITERS, rowsOf } from "../../documents/formats/read-csv.ts";
import type { Cell } from "../../documents/formats/read-xlsx.ts";
import { inWorker } from "../../documents/in-worker.ts";
import { Refusal } from "./refusal.ts";

/** The header is looked for in this many rows at the top. */
const OPENING_ROWS = 50;
const CHUNK_BYTES = 2 ** 16;

export interface Table {
  columns: Column[];
  /** The rows under the header that are not empty, numbered as in the spreadsheet. */
  rows: { number: number; cells: Cell[] }[];
  /** Set for a CSV file. */
  delimiter?: string;
  worksheets: string[];
  /** Set if several worksheets have a column of requests and none was chosen, to the names of those worksheets. */
  rivals?: string[];
  /** The worksheets that were not read. It is empty if a person chose the worksheet. */
  passedOver?: string[];
  unreadParts: Notice[];
}

type FindUse = (heading: string) => string | null;

export async function findTable(file: Upload, findUse: FindUse, worksheet?: string): Promise<Table> {
  const { name, bytes } = file;
  enforceLimit("MAX_DOCUMENT_BYTES", bytes.length, name);
  const type = fileTypeOf(name);
  if (type !== ".xlsx" && type !== ".csv" && type !== ".tsv" && type !== ".txt") {
    throw new Refusal("wrong_type");
  }
  if (bytes.length === 0) throw new Refusal("empty");
  return type === ".xlsx" ? inWorkbook(file, findUse, worksheet) : inCsv(file, findUse);
}

async function inWorkbook(file: Upload, findUse: FindUse, chosen?: string): Promise<Table> {
  const [workbook] = await inWorker({ job: "cells", file }).catch((error) => {
    if (error instanceof PlenumError) throw error;
    throw new Refusal("broken", messageOf(error).slice(0, 160));
  });
  const filled = (workbook?.worksheets ?? []).filter(({ rows }) => rows.some(isFilled));
  const worksheets = filled.map(({ name }) => name);
  const found = filled
    .filter(({ name }) => chosen === undefined || name.normalize() === chosen.normalize())
    .map((sheet) => ({ ...sheet, header: headerOf(sheet.rows, findUse) }));
  const withRequests = found.filter(({ header }) => header.hasRequest);
  const best = withRequests[0] ?? found.toSorted((a, b) => b.header.score - a.header.score)[0];
  if (!best) {
    throw chosen === undefined ? new Refusal("empty") : new Refusal("no_worksheet", { chosen, all: worksheets });
  }
  const passedOver = chosen === undefined ? worksheets.filter((name) => name !== best.name) : [];
  const width = best.rows.slice(best.header.at).reduce((most, { length }) => Math.max(most, length), 0);
  return {
    columns: Array.from({ length: width }, (_, at) => best.header.columns[at] ?? { heading: "", use: null }),
    rows: rowsUnder(best.header.at, best.rows),
    worksheets,
    ...(withRequests.length > 1 && { rivals: withRequests.map(({ name }) => name) }),
    passedOver,
    unreadParts: workbook?.unreadParts ?? [],
  };
}

/**
 * The delimiter is judged by the header alone, because requests are prose and hold every sign that could be a
 * delimiter.
 */
async function inCsv(file: Upload, findUse: FindUse): Promise<Table> {
  const text = Buffer.from(textOf(file));
  let best = { delimiter: ",", header: headerOf([], findUse) };
  for (const delimiter of new Set([",", ...DELIMITERS])) {
    const header = headerOf((await parseRows(text, delimiter, 1, OPENING_ROWS)).rows, findUse);
    if (header.score > best.header.score && (delimiter === "," || header.columns.length > 1))
      best = { delimiter, header };
  }
  const { delimiter, header } = best;
  if (header.columns.length === 0 && !text.includes('"')) throw new Refusal("empty");
  const { rows, brokenRow } = await parseRows(text, delimiter, Math.max(1, header.columns.length));
  if (brokenRow) throw new Refusal("open_quote", brokenRow);
  // With one column, a comma that is not in quotes can only be part of the request.
  const whole = (cells: Cell[]) => [{ text: cells.map((cell) => cell.text).join(delimiter) }];
  const table = header.columns.length === 1 ? rows.map((cells) => (isFilled(cells) ? whole(cells) : [])) : rows;
  return { columns: header.columns, rows: rowsUnder(header.at, table), delimiter, worksheets: [], unreadParts: [] };
}

function textOf({ name, bytes, encoding }: Upload): string {
  try {
    return decodeText(name, bytes, encoding, ", or name its encoding");
  } catch (error) {
    throw new Refusal("encoding", messageOf(error).slice(`${name}: `.length));
  }
}

async function parseRows(text: Buffer, delimiter: string, columns: number, most = Infinity) {
  const chunks = Array.from({ length: Math.ceil(text.length / CHUNK_BYTES) }, (_, at) =>
    text.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES),
  );
  const rows: Cell[][] = [];
  let filled = 0;
  try {
    for await (const row of rowsOf(chunks, delimiter, columns, true)) {
      const cells = row.cells.map((cell) => ({ text: cell }));
      if (isFilled(cells)) enforceRows(++filled - OPENING_ROWS);
      if (rows.push(isFilled(cells) ? cells : []) === most) break;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The count is the broken row's number, because `rowsOf` adds one row at the start. `rows` may lack rows that were
    // read ahead.
    return { rows, brokenRow: Number(error.records) };
  }
  return { rows };
}

function enforceRows(count: number): void {
  if (count > LIMITS.MAX_BATCH_ROWS) throw pastLimit("MAX_BATCH_ROWS", "The number of rows in the sheet");
}

const isFilled = (cells: Cell[]) => cells.some(({ text }) => text.trim());

/**
 * Finds the first row with the most headings that name a use. If no row names the request, ties go to the row with the
 * most headings.
 */
function headerOf(rows: Cell[][], findUse: FindUse) {
  let best = { at: 0, columns: [] as Column[], hasRequest: false, score: 0 };
  for (const [at, cells] of rows.slice(0, OPENING_ROWS).entries()) {
    const columns = cells.map(({ text }) => {
      const heading = text.normalize().replace(/\s+/g, " ").trim();
      return { heading, use: heading ? findUse(heading) : null };
    });
    const hasRequest = columns.some(({ use }) => use === "request");
    const [used, named] = [columns.filter(({ use }) => use), columns.filter(({ heading }) => heading)];
    // The three counts are ranked in this order. They cannot overlap, since a worksheet has fewer than 2 ** 15 columns.
    const score = Number(hasRequest) * 2 ** 30 + used.length * 2 ** 15 + named.length;
    if (score > best.score) best = { at, columns, hasRequest, score };
  }
  return best;
}

/** Repeats of the header are skipped. They occur when tables are pasted under one another. */
function rowsUnder(headerAt: number, rows: Cell[][]): Table["rows"] {
  const lineOf = (cells: Cell[] = []) =>
    cells
      .map(({ text }) => text.trim())
      .join("\n")
      .trimEnd();
  const header = lineOf(rows[headerAt]);
  const under = rows.flatMap((cells, at) =>
    at > headerAt && isFilled(cells) && lineOf(cells) !== header ? [{ number: at + 1, cells }] : [],
  );
  enforceRows(under.length);
  return under;
}
