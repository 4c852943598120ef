import { findAmounts, fold, numbersIn, type ReadingContext, type Statement } from "plenum-agents";
import { findPlaces, placesNamed, TOKYO } from "../data/gazetteer.ts";
import { WEEKDAYS, wording } from "../language.ts";
import { type Asked, DAYS_AHEAD, type Entry, type Labels, TOPIC_OF } from "./asked.ts";
import type { TripFacts } from "./facts.ts";
import { onlySum, plainPlaces } from "./read-without-model.ts";

type Known = Partial<TripFacts>;
type Resolved = Statement<TripFacts>[];
/** The valid statements of one name, in order. */
type Said = <Name extends keyof Labels>(name: Name) => { quote: string; value: Labels[Name] }[];

const ADULT_AGE = 18;
const DAY_MS = 86_400_000;
const PARTS_OF_DAY = {
  morning: { startHour: 9, hours: 4 },
  afternoon: { startHour: 13, hours: 5 },
  evening: { startHour: 18, hours: 4 },
};
const HALF_DAY_HOURS = 4;
/** The fact that is unread when the model's words on a subject fail their check. */
const FACT_OF: Partial<Record<keyof Asked, keyof TripFacts>> = {
  places: "to",
  people: "adults",
  weather: "rain",
  money: "budget",
  when: "days",
};

/** Turns what the model labelled in one request into the trip's facts. */
export function resolve(statements: Statement<Asked>[], context: ReadingContext): Resolved {
  const known: Known = context.known;
  const entriesOf = (subject: keyof Asked): Entry[] =>
    statements.flatMap(({ quote, [subject]: entries }) => entries?.map((entry) => ({ ...entry, quote })) ?? []);
  // A small model uses words twice. In "rain in the afternoon", the afternoon is not when they go out.
  const spent = [...entriesOf("weather"), ...entriesOf("money")];
  const entries = [
    ...spent,
    ...entriesOf("places"),
    ...entriesOf("people"),
    ...entriesOf("likes"),
    ...entriesOf("when").filter((entry) => !repeats(entry, spent, context.request)),
    ...entriesOf("asks").filter((entry) => !repeats(entry, spent, context.request)),
  ].filter(isBorneOut);
  const said = ((name: keyof Labels) =>
    entries.flatMap(({ quote, [name]: value }) => (value === undefined ? [] : { quote, value }))) as Said;
  const failed = statements.flatMap(({ quote, ...subjects }) =>
    Object.entries(FACT_OF).flatMap(([subject, fact]) =>
      subjects[subject as keyof Asked] === null ? { quote, [fact]: null } : [],
    ),
  );
  return [
    ...failed,
    ...places(said, known, context.request),
    ...party(said, known),
    ...money(said, known, context.request),
    ...calendar(said, context.date),
    ...said("timeOfDay").map(({ quote, value }) => ({ quote, ...PARTS_OF_DAY[value] })),
    ...said("clock").map(({ quote, value }) => ({ quote, startHour: hourOf(value) })),
    ...said("lengthInDays").map(({ quote, value }) =>
      value < 1 ? { quote, hours: HALF_DAY_HOURS } : { quote, days: Math.ceil(value) },
    ),
    // A small model writes half a day as 0.5 under either name.
    ...said("lengthInHours").map(({ quote, value }) => ({ quote, hours: value < 1 ? HALF_DAY_HOURS : value })),
    ...said("rain").map(({ quote, value }) => ({
      quote,
      rain: value !== "no",
      rainTime: value === "morning" || value === "afternoon" ? value : [],
    })),
    ...said("sightKind").map(({ quote, value }) => ({ quote, likes: [value] })),
    ...said("routeKind").map(({ quote, value }) => ({ quote, prefer: value })),
    // What could not be answered belongs to one request alone.
    { quote: "", cannotAnswer: [] },
    ...said("topic").flatMap(({ quote, value }) => (TOPIC_OF[value] ? { quote, cannotAnswer: [TOPIC_OF[value]] } : [])),
  ] as Resolved;
}

/** A small model labels "next week" as the 5th, or a sum as a number of adults. The words must bear a number out. */
function isBorneOut({ quote, adults, wholeGroup, companions, dayOfMonth, lengthInHours = 0 }: Entry): boolean {
  const numbers = numbersIn(quote);
  const [count, exact] = [adults ?? wholeGroup ?? companions, dayOfMonth ?? (lengthInHours > 1 && lengthInHours)];
  if (exact) return numbers.includes(exact);
  return !count || numbers.length === 0 || numbers.includes(count);
}

