import type { Batch, BatchRow, Column } from "../../contracts/batch.ts";
import type { Upload } from "../../contracts/document.ts";
import { PlenumError, toFailure } from "../../contracts/errors.ts";
import { fold } from "../../contracts/fold.ts";
import { labelFor } from "../../contracts/labels.ts";
import { LANGUAGES, phrase } from "../../contracts/language.ts";
import { enforceRequestLimit } from "../../contracts/limits.ts";
import { noticeText } from "../../contracts/notices/notice.ts";
import type { Cell } from "../../documents/formats/read-xlsx.ts";
import type { Team } from "../../team-files/team.ts";
import { wordFor } from "../sheet-words.ts";
import { digest } from "../store/digest.ts";
import { requireTitle } from "../transitions.ts";
import { type Folder, findFiles } from "./find-files.ts";
import { findTable, type Table } from "./find-table.ts";
import { factReader, figureIn } from "./read-facts.ts";
import { Refusal, type Wording } from "./refusal.ts";

/** What a column can be used for, besides a fact. */
export const OWN_USES = ["request", "title", "files", "assignee"] as const;
const isOwnUse = (name: string) => OWN_USES.some((use) => use === name);
/** Several columns may have one of these uses. */
const JOINED_USES = ["request", "files"];
const ROWS_NAMED = 10;
/**
 * A totals row needs this many rows above it. With fewer, the last of three rows numbered 1, 2, 3 would pass for a
 * total.
 */
const MIN_ROWS_SUMMED = 3;

const otherWorksheet = phrase<string>({
  en: (name) => `the worksheet "${name}"`,
  ja: (name) => `シート「${name}」`,
  ko: (name) => `"${name}" 시트`,
});
const skippedRows = phrase<string>({
  en: (rows) => `rows with nothing in the columns that are read: ${rows}`,
  ja: (rows) => `読み込む列がすべて空の行: ${rows}`,
  ko: (rows) => `읽는 열이 모두 비어 있는 행: ${rows}`,
});

const totalsRow = phrase<number>({
  en: (row) => `row ${row}, which adds up the rows above it`,
  ja: (row) => `${row}行目（合計の行）`,
  ko: (row) => `${row}행(합계 행)`,
});

interface BatchOptions extends Wording {
  team: Team;
  /** Where the rows' files are. */
  folder: Folder;
  columns?: Column[];
  worksheet?: string;
}

/** `Loss date`, `loss_date` and `lossDate` are one heading. */
const keyOf = (heading: string) => fold(heading).replace(/[\s\p{Cf}_*-]/gu, "");

/**
 * Reads a sheet into rows, and stores nothing. It throws if the file cannot be read. A bad row only gets an `error`.
 */
export async function readBatch(sheet: Upload, options: BatchOptions): Promise<Batch> {
  const { team, language, worksheet } = options;
  const worded = (error: unknown) => (error instanceof Refusal ? error.wordedFor(options, sheet.name) : error);
  const { uses, chosen, findUse } = usesOf(team, options.columns ?? []);
  const found = await findTable(sheet, findUse, worksheet).catch((error) => Promise.reject(worded(error)));
  const table = { ...found, columns: withoutOutranked(found.columns, chosen) };
  const { columns, worksheets, passedOver = [] } = table;
  const unreadParts = [
    ...table.unreadParts.map((part) => noticeText(part, { team, language })),
    ...passedOver.map((name) => otherWorksheet(language, name)),
  ];
  const problem = problemOf(table, chosen);
  if (problem) return { columns, uses, worksheets, unreadParts, rows: [], error: toFailure(worded(problem)) };

  const readRow = rowReader(table, options, worded);
  const rows: BatchRow[] = [];
  const skipped: number[] = [];
  const totals = totalsOf(table);
  if (totals) unreadParts.push(totalsRow(language, totals.number));
  for (const row of totals ? table.rows.slice(0, -1) : table.rows) {
    if (row.cells.some(({ text }, at) => columns[at]?.use && text.trim())) rows.push(await readRow(row));
    else skipped.push(row.number);
  }
  if (rows.length === 0) throw worded(new Refusal("no_rows"));
  const named = skipped.slice(0, ROWS_NAMED).join(", ") + (skipped.length > ROWS_NAMED ? ` … ${skipped.at(-1)}` : "");
  if (skipped.length) unreadParts.push(skippedRows(language, named));
  return { columns, uses, worksheets, unreadParts, rows: withTwinsApart(rows), error: null };
}

