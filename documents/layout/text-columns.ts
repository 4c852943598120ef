import { type Cell, isFigure, rowsOf } from "./fragment.ts";

/**
 * The narrowest column of prose, and the height of the empty band that ends a set of columns, as multiples of the font
 * size.
 */
const MIN_COLUMN = 8;
const BAND = 3;
const MAX_GUTTERS = 8;

/** Cuts a page into the regions that are read one after another: what is above its columns, each column, and the rest. */
export function splitColumns(cells: Cell[]): Cell[][] {
  const sorted = cells.toSorted((one, other) => one.y - other.y);
  for (const gutter of guttersOf(cells)) {
    const crosses = (cell?: Cell) => cell && cell.left < gutter && cell.right > gutter;
    let start = 0;
    for (let end = 1; end <= sorted.length; end++) {
      const [last, next] = [sorted[end - 1], sorted[end]];
      if (last && next && !crosses(last) && !crosses(next) && next.y - last.y < BAND * next.size) continue;
      const stretch = sorted.slice(start, end);
      const [left, right] = [
        stretch.filter((cell) => cell.left < gutter),
        stretch.filter((cell) => cell.left >= gutter),
      ];
      if (areColumns(left, right))
        return [sorted.slice(0, start), left, right, sorted.slice(end)].flatMap(splitColumns);
      start = end;
    }
  }
  return cells.length ? [cells] : [];
}

/**
 * Returns the positions where a gap between columns may be: just before several long lines start, or just after several
 * end.
 */
function guttersOf(cells: Cell[]): number[] {
  const edges = new Map<number, number>();
  for (const { left, right, size } of cells) {
    if (right - left < MIN_COLUMN * size) continue;
    const step = Math.ceil(size / 4);
    for (const edge of [Math.floor(left / step) - 1, Math.ceil(right / step) + 1]) {
      edges.set(edge * step, (edges.get(edge * step) ?? 0) + 1);
    }
  }
  const shared = [...edges].filter(([, count]) => count > 1).sort((one, other) => other[1] - one[1]);
  return shared.slice(0, MAX_GUTTERS).map(([edge]) => edge);
}

/** Tells columns of prose from a table. A table's cells are not running prose, or else they are drawn row by row. */
function areColumns(left: Cell[], right: Cell[]): boolean {
  if (!left.length || !right.length) return false;
  const [less = 0, more = 0] = [left, right].map(runningLines).sort((one, other) => one - other);
  const isBesideFigures = [left, right].some(
    (side) => side.filter(isFigure).length > side.length / 2 && rowsOf(side).length > more / 2,
  );
  const drawn = [...left, ...right].filter(({ order }) => order !== undefined);
  if (!drawn.length) return less >= 3;
  const onLeft = new Set(left);
  const sides = drawn.sort((one, other) => (one.order ?? 0) - (other.order ?? 0)).map((cell) => onLeft.has(cell));
  const changes = sides.filter((side, at) => at && side !== sides[at - 1]).length;
  return changes <= Math.max(2, more / 4) ? less >= 2 || (more >= 4 && !isBesideFigures) : less >= 8 && changes > less;
}

/** Counts the long lines whose sentence goes on in the line below. */
function runningLines(cells: Cell[]): number {
  const lines = rowsOf(cells).flatMap((row) => row.slice(0, 1));
  const widths = lines.map(({ left, right }) => right - left);
  const full = 0.8 * (widths.toSorted((one, other) => other - one)[Math.floor(widths.length / 5)] ?? 0);
  return lines.filter(({ size, y, text }, at) => {
    const below = lines[at + 1];
    const goesOn = below && below.y - y < 2.2 * size && /^[\p{Ll}\p{Lo}]/u.test(below.text) && /\D$/.test(text);
    return goesOn && (widths[at] ?? 0) >= Math.max(full, MIN_COLUMN * size);
  }).length;
}