/** Whether an entry only quotes again what another has read. "Rain tomorrow" and "$300 for two days" do each say two things. */
function repeats({ quote, timeOfDay }: Entry, others: Entry[], request: string): boolean {
  const words = fold(quote);
  const isSaidOnce = fold(request).split(words).length <= 2;
  return others.some((other) =>
    timeOfDay && other.rain
      ? isSaidOnce &&
        (other.rain === timeOfDay || fold(other.quote).includes(words) || words.includes(fold(other.quote)))
      : fold(other.quote) === words && numbersIn(quote).length < 2,
  );
}

function hourOf(clock: string): number | null {
  const [, hour, minute] = /^(\d\d?):(\d\d)$/.exec(clock) ?? [];
  return hour ? Number(hour) + Number(minute) / 60 : null;
}

function places(said: Said, known: Known, request: string): Statement[] {
  const labelled = said("is").flatMap(({ quote, value: role }) =>
    placesNamed(quote).map((place) => ({ quote, place, role })),
  );
  const named = (role: Labels["is"]) => {
    const all = labelled
      .filter((label) => label.role === role)
      .map((label) => ({ ...label, name: label.place.names.en }));
    const distinct = all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
    // "Tokyo" adds nothing to a place in it.
    const specific = distinct.filter(({ place }) => place !== TOKYO);
    return specific.length || (role === "to" && known.to) ? specific : distinct;
  };
  const [from, thenFrom] = named("from");
  const listed = findPlaces(request).filter(({ place }) => place.kind !== "unknown" && place !== TOKYO);
  const passedOver = listed.filter(({ place }) => !labelled.some((label) => label.place === place));
  // Beside a start, the only other place that a first request names is where they go.
  const [other] = from && !known.to && passedOver.length === 1 && named("to").length === 0 ? passedOver : [];
  const [to, ...also] = other ? [{ quote: other.words, name: other.place.names.en }] : named("to");
  const skipped = named("skip").map(({ quote, name }, index) => ({
    quote,
    skip: [...(index ? [] : (known.skip ?? [])), name],
  }));

  // A small model may pass over a name, quote "my hotel" without one, or quote a whole journey. Where its labels leave
  // a first request's listed places in doubt, they are read as they are with no model.
  const hasEnd = to !== undefined && findPlaces(to.quote).some(({ place }) => place !== TOKYO);
  const isWholeJourney = labelled.some(
    ({ quote }) => plainPlaces(quote).filter((end) => end.from || end.to).length > 1,
  );
  const isInDoubt =
    !known.to && !hasEnd && skipped.length === 0 && (passedOver.length > 0 || (from && !to && listed.length > 0));
  const isAllPassedOver = labelled.length === 0 && !known.to;
  if (isWholeJourney || isInDoubt || isAllPassedOver) return plainPlaces(request);

  const plainStart = plainPlaces(request).find(
    (end) => end.from && !labelled.some(({ place }) => place.names.en === end.from),
  );
  return [
    from ? { quote: from.quote, from: from.name, thenFrom: [] } : known.from ? undefined : plainStart,
    to && { quote: to.quote, to: to.name, also: [], thenFrom: [] },
    thenFrom && { quote: thenFrom.quote, thenFrom: thenFrom.name },
    ...also.map(({ quote, name }) => ({ quote, also: [name] })),
    ...skipped,
  ].filter((statement) => statement !== undefined);
}

const sumOf = (stated: { value: number }[]) => stated.reduce((sum, { value }) => sum + value, 0);
const quoteOf = (...stated: { quote: string }[]) => [...new Set(stated.map(({ quote }) => quote))].join(" … ");

