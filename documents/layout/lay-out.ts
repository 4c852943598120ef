import { CELL_BREAK, raised } from "../formats/reading.ts";
import { type Cell, type Fragment, isFigure, overlapOf, rowsOf } from "./fragment.ts";
import { joinWrappedCells, tableRows } from "./tables.ts";
import { splitColumns } from "./text-columns.ts";

/** A line of a page. An empty line separates paragraphs. */
export interface Line {
  text: string;
  size: number;
}

/** The smallest gaps between words and between cells, as multiples of the font size. */
const WORD_GAP = 0.13;
const CELL_GAP = 0.85;
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}]/u;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** A bullet, a tick box or a clause's number, which belongs to the text after it despite the gap. */
const MARKER = /^(?:[•·▪◦●○■☐☑*–\p{Co}]|\(?(?:\d{1,2}|[a-zA-Z가-하]|[ivxIVX]{1,4})[.)]|\d{1,2}(?:\.\d{1,2})+\.?)$/u;

/** Returns the text of a page in reading order. The cells of tables are kept apart, each in its column. */
export function layOut(fragments: Fragment[]): Line[] {
  const regions = splitColumns(rowsOf(fragments).flatMap(cellsOf));
  return regions.flatMap((cells) => [...linesOf(rowsOf(joinWrappedCells(cells))), { text: "", size: 0 }]);
}

function cellsOf(row: Fragment[]): Cell[] {
  const cells: Cell[] = [];
  for (const fragment of row) {
    const cell = cells.at(-1);
    if (cell && !startsCell(cell, fragment)) extend(cell, fragment);
    else cells.push({ ...fragment, lastOrder: fragment.order });
  }
  return cells;
}

const areFigures = (cell: Cell, next: Fragment) => /\d$/.test(cell.text) && /^\p{Sc}?\d/u.test(next.text);

function startsCell(cell: Cell, next: Fragment): boolean {
  const gap = (next.left - cell.right) / Math.min(cell.size, next.size);
  if (gap < 4 && MARKER.test(cell.text) && /^[\p{L}“"]/u.test(next.text)) return false;
  return gap > (areFigures(cell, next) && isFigure(next) && next.size === cell.size ? 0.4 : CELL_GAP);
}

function extend(cell: Cell, next: Fragment): void {
  const gap = (next.left - cell.right) / cell.size;
  const text = gap < -0.15 ? withoutOverprint(cell, next) : next.text;
  const isRaised = next.size < 0.9 * cell.size && cell.y - next.y > 0.15 * cell.size;
  const isInTurn = next.order !== undefined && next.order - 1 === cell.lastOrder;
  const touches = Math.abs(gap) < (UNSPACED.test(cell.text.slice(-1)) ? 0.3 : WORD_GAP) || (gap < 0 && gap > -0.8);
  // Two figures that touch are joined only if they were drawn one after the other, in the same size.
  const isOne = text !== next.text || (touches && !(areFigures(cell, next) && !(isInTurn && next.size === cell.size)));
  if (isRaised && gap < 0.4) cell.text += raised(text);
  else if (RIGHT_TO_LEFT.test(cell.text) && RIGHT_TO_LEFT.test(text)) cell.text = text + (isOne ? "" : " ") + cell.text;
  else if (text) cell.text += (isOne ? "" : " ") + text;
  if (next.right - next.left > cell.right - cell.left) Object.assign(cell, { y: next.y, size: next.size });
  cell.right = Math.max(cell.right, next.right);
  if (next.order !== undefined) {
    cell.order = Math.min(cell.order ?? next.order, next.order);
    cell.lastOrder = Math.max(cell.lastOrder ?? next.order, next.order);
  }
}

/** Some programs make text bold by drawing it twice, slightly shifted. This removes the second copy. */
function withoutOverprint(cell: Cell, next: Fragment): string {
  if (next.right < cell.right + 0.15 * cell.size && cell.text.includes(next.text)) return "";
  const covered = Math.ceil(((cell.right - next.left) / (next.right - next.left)) * next.text.length) + 1;
  for (let length = Math.min(covered, next.text.length); length > 0; length--) {
    if (cell.text.endsWith(next.text.slice(0, length))) return next.text.slice(length);
  }
  return next.text;
}

function linesOf(rows: Cell[][]): Line[] {
  const texts = tableRows(rows).map((cells) => cells.join(CELL_BREAK).trimEnd());
  const distanceTo = (at: number) => {
    const [above, cell] = [rows[at - 1], rows[at]?.[0]];
    return above && cell ? (cell.y - Math.max(...above.map(({ y, lastY = y }) => lastY))) / cell.size : 0;
  };
  const usual = rows.map((_, at) => distanceTo(at)).sort((one, other) => one - other)[Math.ceil(rows.length / 3)] ?? 0;
  const margin = Math.max(...rows.map((row) => row.at(-1)?.right ?? 0));
  const lines: Line[] = [];
  for (const [at, row] of rows.entries()) {
    const [text = "", last] = [texts[at], lines.at(-1)];
    const isInTable = text.includes(CELL_BREAK) && last?.text.includes(CELL_BREAK);
    const isApart = distanceTo(at) > Math.max(1.3 * usual, isInTable ? 3 : 1.5);
    if (last && !isApart && wrapsInWord(rows[at - 1] ?? [], row, margin)) last.text += text;
    else
      lines.push(...(isApart ? [{ text: "", size: 0 }] : []), { text, size: Math.max(...row.map(({ size }) => size)) });
  }
  return lines;
}

/**
 * Japanese and Chinese have no spaces, so a line of prose that reaches the margin may end inside a word. Lines of a
 * list do not.
 */
function wrapsInWord([above, ...beside]: Cell[], [below, ...others]: Cell[], margin: number): boolean {
  if (!above || !below || beside.length || others.length || overlapOf(above, below) <= 0) return false;
  const isProse = /[。、]/.test(above.text + below.text) || above.text.length >= 20;
  const isUnspaced = UNSPACED.test(above.text.slice(-1)) && UNSPACED.test(below.text.charAt(0));
  return isProse && isUnspaced && !above.text.endsWith("。") && margin - above.right < 2 * above.size;
}