/**
 * A heading is recognised if it is the name of a use, or the label that the console shows for that use in any language.
 */
function usesOf(team: Team, given: Column[]) {
  const facts = Object.keys(team.resources.facts?.shape ?? {}).filter((name) => !isOwnUse(name));
  const uses = [...OWN_USES, ...facts];
  const known: Column[] = [
    ...LANGUAGES.flatMap((language) => [
      ...facts.map((use) => ({ heading: labelFor({ team, language }, use), use })),
      ...OWN_USES.map((use) => ({ heading: wordFor(use, language), use })),
      { heading: wordFor("attachments", language), use: "files" },
    ]),
    ...uses.map((use) => ({ heading: use, use })),
  ];
  const byHeading = new Map(known.map(({ heading, use }) => [keyOf(heading), use]));
  const chosen = given.map(({ heading, use: named }) => {
    const use = named === null || uses.includes(named) ? named : byHeading.get(keyOf(named));
    if (use !== undefined) return { heading, use };
    throw new PlenumError("bad_request", `A column cannot be used for "${named}". Choose from: ${uses.join(", ")}.`);
  });
  for (const { heading, use } of chosen) byHeading.set(keyOf(heading), use);
  return { uses, chosen, findUse: (heading: string) => byHeading.get(keyOf(heading)) ?? null };
}

/**
 * If several columns claim a use that only one can have, a column that a person chose wins. Next comes a column headed
 * with the use's name, and last one headed with a translation.
 */
function withoutOutranked(columns: Column[], chosen: Column[]): Column[] {
  const picked = new Set(chosen.map(({ heading }) => keyOf(heading)));
  const rankOf = ({ heading, use }: Column) =>
    picked.has(keyOf(heading)) ? 2 : Number(keyOf(heading) === keyOf(use ?? ""));
  const best = new Map<string | null, number>();
  for (const column of columns) best.set(column.use, Math.max(best.get(column.use) ?? 0, rankOf(column)));
  const keepsUse = (column: Column) =>
    JOINED_USES.includes(column.use ?? "") || rankOf(column) === best.get(column.use);
  return columns.map((column) => (keepsUse(column) ? column : { ...column, use: null }));
}

function problemOf({ columns, rivals }: Table, chosen: Column[]): PlenumError | undefined {
  if (rivals) return new Refusal("several_worksheets", rivals);
  const all = columns.flatMap(({ heading }) => heading || []);
  const missing = chosen.find((one) => one.use && !all.some((heading) => keyOf(heading) === keyOf(one.heading)));
  if (missing) return new Refusal("no_column", { heading: missing.heading, all });
  if (!columns.some(({ use }) => use === "request")) return new Refusal("no_request_column", all);
  for (const use of new Set(columns.map((column) => column.use))) {
    const headings = columns.filter((column) => column.use === use).map(({ heading }) => heading);
    if (use && headings.length > 1 && !JOINED_USES.includes(use))
      return new Refusal("several_columns", { use, headings });
  }
  return undefined;
}

/**
 * Finds a totals row by its numbers, whatever it is called. It is the last row, holds the sum of a column, and lacks a
 * cell that every other row has.
 */
function totalsOf({ columns, rows }: Table): Table["rows"][number] | undefined {
  const [above, last] = [rows.slice(0, -1), rows.at(-1)];
  if (!last || above.length < MIN_ROWS_SUMMED) return undefined;
  const isGap = (at: number) => !last.cells[at]?.text.trim() && above.every(({ cells }) => cells[at]?.text.trim());
  const isSum = (cell: Cell, at: number) => {
    const total = figureIn(cell);
    if (!total) return false;
    const parts = above.flatMap(({ cells }) => (cells[at] && figureIn(cells[at])) || []);
    return parts.length >= MIN_ROWS_SUMMED && Math.abs(parts.reduce((sum, part) => sum + part) - total) < 0.005;
  };
  return columns.some((_, at) => isGap(at)) && last.cells.some(isSum) ? last : undefined;
}

