export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A piece of text on one line of a page. `y` is its baseline, measured from the top, and `size` is its font size. */
export interface Fragment {
  text: string;
  left: number;
  right: number;
  y: number;
  size: number;
  /** Its position in the order in which the page was drawn. Text that OCR found has none. */
  order?: number | undefined;
}

/** Fragments with no wide gap between them: a line of a paragraph, or a cell of a table. */
export interface Cell extends Fragment {
  /** The `order` of its last fragment. */
  lastOrder?: number | undefined;
  /** The baseline of its last line, if it has several. */
  lastY?: number;
}

export const isFigure = ({ text }: Fragment): boolean => /^\P{L}*\d\P{L}*\p{L}{0,3}$/u.test(text);

export const overlapOf = (one: Pick<Box, "left" | "right">, other: Pick<Box, "left" | "right">): number =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left);

const middleOf = ({ y, size }: Fragment) => y - 0.35 * size;

/** Groups items into lines, from the top of the page down. Each line is sorted from left to right. */
export function rowsOf<Item extends Fragment>(items: Item[]): Item[][] {
  const rows: Item[][] = [];
  let longest: Item | undefined;
  for (const item of items.toSorted((one, other) => middleOf(one) - middleOf(other))) {
    if (!longest || middleOf(item) - middleOf(longest) > 0.65 * Math.min(item.size, longest.size)) {
      rows.push([]);
      longest = item;
    } else if (item.right - item.left > longest.right - longest.left) longest = item;
    rows.at(-1)?.push(item);
  }
  return rows.map((row) => row.sort((one, other) => one.left - other.left));
}
