import type { Document } from "../contracts/document.ts";
import { CELL_BREAK, MERGED } from "./formats/reading.ts";

/** `header` is empty if the table has none. A header of two rows is joined column by column, as in `2026 Paid`. */
export interface Table {
  header: string[];
  rows: string[][];
}

/**
 * Returns the tables of a CSV, TSV or XLSX file as cells, and an empty list for any other file. The list is also empty
 * if any row was too long for a passage, since a sum over the remaining rows would be wrong.
 */
export async function tablesOf({ passages }: Pick<Document, "passages">): Promise<Table[]> {
  const { cellsOf } = await import("./formats/read-csv.ts");
  const tables = new Map<string, Table>();
  for (const { source, text, table, ocr } of passages) {
    if (ocr) continue;
    if (!table) return [];
    const { delimiter, headerAt, rowsAt } = table;
    const split = (lines: string) =>
      delimiter === CELL_BREAK
        ? lines.split("\n").flatMap((line) => (line ? [line.split(CELL_BREAK).map(withoutRepeat)] : []))
        : cellsOf(lines, delimiter);
    const head = text.slice(headerAt, rowsAt);
    const key = source.replace(/, rows? [\d–]+$/, "\n") + head;
    const found = tables.get(key) ?? { header: joined(split(head)), rows: [] };
    tables.set(key, found);
    found.rows.push(...split(text.slice(rowsAt)));
  }
  return [...tables.values()];
}

/** A figure that is merged over several rows must count once in a sum. */
const withoutRepeat = (cell: string) => (cell.endsWith(MERGED) ? "" : cell);

function joined(rows: string[][]): string[] {
  const length = Math.max(0, ...rows.map((row) => row.length));
  return Array.from({ length }, (_, column) => [...new Set(rows.map((row) => row[column] ?? ""))].join(" ").trim());
}
