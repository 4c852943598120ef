import { fold } from "../../contracts/fold.ts";

type Range = [start: number, end: number];

/**
 * These characters are ignored, because Markdown's marks are not rendered, spacing varies, and quotation marks have
 * many shapes.
 */
const IGNORED = /[\s*_`~\\|>#"'“”‘’]/u;

function foldWithOrigins(text: string): { folded: string; origins: Range[] } {
  let folded = "";
  let offset = 0;
  const origins: Range[] = [];
  for (const character of text) {
    const plain = IGNORED.test(character) ? "" : fold(character).normalize("NFD");
    for (let unit = 0; unit < plain.length; unit++) origins.push([offset, offset + character.length]);
    folded += plain;
    offset += character.length;
  }
  return { folded, origins };
}

/**
 * Returns a function that finds every place where some words occur in `text`. A match inside a longer number does not
 * count.
 */
export function findWords(text: string): (words: string) => Range[] {
  const { folded, origins } = foldWithOrigins(text);
  return (words) => {
    const sought = foldWithOrigins(words).folded;
    const ranges: Range[] = [];
    for (let at = sought ? folded.indexOf(sought) : -1; at >= 0; at = folded.indexOf(sought, at + sought.length)) {
      const start = origins[at]?.[0] ?? 0;
      const end = origins[at + sought.length - 1]?.[1] ?? 0;
      const continues = /^\d/.test(sought) && /\d[,.]?$/.test(text.slice(Math.max(0, start - 2), start));
      const goesOn = /\d$/.test(sought) && /^[,.]?\d/.test(text.slice(end, end + 2));
      if (!continues && !goesOn) ranges.push([start, end]);
    }
    return ranges;
  };
}
