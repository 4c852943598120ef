import { type Heading, numberedHeadings, splitByHeadings } from "../formats/headings.ts";
import { CELL_BREAK, type Section } from "../formats/reading.ts";
import type { Line } from "./lay-out.ts";

export interface Page {
  lines: Line[];
  ocr: boolean;
}

const WORDS = /\p{L}+(?:-\p{L}+)*/gu;
const BROKEN_WORD = /(?<!\p{L})(\p{L}+)([-‐\u00AD])\n(\p{Ll}+)/gu;
/** A heading's font is at least this many times the size of the body's. */
const HEADING_SCALE = 1.15;
const MAX_LEVEL = 6;

/**
 * Splits pages into sections whose `place` names the page. In a document of several pages, it names the headings too.
 */
export function pageSections(pages: (Page | undefined)[]): Section[] {
  const lines = pages.flatMap(
    (page, at) => page?.lines.map((line) => ({ ...line, page: at + 1, ocr: page.ocr })) ?? [],
  );
  const texts = lines.map(({ text }) => text);
  const mend = hyphenMender(texts.join("\n"));
  const outline = splitByHeadings(texts, pages.length > 1 ? headingsOf(lines) : []);
  const sections: Section[] = [];
  for (const [at, { place, line }] of outline.entries()) {
    let current: Section | undefined;
    for (const { text, page, ocr } of lines.slice(line, outline[at + 1]?.line)) {
      if (current?.page !== page) {
        current = { place: place ? `page ${page}, ${place}` : `page ${page}`, text: "", page, ocr };
        sections.push(current);
      }
      current.text += `${text}\n`;
    }
  }
  return sections.map((section) => ({ ...section, text: mend(section.text) }));
}

/**
 * Finds lines in large type and numbered titles. A line that is repeated on many pages is a running header, and is
 * skipped.
 */
function headingsOf(lines: (Line & { ocr: boolean })[]): Heading[] {
  const [amounts, repeats] = [new Map<number, number>(), new Map<string, number>()];
  for (const { text, size } of lines) {
    amounts.set(Math.round(size), (amounts.get(Math.round(size)) ?? 0) + text.length);
    repeats.set(text, (repeats.get(text) ?? 0) + 1);
  }
  const usual = [...amounts].sort((one, other) => other[1] - one[1])[0]?.[0] ?? 0;
  const isTitle = (text: string) => /^.{0,12}\p{L}{2}.{0,78}(?<![.,;。])$/u.test(text) && !text.includes(CELL_BREAK);
  const large = lines.flatMap(({ text, size, ocr }, line) =>
    !ocr && size >= HEADING_SCALE * usual && isTitle(text) && (repeats.get(text) ?? 0) < 3
      ? { line, size: Math.round(size), title: text }
      : [],
  );
  const sizes = [...new Set(large.map(({ size }) => size))].sort((one, other) => other - one);
  const byLine = new Map(numberedHeadings(lines.map(({ text }) => text)).map((heading) => [heading.line, heading]));
  let last: (Heading & { end: number }) | undefined;
  for (const { line, size, title } of large) {
    const level = Math.min(sizes.indexOf(size) + 1, MAX_LEVEL);
    if (last?.end === line && last.level === level)
      Object.assign(last, { title: `${last.title} ${title}`, end: line + 1 });
    else {
      last = { line, level, title, end: line + 1 };
      byLine.set(line, last);
    }
  }
  return [...byLine.values()].sort((one, other) => one.line - other.line);
}

/**
 * Returns a function that joins words which are hyphenated across lines. The document itself serves as the dictionary.
 * The hyphen is kept if the word has one elsewhere, or if both halves appear as words elsewhere and the joined word
 * does not.
 */
function hyphenMender(document: string): (text: string) => string {
  const words = new Set(document.replace(BROKEN_WORD, " ").toLowerCase().match(WORDS));
  const has = (word: string) => words.has(word.toLowerCase());
  return (text) =>
    text.replace(BROKEN_WORD, (_, start: string, hyphen: string, end: string) => {
      const isCompound = has(`${start}-${end}`) || (!has(start + end) && start.length > 2 && has(start) && has(end));
      return isCompound && hyphen !== "\u00AD" ? `${start}-${end}` : start + end;
    });
}
