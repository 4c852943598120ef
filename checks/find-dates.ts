import { setImmediate } from "node:timers/promises";
import type { Chrono, ParsedResult, Parser } from "chrono-node";
import { foldWidth } from "./find-numbers.ts";

export interface FoundDate {
  /** The day as YYYY-MM-DD. There are two if day and month could be either way round, as in 03/04/2026. */
  days: string[];
  /** The date exactly as it is written at `index`. */
  text: string;
  index: number;
  /** Whether the date is counted from today, as "yesterday" and "3 days ago" are. */
  relative: boolean;
  /**
   * Whether the text gave no year. The date is then taken to follow the one before it in the text, and is never put in
   * the future.
   */
  yearAssumed: boolean;
}

/** chrono is slow on long text, so it reads only the surroundings of something that may be a date. */
const LIKELY_DATE =
  /\d[-/.] ?\d{1,2}[-/.] ?\d|\b\d{1,2}\/\d{1,2}\b|[\d一二三四五六七八九十] ?[月월]|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.? \d|\d(?:st|nd|rd|th)?(?: of)?[ -](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|yesterday|today|last night|this morning|days? ago|昨日|今日|어제|오늘/gi;
const RELATIVE = /yesterday|today|last night|this morning|ago|昨日|今日|어제|오늘/i;
const REACH = 30;
const MAX_STRETCHES = 100;
const MAX_STRETCH = 1000;

const KOREAN: Parser = {
  pattern: () => /(?:(\d{4}) ?년 ?)?(\d{1,2}) ?월 ?(\d{1,2}) ?일|(\d{4})\. (\d{1,2})\. (\d{1,2})|어제|오늘/,
  extract({ refDate }, [word, ...parts]) {
    const [day, month, year] = parts.filter(Boolean).map(Number).reverse();
    if (day !== undefined && month !== undefined) {
      const exists = new Date(year ?? refDate.getFullYear(), month - 1, day).getMonth() + 1 === month;
      return exists ? { day, month, ...(year ? { year } : {}) } : null;
    }
    const date = new Date(refDate.getFullYear(), refDate.getMonth(), refDate.getDate() - (word === "어제" ? 1 : 0));
    return { day: date.getDate(), month: date.getMonth() + 1, year: date.getFullYear() };
  },
};

/** Finds the words that name one day in English, Japanese or Korean text, in order. `today` is YYYY-MM-DD. */
export async function findDates(text: string, today: string): Promise<FoundDate[]> {
  const folded = foldWidth(text);
  const stretches = stretchesOf(folded);
  if (!stretches.length) return [];
  const { en, ja, Chrono } = await import("chrono-node");
  const readers = [en.casual, en.GB, ja.casual, new Chrono({ parsers: [KOREAN], refiners: [] })];
  const noon = new Date(`${today}T12:00`);

  const dates: FoundDate[] = [];
  for (const [from, to] of stretches) {
    const parsed: ParsedResult[] = [];
    for (const reader of readers) {
      // Parsing a table full of dates would block the server, so the event loop gets a turn before each parse.
      await setImmediate();
      parsed.push(...withoutRanges(reader).parse(folded.slice(from, to), noon));
    }
    const results = parsed
      .filter(
        (result) =>
          namesOneDay(result) && !/^\d\d/.test(folded.slice(from + result.index - 1, from + result.index + 1)),
      )
      .sort((a, b) => a.index - b.index || b.text.length - a.text.length);
    for (const { start, index: offset, text: words } of results) {
      const index = from + offset;
      const last = dates.at(-1);
      const overlaps = last && index < last.index + last.text.length;
      const monthAndDay = [start.get("month"), start.get("day")].map((part) => String(part).padStart(2, "0")).join("-");
      const yearAssumed = !start.isCertain("year") || endsInOtherNumber(words, folded.slice(index + words.length));
      const day = `${yearAssumed ? yearOf(monthAndDay, dates.at(overlaps ? -2 : -1)?.days[0], today) : start.get("year")}-${monthAndDay}`;
      if (!overlaps) {
        const relative = RELATIVE.test(words);
        dates.push({ days: [day], text: text.slice(index, index + words.length), index, relative, yearAssumed });
      } else if (last.yearAssumed === yearAssumed && !/\d{4}[-/.]/.test(words.slice(0, 5)) && !last.days.includes(day))
        last.days = [...last.days, day].sort().slice(0, 2);
    }
  }
  return dates;
}

function stretchesOf(text: string): [number, number][] {
  const stretches: [number, number][] = [];
  for (const { index } of text.matchAll(LIKELY_DATE)) {
    const last = stretches.at(-1);
    if (last && index - REACH < last[1] && index - last[0] < MAX_STRETCH) last[1] = index + REACH;
    else if (stretches.push([Math.max(last?.[1] ?? 0, index - REACH), index + REACH]) === MAX_STRETCHES) break;
  }
  return stretches;
}

/** Copies a parser without its merging of ranges, so that "March 3 - March 9" is read as two dates. */
function withoutRanges(reader: Chrono): Chrono {
  const copy = reader.clone();
  copy.refiners = copy.refiners.filter((refiner) => !refiner.constructor.name.includes("Range"));
  return copy;
}

/** Rejects a month, a weekday, a fraction and a duration, which chrono also reads as dates. */
const namesOneDay = ({ start, text }: ParsedResult): boolean =>
  start.isCertain("day") &&
  start.isCertain("month") &&
  !/(?<![\d/])(?:[1-7]\/[2348]|24\/7)(?![\d/])|\b(?:weeks?|months?|years?|hours?|minutes?|now)\b|\bdays?\b(?! ago| before yesterday)/i.test(
    text,
  ) &&
  new RegExp(LIKELY_DATE.source, "i").test(text);

/** chrono takes any two digits for the year, as in "May 5, 12 windows broke" and "5 May 11.30pm". */
const endsInOtherNumber = (words: string, after: string): boolean =>
  /[a-z.](?: \d{1,2},?|,) \d{2}$/i.test(words) || (/[a-z.] \d{2}$/i.test(words) && /^[.,]\d/.test(after));

function yearOf(monthAndDay: string, previous: string | undefined, today: string): number {
  const latest = Number(today.slice(0, 4)) - (monthAndDay > today.slice(5) ? 1 : 0);
  return previous ? Math.min(latest, Number(previous.slice(0, 4)) + (monthAndDay < previous.slice(5) ? 1 : 0)) : latest;
}
