import readWorkbook from "read-excel-file/node";
import type { Upload } from "../../contracts/document.ts";
import { notice } from "../../contracts/notices/notice.ts";
import type { Notice } from "../../contracts/opinion.ts";
import { openOfficeFile, picturesIn } from "./open-office-file.ts";
import { CELL_BREAK, type Reader, repeated, type Section } from "./reading.ts";
import { tableSections } from "./table-sections.ts";
import { formatsIn, type Merge, plainDate, plainNumber } from "./xlsx-formats.ts";

/** Matches a formula with no result. Programs other than spreadsheets may save a formula without computing it. */
const NO_RESULT = /<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;

async function openWorkbook(file: Upload) {
  const unreadParts = new Set<"comments" | "struck_cells" | "error_cells" | "formulas">();
  const zip = await openOfficeFile(file, (piece, path) => {
    if (/comment/i.test(path)) unreadParts.add("comments");
    if (/<strike(?! val="(0|false)")/.test(piece)) unreadParts.add("struck_cells");
    if (/<c [^<>]{0,60}t="e"/.test(piece)) unreadParts.add("error_cells");
    for (const { index } of piece.matchAll(NO_RESULT)) {
      const isEmptyText = piece.slice(piece.lastIndexOf("<c ", index), index).includes('t="str"');
      if (!isEmptyText) unreadParts.add("formulas");
    }
  });
  const sheets = await readWorkbook(Buffer.from(file.bytes));
  const notices = [...unreadParts].map((part) => notice(`part.${part}`));
  return { zip, sheets, unreadParts: notices, readFormats: await formatsIn(zip) };
}

export const readXlsx: Reader = async (file) => {
  const { zip, sheets, unreadParts, readFormats } = await openWorkbook(file);
  let sections: Section[] = [];
  for (const { sheet, data } of sheets) {
    const grid = data.map((values) => values.map(textOf));
    const figureRows = new Set<number>();
    const merges = await readFormats(sheet, (row, column, text) => {
      const cells = grid[row];
      if (cells) cells[column] = textOf(text);
      if (/[\p{L}\p{Sc}]/u.test(text)) figureRows.add(row);
    });
    for (const merge of merges) repeatDown(grid, merge);
    const rows = grid.map((cells, at) => {
      const text = cells.slice(0, cells.findLastIndex(Boolean) + 1).join(CELL_BREAK);
      return { number: at + 1, cells, text, hasFigure: figureRows.has(at) };
    });
    const found = await tableSections(file.name, rows, CELL_BREAK);
    sections = sections.concat(found.map((section) => ({ ...section, place: `${sheet}, ${section.place}` })));
  }
  return { sections, unreadParts, inner: await picturesIn(zip) };
};

/** `text` is what the cell shows, `number` its exact value, and `error` an error that it shows, such as `#N/A`. */
export interface Cell {
  text: string;
  number?: number;
  error?: string;
}

export interface Workbook {
  worksheets: { name: string; rows: Cell[][] }[];
  unreadParts: Notice[];
}

/** Reads a workbook as cells, with their line breaks kept. `plenum batch` uses this in place of passages. */
export async function readCells(file: Upload): Promise<Workbook> {
  const { sheets, unreadParts, readFormats } = await openWorkbook(file);
  const worksheets: Workbook["worksheets"] = [];
  for (const { sheet, data } of sheets) {
    const rows = data.map((values) =>
      values.slice(0, values.findLastIndex((value) => value !== null) + 1).map((value: unknown): Cell => {
        if (typeof value === "number") return { text: plainNumber(value), number: Number(plainNumber(value)) };
        return { text: typeof value === "string" ? value : textOf(value) };
      }),
    );
    const change = (row: number, column: number, to: Cell) => {
      const cells = rows[row];
      if (cells) cells[column] = { ...cells[column], ...to };
    };
    const merges = await readFormats(
      sheet,
      (row, column, text) => change(row, column, { text }),
      (row, column, error) => change(row, column, { text: error, error }),
    );
    for (const { top, left, bottom } of merges) {
      const cell = rows[top]?.[left];
      for (const cells of rows.slice(top + 1, bottom + 1)) if (cell && cells.length) cells[left] = cell;
    }
    worksheets.push({ name: sheet, rows: rows.map((cells) => Array.from(cells, (cell) => cell ?? { text: "" })) });
  }
  return { worksheets, unreadParts };
}

/** Copies the text of a cell that is merged over several rows into each of those rows. */
function repeatDown(grid: string[][], { top, left, bottom }: Merge): void {
  const text = grid[top]?.[left];
  if (!text) return;
  for (const cells of grid.slice(top + 1, bottom + 1)) if (cells.some(Boolean)) cells[left] = repeated(text);
}

function textOf(value: unknown): string {
  if (typeof value === "number") return plainNumber(value);
  if (value instanceof Date) return plainDate(value);
  return String(value ?? "")
    .replace(/\s+/g, " ")
    .replaceAll("|", "¦");
}
