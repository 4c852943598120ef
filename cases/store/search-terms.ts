/** Scripts that put no spaces between words, or that join particles to them. */
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{scx=${script}}`)
  .join("");
const PIECE = new RegExp(`(?<run>[${UNSPACED}]+)|(?<word>(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+)|\\S`, "gu");
const LATIN_ACCENTS = /[\u0300-\u036f]/g;
const MAX_WORD = 32;

type Split = (characters: string[]) => string[];

function termsOf(text: string, ofRun: Split, ofWord: Split): string[] {
  const terms = new Set<string>();
  const seen = new Set<string>();
  const folded = text.normalize("NFKD").toLowerCase().replace(LATIN_ACCENTS, "").normalize("NFC");
  for (const { 0: piece, groups } of folded.matchAll(PIECE)) {
    if (seen.has(piece)) continue;
    seen.add(piece);
    if (groups?.run) for (const term of ofRun([...piece])) terms.add(term);
    else if (groups?.word) for (const term of ofWord([...piece].slice(0, MAX_WORD))) terms.add(term);
    else terms.add(`§${piece.codePointAt(0)}`);
  }
  return [...terms];
}

const pairs: Split = (characters) => characters.slice(1).map((second, index) => characters[index] + second);
const beginnings: Split = (characters) => characters.map((_, index) => characters.slice(0, index + 1).join(""));

/**
 * A text is found by the beginning of any word, by any part of a run of Japanese, Chinese or Korean, and by its
 * symbols. No term holds a character that means something to either database.
 */
export const indexTerms = (text: string): string[] => termsOf(text, (run) => [...run, ...pairs(run)], beginnings);

/** The terms that a text must have in order to match. */
export const queryTerms = (query: string): string[] =>
  termsOf(
    query,
    (run) => (run.length > 1 ? pairs(run) : run),
    (word) => [word.join("")],
  );
