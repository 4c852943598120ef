import type { Section } from "./reading.ts";

/**
 * `line` counts from 0, and `level` from 1. A heading with an empty title is a numbered clause. It closes earlier
 * headings, but is not shown in a passage's source.
 */
export interface Heading {
  line: number;
  level: number;
  title: string;
}

/**
 * One way to read a clause's number. `C.` has the style `A.` and the value 3, while `V.` may be a letter or a Roman
 * five.
 */
interface Numeral {
  style: string;
  value: number;
}

type OpenHeading = Heading & { numerals: Numeral[] };

/** The level that is given to a heading that was recognised only by its number. */
const NUMBERED_LEVEL = 9;
const MAX_TITLE = /^.{0,80}/su;
const MAX_GUESSED_TITLE_BYTES = 90;
const ROMAN = Array.from({ length: 40 }, (_, value) => romanOf(value));
const ALPHABETS = [
  "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
  "abcdefghijklmnopqrstuvwxyz",
  "가나다라마바사아자차카타파하",
  "一二三四五六七八九十",
];
const NUMBER = String.raw`\d{1,3}(?:\.\d{1,2})*|[IVX]+|[ivx]+|[${ALPHABETS.join("")}]`;
/**
 * These match the starts of `7. Limits`, `(b) Mould`, `7.2 Limits`, `Part B: Limits` and `제7조`. Each captures the
 * text before the number, the number, and the text after it.
 */
const CLAUSE_NUMBERS = [
  new RegExp(String.raw`^(\(?)(${NUMBER})([.)])(?: |(?=[^\x20-\x7e]))`, "u"),
  /^()(\d{1,2}(?:\.\d{1,2})+)() (?=\p{Lu}|\p{Lo})/u,
  new RegExp(String.raw`^(\p{Lu}\p{L}+ )(${NUMBER})()(?: ?[.:—–-](?!\d)|$)`, "u"),
  new RegExp(`^([제第]) ?(${NUMBER}) ?([편장절관조編章節款条])`, "u"),
];
/** In Korean and Japanese, an article's text follows its title on the same line: `제7조(면책) 회사는…`. */
const RUN_IN_TITLE = /^[제第][^(（]{2,8}[(（][^)）]+[)）]/;

export function romanOf(value: number): string {
  const [ones, tens] = [" I II III IV V VI VII VIII IX", " X XX XXX XL L LX LXX LXXX XC"].map((all) => all.split(" "));
  return "C".repeat(Math.min(value / 100, 9)) + tens?.[Math.floor(value / 10) % 10] + ones?.[value % 10];
}

function numeralsOf(line: string): Numeral[] {
  const start = line
    .slice(0, 40)
    .normalize("NFKC")
    .replace(/^[\s*_]+/, "");
  const [, before, number, after] = CLAUSE_NUMBERS.map((pattern) => pattern.exec(start)).find(Boolean) ?? [];
  if (!number) return [];
  const readings: [first: string, value: number][] = [
    [number.replace(/\d+/g, "1"), Number(number.split(".").at(-1))],
    [number === number.toUpperCase() ? "I" : "i", ROMAN.indexOf(number.toUpperCase())],
    ...ALPHABETS.map((letters): [string, number] => [letters.charAt(0), [...letters].indexOf(number) + 1]),
  ];
  return readings.flatMap(([first, value]) => (value > 0 ? [{ style: `${before}${first}${after}`, value }] : []));
}

const continues = (later: Numeral[] = [], earlier: Numeral[] = []): boolean =>
  later.some(({ style, value }) => earlier.some((other) => other.style === style && other.value === value - 1));

/**
 * Finds the headings of a text that does not mark them. They are short numbered lines that are neither sentences nor
 * list items.
 */
