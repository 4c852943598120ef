import { CELL_BREAK } from "./formats/reading.ts";

/** This is about 250 tokens in any script. */
export const MAX_PASSAGE_BYTES = 1100;
/**
 * A paragraph of up to this size is kept whole. If it were cut, one half would have the subject and the other the
 * facts.
 */
export const MAX_UNCUT_BYTES = 1.5 * MAX_PASSAGE_BYTES;
/** A piece smaller than this, such as a heading, is always kept with what follows it. */
const MIN_GROUP_BYTES = 100;

/** The places where a text may be cut, best first: after paragraphs, sentences, lines and words. */
const BREAKS = [/(?<=\n\n)/, /(?<=[\p{L})"”][.!?]\n|\p{L}\p{L}[)"”]?[.!?] |[。！？])/u, /(?<=\n)/, /(?<=[\s、])/];
const UNBROKEN = new RegExp(`.{1,${MAX_PASSAGE_BYTES / 4}}`, "gsu");

/** Cuts a text into passages at its most natural breaks. Only white space is lost, and a table that is cut repeats its header. */
export function splitText(text: string): string[] {
  return pack(cut(text, 0), MAX_PASSAGE_BYTES, MIN_GROUP_BYTES)
    .map((pieces) => pieces.join("").trim())
    .filter(Boolean);
}

/**
 * Groups neighbouring pieces for as long as they fit in `bytes`. A group smaller than `minimum` takes the next piece
 * regardless.
 */
function pack(pieces: string[], bytes: number, minimum = 0): string[][] {
  const groups: string[][] = [];
  let filled = Number.POSITIVE_INFINITY;
  for (const piece of pieces) {
    const size = Buffer.byteLength(piece);
    if (filled + size > bytes && filled >= minimum) {
      groups.push([]);
      filled = 0;
    }
    groups.at(-1)?.push(piece);
    filled += size;
  }
  return groups;
}

function cut(text: string, level: number): string[] {
  if (Buffer.byteLength(text) <= MAX_UNCUT_BYTES) return [text];
  if (level === 1 && isTable(text)) return cutTable(text);
  const pattern = BREAKS[level];
  return pattern ? text.split(pattern).flatMap((piece) => cut(piece, level + 1)) : (text.match(UNBROKEN) ?? []);
}

function isTable(paragraph: string): boolean {
  const lines = paragraph.trim().split("\n");
  return lines.length > 2 && lines.filter((line) => line.includes(CELL_BREAK)).length > lines.length * 0.8;
}

/** The first row counts as a header if it has no figures other than years, and the other rows do have figures. */
function cutTable(table: string): string[] {
  const [first = "", ...rows] = table.replace(/^\n+/, "").split(/(?<=\n)/);
  const hasFigure = (row: string) => /\d/.test(row.replace(/\b(19|20)\d\d\b/g, ""));
  const size = Buffer.byteLength(first);
  const isHeader = first.includes(CELL_BREAK) && size < MAX_PASSAGE_BYTES / 2 && !hasFigure(first);
  const pieces = rows.flatMap((row) => cut(row, 2));
  if (!isHeader || rows.filter(hasFigure).length < rows.length / 2) return [...cut(first, 2), ...pieces];
  return pack(pieces, MAX_PASSAGE_BYTES - size).map((group) => first + group.join(""));
}
