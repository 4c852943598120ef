import { findAmounts, fold, type ReadingContext, type Statement } from "plenum-agents";
import { findPlaces, placesNamed, TOKYO } from "../data/gazetteer.ts";
import { type Asked, DAYS_AHEAD } from "./asked.ts";
import { LIKES, TOPICS, type TripFacts } from "./facts.ts";
import { onlySum, plainPlaces } from "./read-without-model.ts";

type Known = Partial<TripFacts>;
type Resolved = Statement<TripFacts>[];
/** The valid statements of one name, in order. */
type Said = <Name extends keyof Asked>(name: Name) => { quote: string; value: Asked[Name] }[];

const ADULT_AGE = 18;
const DAY_MS = 86_400_000;
const PARTS_OF_DAY = {
  morning: { startHour: 9, hours: 4 },
  afternoon: { startHour: 13, hours: 5 },
  evening: { startHour: 18, hours: 4 },
};
const HALF_DAY_HOURS = 4;
/** The fact that is unread when a statement fails its check, where the two have different names. */
const FACT_OF: Partial<Record<keyof Asked, keyof TripFacts>> = {
  place: "to",
  bringsAlong: "adults",
  totalPeople: "adults",
  budgetPerPerson: "budget",
  budgetPerDay: "budget",
  clock: "startHour",
  budgetPercent: "budget",
  budgetChange: "budget",
  day: "weekday",
  dayOfMonth: "date",
  time: "hours",
  asksAbout: "cannotAnswer",
};

/** Turns what the model labelled in one request into the trip's facts. */
export function resolve(statements: Statement<Asked>[], context: ReadingContext): Resolved {
  const known: Known = context.known;
  const said = ((name: keyof Asked) =>
    statements.flatMap(({ quote, [name]: value }) => (value == null ? [] : { quote, value }))) as Said;
  const failed = statements.flatMap(({ quote, ...values }) =>
    Object.entries(values).flatMap(([name, value]) =>
      value === null ? { quote, [FACT_OF[name as keyof Asked] ?? name]: null } : [],
    ),
  );
  return [
    ...failed,
    ...places(said, known, context.request),
    ...party(said, known),
    ...money(said, known, context.request),
    ...calendar(said, context.date),
    ...said("time").map(({ quote, value }) => ({ quote, ...PARTS_OF_DAY[value] })),
    ...said("clock").map(({ quote, value }) => ({ quote, startHour: hourOf(value) })),
    ...said("days").map(({ quote, value }) =>
      value < 1 ? { quote, hours: HALF_DAY_HOURS } : { quote, days: Math.ceil(value) },
    ),
    // A small model writes half a day as 0.5 under either name.
    ...said("hours").map(({ quote, value }) => ({ quote, hours: value < 1 ? HALF_DAY_HOURS : value })),
    ...said("rain").map(({ quote, value }) => ({
      quote,
      rain: value !== "no",
      rainTime: value === "morning" || value === "afternoon" ? value : [],
    })),
    ...said("likes").flatMap(({ quote, value }) => (isAmong(LIKES, value) ? { quote, likes: [value] } : [])),
    ...said("prefer").map(({ quote, value }) => ({ quote, prefer: value })),
    // What could not be answered belongs to one request alone.
    { quote: "", cannotAnswer: [] },
    ...said("asksAbout").flatMap(({ quote, value }) =>
      isAmong(TOPICS, value) ? { quote, cannotAnswer: [value] } : [],
    ),
  ] as Resolved;
}

const isAmong = (values: readonly string[], value: string) => values.includes(value);

function hourOf(clock: string): number | null {
  const [, hour, minute] = /^(\d\d?):(\d\d)$/.exec(clock) ?? [];
  return hour ? Number(hour) + Number(minute) / 60 : null;
}

function places(said: Said, known: Known, request: string): Statement[] {
  const labelled = said("place").flatMap(({ quote, value: role }) =>
    placesNamed(quote).map((place) => ({ quote, place, role })),
  );
  const named = (role: Asked["place"]) => {
    const all = labelled
      .filter((label) => label.role === role)
      .map((label) => ({ ...label, name: label.place.names.en }));
    const distinct = all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
    // "Tokyo" adds nothing to a place in it.
    const specific = distinct.filter(({ place }) => place !== TOKYO);
    return specific.length || (role === "to" && known.to) ? specific : distinct;
  };
  const [from, thenFrom] = named("from");
  const [to, ...also] = named("to");
  const skipped = named("skip").map(({ quote, name }, index) => ({
    quote,
    skip: [...(index ? [] : (known.skip ?? [])), name],
  }));

  // A small model may pass over a name, quote "my hotel" without one, or quote a whole journey. Where its labels leave
  // a first request's listed places in doubt, they are read as they are with no model.
  const listed = findPlaces(request).filter(({ place }) => place.kind !== "unknown" && place !== TOKYO);
  const isPassedOver = listed.some(({ place }) => !labelled.some((label) => label.place === place));
  const hasEnd = to !== undefined && findPlaces(to.quote).some(({ place }) => place !== TOKYO);
  const isWholeJourney = labelled.some(
    ({ quote }) => plainPlaces(quote).filter((end) => end.from || end.to).length > 1,
  );
  const isInDoubt =
    !known.to && !hasEnd && skipped.length === 0 && (isPassedOver || (from && !to && listed.length > 0));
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
  const [counted, aged, companions] = [said("children"), said("childAges"), said("bringsAlong")];
  const [adults, people] = [said("adults"), said("totalPeople").at(-1)];
  const stated = aged.flatMap(({ value }) => value);
  const ages = stated.filter((age) => age < ADULT_AGE);
  const speaksOfChildren = counted.length > 0 || ages.length > 0;
  const children = Math.max(counted.length ? sumOf(counted) : (known.children ?? 0), ages.length);

  const resolved: Resolved = [];
  if (speaksOfChildren) resolved.push({ quote: quoteOf(...counted, ...aged), children });
  if (ages.length) resolved.push({ quote: quoteOf(...aged), childAges: ages });
  if (adults.length) resolved.push({ quote: quoteOf(...adults), adults: sumOf(adults) });
  else if (people) resolved.push({ quote: people.quote, adults: people.value - children });
  else if (companions.length)
    resolved.push({ quote: quoteOf(...companions), adults: (known.adults ?? 1) + sumOf(companions) });
  return resolved;
}

function money(said: Said, known: Known, request: string): Statement[] {
  const [percent, change] = [said("budgetPercent").at(-1), said("budgetChange").at(-1)];
  const [perPerson, perDay] = [said("budgetPerPerson").at(-1), said("budgetPerDay").at(-1)];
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
  if (day && ahead >= 0) return dated(day.quote, after(ahead));
  return [
    day && { quote: day.quote, weekday: day.value, date: [] },
    month && { quote: month.quote, month: month.value, date: [] },
  ].filter((statement) => statement !== undefined);
}
