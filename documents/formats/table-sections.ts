import { enforceLimit } from "../../contracts/limits.ts";
import { MAX_PASSAGE_BYTES, MAX_UNCUT_BYTES } from "../split-text.ts";
import type { Section } from "./reading.ts";

/** `number` is the row's number in the spreadsheet, and `text` is how a passage shows the row. */
export interface Row {
  number: number;
  cells: string[];
  text: string;
  /** True if the file itself says that one of the cells is a number, whatever its unit looks like. */
  hasFigure?: boolean;
}

type Rows = AsyncIterable<Row> | Iterable<Row>;

/** Titles and headers are looked for in this many rows, at the top of the sheet and after each empty row. */
const MAX_OPENING_ROWS = 30;
const MAX_HEADER_ROWS = 3;
/** A year, a month or a date, which may head a column of figures. */
const PERIOD = /^(?:(?:19|20)\d\d(?:[-/.]\d\d?){0,2}|\d\d?[-/.]\d\d?[-/.]\d{2,4}|[\d 年년]*\d[年月년월])$/;
/** A number, with at most a currency or a unit beside it. */
const FIGURE = /^(?:[A-Z]{3} ?)?[^\p{L}\d]*\d\P{L}*\p{L}{0,3}$/u;

const isPeriod = (cell = "") => PERIOD.test(cell.trim());
const isFigure = (cell = "") => FIGURE.test(cell.trim()) && !isPeriod(cell);
const filledIn = ({ cells }: Row) => cells.filter((cell) => cell.trim()).length;
const widthOf = (row?: Row) => (row?.cells.findLastIndex((cell) => cell.trim()) ?? -1) + 1;
const linesOf = (rows: Row[]) => rows.map(({ text }) => `${text}\n`).join("");

/**
 * Groups whole rows into passages, each of which starts with its table's header. Only a few rows are held in memory at
 * once.
 */
export async function tableSections(name: string, rows: Rows, delimiter: string): Promise<Section[]> {
  const sections: Section[] = [];
  let group: { rows: Row[]; header: Row[]; size: number } | undefined;
  let total = 0;
  const close = () => {
    if (!group) return;
    const section = sectionOf(group.rows, group.header, delimiter);
    total += Buffer.byteLength(section.text);
    enforceLimit("MAX_TEXT_BYTES", total, `The text of ${name}`);
    sections.push(section);
    group = undefined;
  };
  let [current, headerSize]: [Row[], number] = [[], 0];
  await eachWithHeader(rows, (row, header) => {
    if (header !== current && current.length) close();
    if (header !== current) [current, headerSize] = [header, Buffer.byteLength(linesOf(header))];
    const size = Buffer.byteLength(row.text) + 1;
    // If the header is long, a passage may exceed the usual size, so that it still has room for some rows.
    if (group && group.size + size > Math.min(MAX_UNCUT_BYTES, Math.max(MAX_PASSAGE_BYTES, 2 * headerSize))) close();
    group ??= { rows: [], header, size: headerSize };
    group.rows.push(row);
    group.header = header;
    group.size += size;
  });
  close();
  return sections;
}

/** In a table's first passage, the header is one of the rows and follows any title. Later passages get a copy of it. */
function sectionOf(rows: Row[], header: Row[], delimiter: string): Section {
  const [first = 0, last] = [rows[0]?.number, rows.at(-1)?.number];
  const place = first === last ? `row ${first}` : `rows ${first}–${last}`;
  const others = rows.filter((row) => !header.includes(row));
  const titles = others.filter(({ number }) => number < (header[0]?.number ?? 0));
  const [above, head, body] = [linesOf(titles), linesOf(header), others.slice(titles.length)];
  const text = (above + head + linesOf(body)).slice(0, -1);
  const table = { delimiter, headerAt: above.length, rowsAt: above.length + head.length };
  if (Buffer.byteLength(text) <= MAX_UNCUT_BYTES || body.length > 1) return { place, text, table };
  return { place, text: header.length ? above + body.map((row) => labelled(row, header)).join("") : text };
}

/** Writes a row as lines of "label: value". This is for a row that is too long to share a passage with its header. */
function labelled({ cells }: Row, header: Row[]): string {
  const labelOf = (column: number) =>
    header
      .map((row) => row.cells[column] ?? "")
      .join(" ")
      .trim();
  return cells.flatMap((cell, column) => (cell.trim() ? `${labelOf(column)}: ${cell}` : [])).join("\n");
}

/**
 * Calls `take` with each row that is not empty, and the header above it. Titles and header rows get an empty header.
 */
async function eachWithHeader(rows: Rows, take: (row: Row, header: Row[]) => void) {
  let header: Row[] = [];
  let held: Row[] = [];
  let previous: Row | undefined;
  const release = (next?: Row) => {
    const found = headerAmong(held, next);
    // After the first table, a new header is accepted only if a row of figures follows it.
    const end = next || !header.length ? found.at(-1)?.number : undefined;
    if (end) header = found;
    for (const row of held) take(row, end && row.number <= end ? [] : header);
    held = [];
  };
  for await (const row of rows) {
    if (!widthOf(row)) continue;
    const isAfterGap = row.number !== (previous?.number ?? -1) + 1;
    const isOpening = isAfterGap || (row.number <= MAX_OPENING_ROWS && widthOf(row) > widthOf(header.at(-1)));
    previous = row;
    if ((held.length || isOpening) && !row.hasFigure && !row.cells.some(isFigure)) {
      if (held.push(row) === MAX_OPENING_ROWS) release();
    } else {
      if (held.length) release(row);
      take(row, header);
    }
  }
  release();
}

/**
 * Finds the header among rows that hold no figures. `next` is the row with figures that follows them, if there is one.
 */
function headerAmong(rows: Row[], next?: Row): Row[] {
  const width = Math.max(widthOf(next), ...rows.map(widthOf));
  const isLabels = (row: Row) =>
    filledIn(row) >= Math.min(width, 2) &&
    (widthOf(row) > width / 2 || widthOf(row) >= widthOf(next ?? rows.at(-1))) &&
    row.cells.every((cell, column) => !isPeriod(cell) || isFigure(next?.cells[column]));
  const labels = rows.filter(isLabels);
  const widest = Math.max(...labels.map(widthOf));
  const adjoining = labels.slice(labels.findLastIndex((row, at) => labels[at - 1]?.number !== row.number - 1));
  // A comma can make a title look like two cells. A real header row is as wide as the table, or has gaps where it spans
  // columns.
  const header = adjoining.filter(
    (row) => widthOf(row) === widest || (widthOf(row) > 2 && filledIn(row) < widthOf(row)),
  );
  const isAboveFigures = next && labels.length < MAX_OPENING_ROWS / 3 && header.length <= MAX_HEADER_ROWS;
  return isAboveFigures && header.length ? header : labels.filter((row) => widthOf(row) === widest).slice(0, 1);
}