export function numberedHeadings(lines: string[]): Heading[] {
  const filled = lines.flatMap((text, line) =>
    text.trim() ? [{ text: text.trim(), line, as: numeralsOf(text) }] : [],
  );
  return filled.flatMap(({ text, line, as }, at) => {
    if (!as.length) return [];
    const [previous, next] = [filled[at - 1], filled[at + 1]];
    // A heading is followed by its text, whereas a list item has another item directly before or after it.
    const isListed = continues(next?.as, as) || (continues(as, previous?.as) && !/[.;。]$/.test(previous?.text ?? ""));
    // A line in the middle of a sentence may start with a number too.
    const isMidSentence =
      previous?.line === line - 1 && !previous.as.length && /[\p{Ll}\p{Lo},][^.:;。]{30}$/u.test(previous.text);
    const isWrapped = isMidSentence || (next?.line === line + 1 && !next.as.length && /^\p{Ll}/u.test(next.text));
    const isShort = Buffer.byteLength(text) <= MAX_GUESSED_TITLE_BYTES && !/[.,;:。、]$|; | \| /.test(text);
    const title = isShort && !isListed && !isWrapped ? text : (RUN_IN_TITLE.exec(text)?.[0] ?? "");
    return [{ line, level: NUMBERED_LEVEL, title }];
  });
}

/**
 * Splits a text into one section for each heading that has text under it. A section's `place` lists all the headings
 * above it, and `line` is where it starts. The headings themselves stay in the text.
 */
export function splitByHeadings(lines: string[], headings: Heading[]): (Section & { line: number })[] {
  const sections: (Section & { line: number })[] = [];
  let path: OpenHeading[] = [];
  let [start, bodyStart] = [0, 0];
  const close = (end: number) => {
    sections.push({ place: placeOf(path), text: lines.slice(start, end).join("\n"), line: start });
    start = end;
  };
  for (const heading of headings) {
    const next = enter(path, { ...heading, numerals: numeralsOf(heading.title || (lines[heading.line] ?? "")) });
    if (heading.title || placeOf(next) !== placeOf(path)) {
      if (lines.slice(bodyStart, heading.line).some((line) => /[^\s=-]/.test(line))) close(heading.line);
      bodyStart =
        heading.line + (heading.title === lines[heading.line]?.trim() || heading.level < NUMBERED_LEVEL ? 1 : 0);
    }
    path = next;
  }
  close(lines.length);
  return sections;
}

const placeOf = (path: Heading[]): string =>
  path.flatMap(({ title }) => title.replace(/\s+/g, " ").match(MAX_TITLE)?.[0] || []).join(" › ");

/**
 * Returns the path of open headings after `heading` begins. Many documents give all their headings the same level, and
 * show the outline only by numbers such as `III.`, `D.` and `5.`. So within one level, a heading replaces the heading
 * whose numbering it continues. If there is none, it goes under the last one.
 */
function enter(path: OpenHeading[], heading: OpenHeading): OpenHeading[] {
  const above = path.filter(({ level }) => level < heading.level);
  const peers = path.filter(
    ({ level, numerals }) => level === heading.level && numerals.length && heading.numerals.length,
  );
  const after = (follows: (value: number, earlier: number) => boolean) => {
    const fitting = (peer?: OpenHeading) =>
      heading.numerals.filter(({ style, value }) =>
        peer?.numerals.some((earlier) => earlier.style === style && follows(value, earlier.value)),
      );
    const at = peers.findLastIndex((peer) => fitting(peer).length);
    return at < 0 ? undefined : [...above, ...peers.slice(0, at), { ...heading, numerals: fitting(peers[at]) }];
  };
  const firsts = heading.numerals.filter(({ value }) => value === 1);
  const last = peers.at(-1);
  // A heading that starts counting from 1 again replaces the last heading. A clause that does so goes under it.
  const isRestart = last?.numerals[0]?.style === firsts[0]?.style && !(last?.title && !heading.title);
  return (
    after((value, earlier) => value === earlier + 1) ??
    (firsts.length && !isRestart && peers.length < NUMBERED_LEVEL
      ? [...above, ...peers, { ...heading, numerals: firsts }]
      : undefined) ??
    after(() => true) ?? [...above, ...peers, heading]
  );
}
