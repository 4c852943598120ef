import { type Cell, isFigure, overlapOf } from "./fragment.ts";

interface Column {
  left: number;
  right: number;
  /** The rows that have a cell in it. */
  rows: Set<number>;
  cells: Cell[];
}

/**
 * The widest gaps between the words of a justified line and between the rows of one table, as multiples of the font
 * size.
 */
const MAX_WORD_GAP = 2;
const MAX_ROW_GAP = 4;
const MAX_CELL_LINES = 12;

/**
 * Joins the lines of a table cell that wraps. Such lines are drawn one after another, and then the next cell is drawn
 * beside them. A column of labels on a preprinted form is drawn the same way, but its lines must stay apart, each
 * beside its value.
 */
export function joinWrappedCells(cells: Cell[]): Cell[] {
  const chains: [Cell, ...Cell[]][] = [];
  for (const cell of cells.toSorted((one, other) => (one.order ?? -1) - (other.order ?? -1))) {
    const above = chains.at(-1)?.at(-1);
    const drop = above ? (cell.y - above.y) / cell.size : 0;
    const isNext = above?.lastOrder !== undefined && above.lastOrder + 1 === cell.order;
    if (isNext && drop > 0.7 && drop < 1.6 && overlapOf(above, cell) > 0 && !isFigure(cell)) chains.at(-1)?.push(cell);
    else chains.push([cell]);
  }
  return chains.flatMap((chain, at) => {
    const [first, ...later] = chain;
    const last = later.at(-1);
    if (!last || chain.length > MAX_CELL_LINES) return chain;
    const span = {
      left: Math.min(...chain.map(({ left }) => left)),
      right: Math.max(...chain.map(({ right }) => right)),
    };
    const isBeside = (cell: Cell) =>
      cell.y > first.y - first.size / 2 && cell.y < last.y + first.size / 2 && overlapOf(cell, span) < 0;
    const neighbour = [chains[at + 1], chains[at - 1]].find((other) => other && isBeside(other[0]));
    const levelWith = (line: Cell) =>
      cells.filter((other) => other !== line && Math.abs(other.y - line.y) < 0.3 * line.size);
    const goesOn = (line: Cell) => /^\p{Ll}/u.test(line.text) || !levelWith(line).length;
    const hasOwnFigures = () => chain.filter((line) => levelWith(line).some(isFigure)).length > 1;
    if (!neighbour || !later.every(goesOn) || hasOwnFigures()) return chain;
    const y = neighbour.length === 1 ? neighbour[0].y : first.y;
    return { ...first, ...span, y, lastY: last.y, text: chain.map(({ text }) => text).join(" ") };
  });
}

/**
 * Returns the texts of each row's cells. If rows line up as a table, a row gets an empty text for each column that it
 * skips.
 */
export function tableRows(rows: Cell[][]): string[][] {
  const tables: Cell[][][] = [];
  for (const row of rows) {
    const table = tables.at(-1);
    if (table && continues(table, row)) table.push(row);
    else tables.push([row]);
  }
  return tables.flatMap((table) => {
    const [only = []] = table;
    const isJustified = only.every(
      (cell, at) => cell.left - (only[at - 1]?.right ?? cell.left) < MAX_WORD_GAP * cell.size && !isFigure(cell),
    );
    const texts = only.map(({ text }) => text);
    return table.length > 1 ? inColumns(table) : [isJustified ? [texts.join(" ")] : texts];
  });
}

function continues(table: Cell[][], row: Cell[]): boolean {
  const [above, first] = [table.at(-1)?.[0], row[0]];
  const ruler = table.findLast((cells) => cells.length > 1);
  if (!above || !first || !ruler || first.y - (above.lastY ?? above.y) > MAX_ROW_GAP * first.size) return false;
  const bridges = (cells: Cell[], others: Cell[]) =>
    cells.filter((cell) => others.filter((other) => overlapOf(cell, other) > 0).length > 1).length;
  if (row.length === 1) return !bridges(row, ruler);
  return bridges(row, ruler) + bridges(ruler, row) < Math.max(row.length, ruler.length) / 2;
}

function inColumns(table: Cell[][]): string[][] {
  const columns: Column[] = [];
  // The rows with the most cells are placed first, so that a cell that spans several columns does not merge them.
  for (const [at, row] of [...table.entries()].sort((one, other) => other[1].length - one[1].length)) {
    for (const cell of row) {
      const touched = columns.filter((column) => overlapOf(column, cell) > 0);
      const column = touched.find(({ rows }) => !rows.has(at)) ?? { ...cell, rows: new Set<number>(), cells: [] };
      if (!column.cells.length) columns.push(column);
      if (touched.length === 1)
        Object.assign(column, { left: Math.min(column.left, cell.left), right: Math.max(column.right, cell.right) });
      column.rows.add(at);
      column.cells.push(cell);
      columns.sort((one, other) => one.left - other.left);
    }
  }
  const positions = positionsOf(columns);
  return table.map((row) => {
    const texts: string[] = [];
    for (const cell of row) texts[Math.max(positions.get(cell) ?? 0, texts.length)] = cell.text;
    return Array.from(texts, (text) => text ?? "");
  });
}

/**
 * Numbers the columns. A left-aligned heading may not overlap the right-aligned figures under it, but it gets their
 * number.
 */
function positionsOf(columns: Column[]): Map<Cell, number> {
  const positions = new Map<Cell, number>();
  let position = -1;
  let taken: Column[] = [];
  for (const column of columns) {
    const isLabel = ({ cells }: Column) => cells.length === 1 && !cells.some(isFigure);
    const fits = (other: Column) =>
      (isLabel(other) || isLabel(column)) && [...column.rows].every((row) => !other.rows.has(row));
    if (taken.length && taken.every(fits)) taken.push(column);
    else [taken, position] = [[column], position + 1];
    for (const cell of column.cells) positions.set(cell, position);
  }
  return positions;
}
