import readWorkbook from "read-excel-file/node";
import { notice } from "../../contracts/notices/notice.ts";
import { openOfficeFile, picturesIn } from "./open-office-file.ts";
import { CELL_BREAK, type Reader, repeated, type Section } from "./reading.ts";
import { tableSections } from "./table-sections.ts";
import { formatsIn, type Merge, plainDate, plainNumber } from "./xlsx-formats.ts";

/** A program other than a spreadsheet may save a formula without working it out. */
const NO_RESULT = /<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;

export const readXlsx: Reader = async (file) => {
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
  let sections: Section[] = [];
  const sheets = await readWorkbook(Buffer.from(file.bytes));
  const readFormats = await formatsIn(zip);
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
  return {
    sections,
    unreadParts: [...unreadParts].map((part) => notice(`part.${part}`)),
    inner: await picturesIn(zip),
  };
};

/** A cell that is merged over several rows holds for each of them. */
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
