import { findNumbers, fold, type Statement } from "plenum-agents";
import type { Asked, Entry } from "./asked.ts";

/** All that the model labelled in a request, as one list, without what it said twice or what its words do not bear out. */
export function entriesIn(statements: Statement<Asked>[], request: string): Entry[] {
  const listed = (subject: Exclude<keyof Asked, "places">): Entry[] =>
    statements.flatMap(({ quote, [subject]: entries }) => entries?.map((entry) => ({ ...entry, quote })) ?? []);
  const places = statements.flatMap(({ quote, places: is }) => (is ? { quote, is } : []));
  const [weather, money] = [listed("weather"), listed("money")];

  const holds = (outer: { quote: string }, inner: { quote: string }) => fold(outer.quote).includes(fold(inner.quote));
  // In "rain in the afternoon", the afternoon is not when they go out.
  const isAboutRain = (entry: Entry) =>
    entry.timeOfDay &&
    fold(request).split(fold(entry.quote)).length <= 2 &&
    weather.some((rain) => rain.rain === entry.timeOfDay || holds(rain, entry) || holds(entry, rain));
  // A small model that has no date to give takes a place or a sum for one.
  const isTaken = (entry: Entry) =>
    findNumbers(entry.quote).length < 2 && [...places, ...money].some((other) => other.quote === entry.quote);
  return [
    ...places.flatMap(({ quote, is }) => (is === "other" ? [] : { quote, is })),
    ...listed("otherPlaces").filter((entry) => !places.some((place) => holds(entry, place))),
    ...listed("people"),
    ...weather,
    ...money,
    ...listed("when").filter((entry) => !isAboutRain(entry) && !isTaken(entry)),
    ...listed("likes"),
    ...listed("asks").filter((entry) => !weather.some((rain) => holds(rain, entry))),
  ].filter(isBorneOut);
}

/** A small model labels "next week" as the 5th, or a sum as a number of adults. */
function isBorneOut({ quote, adults, wholeGroup, companions, dayOfMonth, lengthInHours = 0 }: Entry): boolean {
  const numbers = findNumbers(quote).map(({ value }) => value);
  const [count, exact] = [adults ?? wholeGroup ?? companions, dayOfMonth ?? (lengthInHours > 1 && lengthInHours)];
  if (exact) return numbers.includes(exact);
  return !count || numbers.length === 0 || numbers.includes(count);
}