function party(said: Said, known: Known): Resolved {
  // One adult with no number, such as "my husband", is a person who comes along and not the size of the party.
  const isPerson = ({ quote, value }: { quote: string; value: number }) => value === 1 && numbersIn(quote).length === 0;
  const companions = [...said("companions"), ...said("adults").filter(isPerson)];
  const adults = said("adults").filter((entry) => !isPerson(entry));
  const [young, group] = [said("children"), said("wholeGroup").at(-1)];
  const aged = said("ages").filter(({ value }) => value.length > 0);
  const stated = aged.flatMap(({ value }) => value);
  const ages = stated.filter((age) => age < ADULT_AGE);
  const grownUp = stated.length - ages.length;
  // "Two children, aged 5 and 10" comes as one entry or as several, which then speak of the same children.
  const unaged = sumOf(young.filter(({ quote }) => !aged.some((entry) => entry.quote === quote)));
  const children = young.length
    ? Math.max(unaged, sumOf(young) - unaged - grownUp, ages.length)
    : (known.children ?? 0);

  const resolved: Resolved = [];
  if (young.length) resolved.push({ quote: quoteOf(...young), children });
  if (ages.length) resolved.push({ quote: quoteOf(...aged), childAges: ages });
  if (adults.length) resolved.push({ quote: quoteOf(...adults), adults: sumOf(adults) });
  else if (group) resolved.push({ quote: group.quote, adults: group.value - children });
  else if (companions.length || grownUp) {
    resolved.push({
      quote: quoteOf(...companions, ...(grownUp ? aged : [])),
      adults: (known.adults ?? 1) + sumOf(companions) + grownUp,
    });
  }
  return resolved;
}

function money(said: Said, known: Known, request: string): Statement[] {
  const [percent, change] = [said("percentChange").at(-1), said("added").at(-1)];
  const [perPerson, perDay] = [said("perPerson").at(-1), said("perDay").at(-1)];
  const stated = perPerson ?? perDay ?? said("budget").at(-1);
  const sum = stated && sumIn(stated, request);
  // Beside a change, the old sum is only being repeated.
  const isNew = sum && !((percent || change) && sum.value === known.budget);
  if (stated && isNew) {
    const budgetPer = [perPerson && "person", perDay && "day"].filter(Boolean).join(" and ") || [];
    return [{ quote: stated.quote, budget: sum.value, currency: sum.currency ?? undefined, budgetPer }];
  }

  const { budget } = known;
  if (percent)
    return [{ quote: percent.quote, budget: budget ? Math.round(budget * (1 + percent.value / 100)) : null }];
  if (change)
    return [
      {
        quote: change.quote,
        budget: budget && sumIn({ ...change, value: Math.abs(change.value) }, request) ? budget + change.value : null,
      },
    ];
  return stated ? [{ quote: stated.quote, budget: null }] : onlySum(request);
}

/** Code reads the sum from the words themselves, because a small model misreads "2万5千円". */
function sumIn({ quote, value }: { quote: string; value: number }, request: string) {
  const words = fold(quote);
  const sums = findAmounts(request).filter(({ text }) => words.includes(fold(text)) || fold(text).includes(words));
  const bare = findAmounts(`${quote} yen`).at(-1)?.value ?? (words.includes(String(value)) ? value : undefined);
  return sums.find((sum) => sum.value === value) ?? sums.at(-1) ?? (bare ? { value: bare, currency: null } : undefined);
}

/** A small model mixes up the Japanese and Korean weekdays, so code looks their names up. */
const weekdayIn = (words: string) =>
  WEEKDAYS.find((_, day) => (["ja", "ko"] as const).some((language) => words.includes(wording(language).weekday(day))));

/** A day with no year is the next of its kind. A new day replaces whatever was known of the old one. */
function calendar(said: Said, today: string): Statement[] {
  const [day, month, dayOfMonth] = [said("day").at(-1), said("month").at(-1), said("dayOfMonth").at(-1)];
  const after = (days: number) => new Date(Date.parse(today) + days * DAY_MS);
  const dated = (quote: string, date: Date | undefined) => [
    { quote, date: date?.toISOString().slice(0, 10) ?? null, weekday: [], month: [] },
  ];
  if (dayOfMonth) {
    const fits = (date: Date) =>
      date.getUTCDate() === dayOfMonth.value && (!month || date.getUTCMonth() + 1 === month.value);
    const date = Array.from({ length: 366 }, (_, days) => after(days)).find(fits);
    return dated(quoteOf(month ?? dayOfMonth, dayOfMonth), date);
  }
  const ahead = (DAYS_AHEAD as readonly string[]).indexOf(day?.value ?? "");
  const weekday = day && weekdayIn(day.quote);
  if (day && ahead >= 0 && !weekday) return dated(day.quote, after(ahead));
  return [
    day && { quote: day.quote, weekday: weekday ?? day.value, date: [] },
    month && { quote: month.quote, month: month.value, date: [] },
  ].filter((statement) => statement !== undefined);
}
