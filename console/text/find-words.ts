import { fold } from "../../contracts/fold.ts";

export type Range = [start: number, end: number];

/** Markdown's marks vanish on the page, spaces vary, and a quotation mark has many shapes. */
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

/** Gives a function that finds each place where some words stand in `text`, but not inside a longer number. */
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
