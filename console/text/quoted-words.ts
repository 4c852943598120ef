import { CITATION } from "../../contracts/citations.ts";
import { QUOTED } from "../../contracts/quotations.ts";

const ELLIPSIS = /\[?(?:\.{3}|…)\]?/;
// Writers put their own comma or full stop inside the marks.
const LAST_STOP = /[.,;:。、]$/;

/** The pieces of each quotation in `text`, to be marked in the passage that it cites. */
export function quotedWords(text: string): string[] {
  return [...text.matchAll(QUOTED)]
    .flatMap((match) => match.slice(1).join("").replace(CITATION, "").split(ELLIPSIS))
    .map((piece) => piece.trim().replace(LAST_STOP, ""))
    .filter((piece) => piece.length > 1);
}
