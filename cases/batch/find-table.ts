// Finds the table in a sheet as people save it: under titles, among other worksheets, with any delimiter.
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

/** The header is looked for in so many rows. */
const OPENING_ROWS = 50;
const CHUNK_BYTES = 2 ** 16;

export interface Table {
  columns: Column[];
  /** Those under the header that hold anything, numbered as in the spreadsheet. */
  rows: { number: number; cells: Cell[] }[];
  /** Of a CSV. */
  delimiter?: string;
  worksheets: string[];
  /** The worksheets that have a column of requests, where there are several and none was chosen. */
  rivals?: string[];
  /** The worksheets that were not read, unless one was chosen. */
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

/** The header settles the delimiter, since requests are prose, and full of every sign that could be one. */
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
    // The parser counts one row more than the file has, and drops those that it had read ahead.
    return { rows, brokenRow: Number(error.records) };
  }
  return { rows };
}

function enforceRows(count: number): void {
  if (count > LIMITS.MAX_BATCH_ROWS) throw pastLimit("MAX_BATCH_ROWS", "The number of rows in the sheet");
}

const isFilled = (cells: Cell[]) => cells.some(({ text }) => text.trim());

/** The first row that names the most uses. Where no row names the request, the first of the widest. */
function headerOf(rows: Cell[][], findUse: FindUse) {
  let best = { at: 0, columns: [] as Column[], hasRequest: false, score: 0 };
  for (const [at, cells] of rows.slice(0, OPENING_ROWS).entries()) {
    const columns = cells.map(({ text }) => {
      const heading = text.normalize().replace(/\s+/g, " ").trim();
      return { heading, use: heading ? findUse(heading) : null };
    });
    const hasRequest = columns.some(({ use }) => use === "request");
    const [used, named] = [columns.filter(({ use }) => use), columns.filter(({ heading }) => heading)];
    // A worksheet has fewer than 2 ** 15 columns.
    const score = Number(hasRequest) * 2 ** 30 + used.length * 2 ** 15 + named.length;
    if (score > best.score) best = { at, columns, hasRequest, score };
  }
  return best;
}

/** Tables that were pasted under one another repeat their header. */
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