const hasWords = (cell: Cell) => /[\p{L}\p{Extended_Pictographic}]/u.test(cell.text) && figureIn(cell) === undefined;

function rowReader(
  { columns, rows, delimiter = "" }: Table,
  { team, folder, language }: BatchOptions,
  worded: (error: unknown) => unknown,
) {
  const readFacts = factReader(team, delimiter === ";", language);
  const hasOneRequest = columns.filter(({ use }) => use === "request").length === 1;
  const asksInWords = (cells: Cell[]) => cells.some((cell, at) => columns[at]?.use === "request" && hasWords(cell));
  // If other rows have words in their requests, a request with only numbers is a subtotal or a claim with no
  // description.
  const needsWords = rows.some(({ cells }) => asksInWords(cells));

  return async ({ number, cells: written }: Table["rows"][number]): Promise<BatchRow> => {
    const cells = columns.map((column, at) => {
      const text = (written[at]?.text ?? "").replace(/\r\n?/g, "\n").normalize().trim();
      return { ...written[at], ...column, text };
    });
    const filled = (use: string) => cells.filter((cell) => cell.use === use && cell.text);
    const lineOf = (use: string) => filled(use)[0]?.text.replace(/\s+/g, " ");
    const row: BatchRow = {
      row: number,
      key: "",
      request: filled("request")
        .map(({ heading, text }) => (hasOneRequest ? text : `${heading}: ${text}`))
        .join("\n"),
      title: lineOf("title"),
      assignee: lineOf("assignee"),
      facts: {},
      files: [],
      others: cells.flatMap(({ use, text }) => (use ? [] : text)),
      error: null,
    };
    try {
      if (written.slice(columns.length).some(({ text }) => text.trim())) {
        throw new Refusal("too_many_cells", delimiter);
      }
      const broken = cells.find(({ use, error }) => use && error);
      if (broken?.error) throw new Refusal("error_cell", { heading: broken.heading, error: broken.error });
      if (!row.request) throw new Refusal("no_request");
      if (needsWords && !asksInWords(written)) throw new Refusal("only_numbers");
      enforceRequestLimit(row.request);
      requireTitle(row.title ?? "");
      row.facts = await readFacts(cells.flatMap((cell) => (cell.use && !isOwnUse(cell.use) ? [[cell.use, cell]] : [])));
      const paths = filled("files").map(({ text }) => text);
      row.files = findFiles(folder, paths.join("\n"));
    } catch (error) {
      if (!(error instanceof PlenumError)) throw error;
      return { ...row, error: toFailure(worded(error)) };
    }
    const facts = Object.entries(row.facts).sort(([a], [b]) => (a < b ? -1 : 1));
    const paths = row.files.map(({ path }) => path.normalize());
    return { ...row, key: digest(JSON.stringify([row.request, row.title, facts, paths])) };
  };
}

/**
 * Gives distinct keys to rows that ask for the same. They are numbered in the order of their other cells, so that each
 * keeps its case when the sheet is sorted.
 */
function withTwinsApart(rows: BatchRow[]): BatchRow[] {
  const twins = new Map<string, BatchRow[]>();
  for (const row of rows) {
    const group = twins.get(row.key) ?? [];
    if (!row.error) twins.set(row.key, group);
    group.push(row);
  }
  for (const group of twins.values()) {
    for (const row of group.slice(1)) row.sameAs = group[0]?.row;
    const restOf = ({ others, assignee }: BatchRow) => JSON.stringify([others, assignee]);
    const ordered = group.toSorted((a, b) => restOf(a).localeCompare(restOf(b), "en", { numeric: true }));
    for (const [copy, row] of ordered.entries()) row.key += `/${copy}`;
  }
  return rows;
}
