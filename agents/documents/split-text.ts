/** About 250 tokens in any script. */
export const MAX_PASSAGE_BYTES = 1100;
/** Less than a passage, so that a heading is never left alone above a paragraph that would fill one. */
const MAX_UNCUT_BYTES = MAX_PASSAGE_BYTES - 150;

/** Where a text may be cut, best first: paragraphs, sentences, lines, words. Each matches just after its break. */
const BREAKS = [/(?<=\n\n)/, /(?<=[\p{L})"”][.!?]\n|\p{L}\p{L}[)"”]?[.!?] |[。！？])/u, /(?<=\n)/, /(?<=[\s、])/];
const UNBROKEN = new RegExp(`.{1,${Math.floor(MAX_UNCUT_BYTES / 4)}}`, "gsu");

/** Cuts a text into passages at its most natural breaks. Only white space is lost. */
export function splitText(text: string): string[] {
  return pack(cut(text, 0), MAX_PASSAGE_BYTES)
    .map((pieces) => pieces.join("").trim())
    .filter(Boolean);
}

/** Groups neighbours for as long as they fit in `bytes`. A larger piece stands alone. */
export function pack(pieces: string[], bytes: number): string[][] {
  const groups: string[][] = [];
  let left = -1;
  for (const piece of pieces) {
    const size = Buffer.byteLength(piece);
    if (size > left) {
      groups.push([]);
      left = bytes;
    }
    groups.at(-1)?.push(piece);
    left -= size;
  }
  return groups;
}

function cut(text: string, level: number): string[] {
  if (Buffer.byteLength(text) <= MAX_UNCUT_BYTES) return [text];
  const pattern = BREAKS[level];
  return pattern ? text.split(pattern).flatMap((piece) => cut(piece, level + 1)) : (text.match(UNBROKEN) ?? []);
}
