/** About 250 tokens in any script. */
export const MAX_PASSAGE_BYTES = 1100;
/** A paragraph may overrun a passage by this much: once cut, one half has the subject and the other the facts. */
const MAX_UNCUT_BYTES = 1.5 * MAX_PASSAGE_BYTES;
/** So little, a heading for one, is never left alone above what follows. */
const MIN_GROUP_BYTES = 100;

/** Where a text may be cut, best first: paragraphs, sentences, lines, words. Each matches just after its break. */
const BREAKS = [/(?<=\n\n)/, /(?<=[\p{L})"”][.!?]\n|\p{L}\p{L}[)"”]?[.!?] |[。！？])/u, /(?<=\n)/, /(?<=[\s、])/];
const UNBROKEN = new RegExp(`.{1,${MAX_PASSAGE_BYTES / 4}}`, "gsu");

/** Cuts a text into passages at its most natural breaks. Only white space is lost. */
export function splitText(text: string): string[] {
  return pack(cut(text, 0), MAX_PASSAGE_BYTES, MIN_GROUP_BYTES)
    .map((pieces) => pieces.join("").trim())
    .filter(Boolean);
}

/** Groups neighbours for as long as they fit in `bytes`. A group takes any piece until it has `minimum`. */
export function pack(pieces: string[], bytes: number, minimum = 0): string[][] {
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
  const pattern = BREAKS[level];
  return pattern ? text.split(pattern).flatMap((piece) => cut(piece, level + 1)) : (text.match(UNBROKEN) ?? []);
}
