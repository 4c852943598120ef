import { findDates, type ReadingContext, type Statement } from "plenum-agents";
import { type Language, WEEKDAYS, wording } from "../language.ts";

const DAY_MS = 86_400_000;
const LANGUAGES = ["en", "ja", "ko"] as const;

/** The name of a day or a month, such as "tomorrow" or "May". `read` gives its meaning on a given day. */
interface Name {
  words: string;
  pattern: RegExp;
  read(today: Date): { date: string } | { weekday: string } | { month: number };
}

const dayAfter = (today: Date, days: number) => new Date(today.getTime() + days * DAY_MS).toISOString().slice(0, 10);

function name(words: string, read: Name["read"]): Name {
  // "May" and "March" are also verbs, which people write without a capital.
  const flags = /^Ma/.test(words) ? "" : "i";
  return {
    words,
    read,
    pattern: new RegExp(`(?<![a-z\\d])${words}(?![a-rt-z])${words === "May" ? "(?! (?:I|we)\\b)" : ""}`, flags),
  };
}

function namesIn(language: Language): Name[] {
  const relative = new Intl.RelativeTimeFormat(language, { numeric: "auto" });
  const months = new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" });
  const ahead = (days: number) =>
    language === "en" && days === 2 ? "day after tomorrow" : relative.format(days, "day");
  return [
    ...[2, 1, 0].map((days) => name(ahead(days), (today) => ({ date: dayAfter(today, days) }))),
    ...WEEKDAYS.map((weekday, day) => name(wording(language).weekday(day), () => ({ weekday }))),
    ...Array.from({ length: 12 }, (_, at) => name(months.format(Date.UTC(2000, at)), () => ({ month: at + 1 }))),
    name(relative.format(1, "month"), (today) => ({ month: ((today.getUTCMonth() + 1) % 12) + 1 })),
  ];
}

// Intl is slow to start, so this table and the one below are built on first use.
let names: Name[] | undefined;

/**
 * Finds the names of days and months in a text, in order. A name inside a longer one, as in "day after tomorrow", is
 * skipped.
 */
export function calendarNames(text: string) {
  names ??= LANGUAGES.flatMap(namesIn);
  const found = names.flatMap(({ pattern, read }) => {
    const match = pattern.exec(text);
    return match ? { quote: match[0], index: match.index, read } : [];
  });
  return found
    .filter((one) => !found.some((other) => other.index < one.index && one.index < other.index + other.quote.length))
    .sort((a, b) => a.index - b.index);
}

/**
 * Reads when the trip starts. Code does this, because a small model misses dates and invents them. It takes the
 * request's first calendar date, or else the last day and month that the request names. A date with no year is its next
 * occurrence.
 */
export async function calendar({ request, date }: ReadingContext): Promise<Statement[]> {
  const today = new Date(date);
  const stated = (await findDates(request, date)).find(({ relative }) => !relative);
  if (stated) {
    const [day = "", otherWayRound] = stated.days;
    const coming = Array.from({ length: 366 }, (_, days) => dayAfter(today, days));
    const value = stated.yearAssumed ? coming.find((next) => next.slice(5) === day.slice(5)) : day;
    return [{ quote: stated.text, date: (!otherWayRound && value) || null, weekday: [], month: [] }];
  }
  // A new day replaces all that was known of the old one. An empty list clears a fact.
  const named = calendarNames(request).map(({ quote, read }) => ({ quote, ...read(today) }));
  const day = named.findLast((one) => !("month" in one));
  if (day && "date" in day) return [{ weekday: [], month: [], ...day }];
  return [day, named.findLast((one) => "month" in one)].flatMap((one) => (one ? { date: [], ...one } : []));
}

const PART_OF_DAY_AT = { 9: "morning", 15: "afternoon", 18: "evening", 22: "evening" } as const;

const partsOfDayIn = (language: Language) =>
  Object.entries(PART_OF_DAY_AT).flatMap(([hour, part]) => {
    const nameBy = (options: Intl.DateTimeFormatOptions) =>
      new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" })
        .formatToParts(Date.UTC(2000, 0, 1, Number(hour)))
        .find(({ type }) => type === "dayPeriod")?.value;
    // Of "in the morning", the last word is enough. Japanese also names a part of the day by its word for a.m. or p.m.
    const spellings = [
      nameBy({ dayPeriod: "long" })?.split(" ").at(-1),
      language === "ja" && part !== "evening" && nameBy({ hour: "numeric", hour12: true }),
    ];
    return spellings.flatMap((words) => (words ? { words, part } : []));
  });

let partsOfDay: ReturnType<typeof partsOfDayIn> | undefined;

/** The part of the day that a text names, as "Friday evening" and "午前中" do. */
export function partOfDayIn(text: string) {
  partsOfDay ??= LANGUAGES.flatMap(partsOfDayIn);
  return partsOfDay.find(({ words }) => text.toLowerCase().includes(words))?.part;
}
