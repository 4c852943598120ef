import type { Batch, BatchRow, Column } from "../../contracts/batch.ts";
import type { Upload } from "../../contracts/document.ts";
import { PlenumError, toFailure } from "../../contracts/errors.ts";
import { fold } from "../../contracts/fold.ts";
import { labelFor } from "../../contracts/labels.ts";
import { LANGUAGES } from "../../contracts/language.ts";
import { enforceRequestLimit } from "../../contracts/limits.ts";
import type { Cell } from "../../documents/formats/read-xlsx.ts";
import type { Team } from "../../team-files/team.ts";
import { requireTitle } from "../actions.ts";
import { digest } from "../store/digest.ts";
import { type Folder, findFiles } from "./find-files.ts";
import { findTable, type Table } from "./find-table.ts";
import { factReader } from "./read-facts.ts";

const OWN_USES = ["request", "title", "files", "assignee"];
/** Several columns may have one of these uses. */
const JOINED_USES = ["request", "files"];
const ROWS_NAMED = 10;

export interface BatchOptions {
  team: Team;
  /** Where the rows' files are. */
  folder: Folder;
  columns?: Column[];
  worksheet?: string;
}

/** `Loss date`, `loss_date` and `lossDate` are one heading. */
const keyOf = (heading: string) => fold(heading).replace(/[\s\p{Cf}_*-]/gu, "");
const refuse = (message: string) => new PlenumError("bad_request", message);
const quoted = (names: string[]) => names.map((name) => `"${name}"`).join(", ");

/** Reads a sheet into rows, and stores nothing. It throws for a file that cannot be read; a bad row only has an `error`. */
export async function readBatch(sheet: Upload, options: BatchOptions): Promise<Batch> {
  const { team, columns: chosen = [], worksheet } = options;
  const facts = Object.keys(team.resources.facts?.shape ?? {}).filter((name) => !OWN_USES.includes(name));
  const uses = [...OWN_USES, ...facts];
  const unknown = chosen.find(({ use }) => use !== null && !uses.includes(use));
  if (unknown) throw refuse(`A column cannot be used for "${unknown.use}". Choose from: ${uses.join(", ")}.`);
  const useByHeading = new Map<string, string | null>([
    ...facts.flatMap((name) => LANGUAGES.map((language) => [keyOf(labelFor({ team, language }, name)), name] as const)),
    ...uses.map((use) => [keyOf(use), use] as const),
    ...chosen.map(({ heading, use }) => [keyOf(heading), use] as const),
  ]);
  const table = await findTable(sheet, (heading) => useByHeading.get(keyOf(heading)) ?? null, worksheet);
  const { columns, worksheets } = table;
  const problem = problemOf(table, chosen);
  const batch = { columns, uses, worksheets, unreadParts: table.unreadParts };
  if (problem) return { ...batch, rows: [], error: toFailure(refuse(`${sheet.name} ${problem}`)) };

  const isRead = (cell: Cell, at: number) => columns[at]?.use && cell.text.trim();
  const skipped = table.rows.filter(({ cells }) => !cells.some(isRead)).map(({ number }) => number);
  const readRow = rowReader(table, options);
  const rows: BatchRow[] = [];
  for (const row of table.rows) if (row.cells.some(isRead)) rows.push(await readRow(row));
  if (rows.length === 0) throw refuse(`${sheet.name} has no request under its header.`);
  return {
    ...batch,
    rows: withTwinsApart(rows),
    unreadParts: [...batch.unreadParts, ...rowsNamed(skipped)],
    error: null,
  };
}

function problemOf({ columns, rivals }: Table, chosen: Column[]): string | undefined {
  if (rivals) return `has requests in several worksheets: ${quoted(rivals)}. Choose one with --worksheet.`;
  const headings = columns.flatMap(({ heading }) => heading || []);
  const missing = chosen.find((one) => one.use && !headings.some((heading) => keyOf(heading) === keyOf(one.heading)));
  if (missing) return `has no column "${missing.heading}". Its columns are ${quoted(headings)}.`;
  if (!columns.some(({ use }) => use === "request")) {
    const remedy = 'Head one of them "request", or choose it with --column request=HEADING.';
    return `has no column "request". Its columns are ${quoted(headings)}. ${remedy}`;
  }
  for (const use of new Set(columns.map((column) => column.use))) {
    const same = columns.filter((column) => column.use === use).map(({ heading }) => heading);
    if (use && same.length > 1 && !JOINED_USES.includes(use))
      return `has several columns for ${use}: ${quoted(same)}. Keep one.`;
  }
  return undefined;
}

function rowsNamed(numbers: number[]): string[] {
  if (numbers.length === 0) return [];
  const more = numbers.length > ROWS_NAMED ? ` and ${numbers.length - ROWS_NAMED} more` : "";
  const named = `${numbers.length > 1 ? "rows" : "row"} ${numbers.slice(0, ROWS_NAMED).join(", ")}${more}`;
  return [`${named}, with nothing in the columns that are read`];
}

function rowReader({ columns, delimiter }: Table, { team, folder }: BatchOptions) {
  const readFacts = factReader(team, { hasDecimalCommas: delimiter === ";" });
  const hasOneRequest = columns.filter(({ use }) => use === "request").length === 1;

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
        throw refuse(`The row has more cells than the header. Put a cell that holds "${delimiter}" in double quotes.`);
      }
      const broken = cells.find(({ use, error }) => use && error);
      if (broken) throw refuse(`The cell under "${broken.heading}" shows the error ${broken.error}.`);
      if (!row.request) throw refuse("The row has no request.");
      enforceRequestLimit(row.request);
      requireTitle(row.title ?? "");
      row.facts = await readFacts(
        cells.flatMap((cell) => (cell.use && !OWN_USES.includes(cell.use) ? [[cell.use, cell]] : [])),
      );
      row.files = findFiles(
        folder,
        filled("files")
          .map(({ text }) => text)
          .join("\n"),
      );
    } catch (error) {
      if (!(error instanceof PlenumError)) throw error;
      return { ...row, error: toFailure(error) };
    }
    const facts = Object.entries(row.facts).sort(([a], [b]) => (a < b ? -1 : 1));
    const paths = row.files.map(({ path }) => path.normalize());
    return { ...row, key: digest(JSON.stringify([row.request, row.title, facts, paths])) };
  };
}

/** Rows that ask for the same are numbered in the order of their other cells, so that sorting the sheet swaps no cases. */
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
