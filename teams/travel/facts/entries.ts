import { findQuantities, fold, type Quantity, type Statement } from "plenum-agents";
import type { Asked, Entry } from "./asked.ts";
import { calendarNames, partOfDayIn } from "./calendar.ts";

/** `findQuantities` gives durations in minutes, and counts a year as twelve months of 30 days. */
export const DAY_MINUTES = 24 * 60;
const YEAR_MINUTES = 360 * DAY_MINUTES;

const isAge = ({ kind, unit }: Quantity) => kind === "duration" && unit >= YEAR_MINUTES / 12;

/**
 * Flattens all that the model labelled in a request into one list. It drops repeats, and labels that their quotes do
 * not support.
 */
export function entriesIn(statements: Statement<Asked>[], request: string): Entry[] {
  const listed = (subject: Exclude<keyof Asked, "places">): Entry[] =>
    statements.flatMap(({ quote, [subject]: entries }) => entries?.map((entry) => ({ ...entry, quote })) ?? []);
  const places = statements.flatMap(({ quote, places: is }) => (is ? { quote, is } : []));
  const contains = (outer: { quote: string }, inner: { quote: string }) =>
    fold(outer.quote).includes(fold(inner.quote));
  // When a request says nothing on a subject, a small model quotes a place or a date for it, and labels "August" as
  // rain.
  const names = [...places, ...calendarNames(request)];
  const hasOwnWords = (entry: Entry) => !names.some((name) => contains(name, entry));
  const own = (subject: Parameters<typeof listed>[0]) => listed(subject).filter(hasOwnWords).filter(agreesWithQuote);

  // Words such as "late November" give the season. They say nothing of the day's weather.
  const namesMonth = ({ quote }: Entry) => calendarNames(quote).some(({ read }) => "month" in read(new Date()));
  const weather = own("weather").filter((entry) => !namesMonth(entry));
  // In "rain in the afternoon", the afternoon is not when they go out.
  const isAboutRain = (entry: Entry) =>
    entry.timeOfDay &&
    fold(request).split(fold(entry.quote)).length <= 2 &&
    weather.some((rain) => rain.rain === entry.timeOfDay || contains(rain, entry) || contains(entry, rain));
  const dates = listed("when").filter(({ date }) => date);
  return [
    ...places.flatMap(({ quote, is }) => (is === "other" ? [] : { quote, is })),
    ...listed("otherPlaces").filter((entry) => !places.some((place) => contains(entry, place))),
    ...peopleIn(listed("people").filter(hasOwnWords), request),
    ...weather,
    ...own("money"),
    ...own("when")
      .filter((entry) => entry.date || !dates.some((date) => contains(date, entry) && !partOfDayIn(entry.quote)))
      .map(withTimeFromQuote)
      .filter((entry) => !isAboutRain(entry)),
    ...own("likes"),
    // "Rain is forecast" states the weather, and does not ask about it.
    ...own("asks").filter((entry) => !weather.some((stated) => stated.rain !== "no" && contains(stated, entry))),
  ];
}

/**
 * Checks each count of people against its quote. A group's size may be a sum, as 3 is for "two adults and a child". If
 * the words count people and the model's number does not fit them, or it lists nobody, they are kept as `miscounted`.
 */
function peopleIn(entries: Entry[], request: string): Entry[] {
  if (entries.length === 0) {
    const passedOver = findQuantities(request).filter(({ kind, value }) => kind === "people" && value > 1);
    return passedOver.map(({ text }) => ({ quote: text, miscounted: true }));
  }
  const children = entries.reduce((sum, entry) => sum + (entry.children ?? 0), 0);
  return entries.flatMap((entry) => {
    if (agreesWithQuote(entry)) return withAgesInYears(entry);
    const { quote, companions, wholeGroup } = entry;
    const quantities = findQuantities(quote);
    const counts = quantities.filter(({ kind }) => kind === "people");
    if (counts.some(({ value }) => value + children === wholeGroup)) return entry;
    // Code cannot check a size for "trois adultes" or for "my wife and our 4-year-old".
    const isUncheckable = !companions && quantities.every(isAge);
    return counts.length || isUncheckable ? { quote, miscounted: true } : [];
  });
}

/** A small model gives the age 8 for "8 months old". */
function withAgesInYears(entry: Entry): Entry {
  const written = findQuantities(entry.quote).filter(isAge);
  const inYears = (age: number) => {
    const span = written.find(({ value, unit }) => value / unit === age);
    return span ? Math.floor(span.value / YEAR_MINUTES) : age;
  };
  return { ...entry, ages: entry.ages?.map(inYears) };
}

/**
 * A small model finds the words that say when, but it labels "Friday evening" as only a date, or makes up a clock time
 * for it. So a clock time stands only if its quote has one, and code reads the part of the day from the quote.
 */
function withTimeFromQuote(entry: Entry): Entry {
  const { quote, date, clock, timeOfDay } = entry;
  if (!date && !clock && !timeOfDay) return entry;
  const hasClock = clock && findQuantities(quote).some(({ kind }) => kind === "time" || kind === "plain");
  return hasClock ? entry : { quote, timeOfDay: partOfDayIn(quote) };
}

/**
 * Checks a label against what the number in its quote measures. A small model labels "4 days" as four adults, or
 * "early" as four hours.
 */
function agreesWithQuote({
  quote,
  adults,
  wholeGroup,
  companions,
  budget,
  lengthInHours,
  lengthInDays,
}: Entry): boolean {
  const quantities = findQuantities(quote);
  // For a question such as "what will it cost", a small model gives a budget of 0.
  if (budget !== undefined)
    return quantities.length ? quantities.some(({ kind }) => ["money", "things", "plain"].includes(kind)) : budget > 0;
  const count = adults ?? wholeGroup ?? companions;
  if (count !== undefined) {
    const isCount = ({ kind, value }: Quantity) =>
      ["people", "things", "plain"].includes(kind) && value === Math.abs(count);
    // Words with no number can name a pair, as "my parents" does, but no larger group.
    return quantities.length ? quantities.some(isCount) : count <= 2;
  }
  // `findQuantities` gives "half a day" the value 0.
  const length = lengthInHours ?? (lengthInDays !== undefined && lengthInDays < 1 ? lengthInDays : undefined);
  if (length === undefined) return true;
  return quantities.some(({ value }) => (length < 1 ? value === 0 : value === length * 60));
}
