import { findAmounts, findQuantities, fold, type ReadingContext, type Statement } from "plenum-agents";
import { placesNamed, TOKYO } from "../data/gazetteer.ts";
import { type Asked, type Labels, TOPIC_OF } from "./asked.ts";
import { calendar } from "./calendar.ts";
import { DAY_MINUTES, entriesIn } from "./entries.ts";
import type { TripFacts } from "./facts.ts";
import { onlySum } from "./read-without-model.ts";

type Known = Partial<TripFacts>;
type Resolved = Statement<TripFacts>[];
/** Returns the values that the model gave one label, in order, each with its quote. */
type Said = <Name extends keyof Labels>(name: Name) => { quote: string; value: Labels[Name] }[];

const ADULT_AGE = 18;
const PARTS_OF_DAY = {
  morning: { startHour: 9, hours: 4 },
  afternoon: { startHour: 13, hours: 5 },
  evening: { startHour: 18, hours: 4 },
};
const HALF_DAY_HOURS = 4;
/** For each subject, the fact that is marked as unread when the model's entry fails its check. */
const FACT_OF: Partial<Record<keyof Asked, keyof TripFacts>> = {
  otherPlaces: "to",
  people: "adults",
  weather: "rain",
  money: "budget",
  when: "days",
};

/** Turns what the model labelled in one request into the trip's facts. */
export async function resolve(statements: Statement<Asked>[], context: ReadingContext): Promise<Resolved> {
  const known: Known = context.known;
  const entries = entriesIn(statements, context.request);
  const said = ((name: keyof Labels) =>
    entries.flatMap(({ quote, [name]: value }) => (value === undefined ? [] : { quote, value }))) as Said;
  const failed = statements.flatMap(({ quote, ...subjects }) =>
    Object.entries(FACT_OF).flatMap(([subject, fact]) =>
      subjects[subject as keyof Asked] === null ? { quote, [fact]: null } : [],
    ),
  );
  return [
    ...failed,
    ...entries.flatMap(({ quote, miscounted }) => (miscounted ? { quote, adults: null } : [])),
    ...places(said, known),
    ...party(said, known),
    ...money(said, known, context.request),
    ...(await calendar(context)),
    ...said("timeOfDay").map(({ quote, value }) => ({ quote, ...PARTS_OF_DAY[value] })),
    ...said("clock").map(({ quote, value }) => ({ quote, startHour: hourOf(quote, value) })),
    // In "three days, with one day at Disney", the longest length is the trip's. It is sorted last, because the last
    // statement wins.
    ...said("lengthInDays")
      .toSorted((a, b) => a.value - b.value)
      .map(({ quote, value }) =>
        value < 1 ? { quote, hours: HALF_DAY_HOURS } : { quote, days: daysIn(quote, value) },
      ),
    ...said("daysAdded").map(({ quote, value }) => ({ quote, days: (known.days ?? 1) + value })),
    // A small model writes half a day as 0.5 under either name.
    ...said("lengthInHours").map(({ quote, value }) => ({ quote, hours: value < 1 ? HALF_DAY_HOURS : value })),
    ...said("rain").map(({ quote, value }) => ({
      quote,
      rain: value !== "no",
      rainTime: value === "morning" || value === "afternoon" ? value : [],
    })),
    ...said("sightKind").map(({ quote, value }) => ({ quote, likes: [value] })),
    ...said("routeKind").map(({ quote, value }) => ({ quote, prefer: value })),
    // The topics that could not be answered apply to one request, so those of the previous request are cleared.
    { quote: "", cannotAnswer: [] },
    ...said("topic").flatMap(({ quote, value }) => (TOPIC_OF[value] ? { quote, cannotAnswer: [TOPIC_OF[value]] } : [])),
  ] as Resolved;
}

/** The model's HH:MM is preferred, since it also heeds words such as "at night". Failing that, code reads the quote. */
function hourOf(quote: string, clock: string): number | null {
  const [, hour, minute] = /^(\d\d?):(\d\d)$/.exec(clock) ?? [];
  if (hour) return Number(hour) + Number(minute) / 60;
  const time = findQuantities(quote).find(({ kind }) => kind === "time");
  return time ? time.value / 60 : null;
}

/** Of "2 nights and 3 days", a small model may give the nights. */
const daysIn = (quote: string, value: number) =>
  Math.max(
    Math.ceil(value),
    ...findQuantities(quote).flatMap(({ unit, value: minutes }) =>
      unit === DAY_MINUTES ? Math.floor(minutes / unit) : [],
    ),
  );

function places(said: Said, known: Known): Statement[] {
  const labelled = said("is").flatMap(({ quote, value: role }) =>
    placesNamed(quote).map((place) => ({ quote, place, role })),
  );
  const named = (role: Labels["is"]) => {
    const all = labelled
      .filter((label) => label.role === role)
      .map((label) => ({ ...label, name: label.place.names.en }));
    const distinct = all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
    // "Tokyo" is dropped beside a place in Tokyo. Beside another city it comes first, as the part of the trip that this
    // team can plan.
    if (role === "to" && distinct.every(({ place }) => place === TOKYO || place.kind === "unknown") && !known.to)
      return distinct.toSorted((a, b) => Number(b.place === TOKYO) - Number(a.place === TOKYO));
    const specific = distinct.filter(({ place }) => place !== TOKYO);
    return specific.length || (role === "to" && known.to) ? specific : distinct;
  };
  const [from, thenFrom] = named("from");
  const [to, ...also] = named("to");
  const skipped = named("skip").map(({ quote, name }, index) => ({
    quote,
    skip: [...(index ? [] : (known.skip ?? [])), name],
  }));

  return [
    from && { quote: from.quote, from: from.name, thenFrom: [] },
    to && { quote: to.quote, to: to.name, also: [], thenFrom: [] },
    thenFrom && { quote: thenFrom.quote, thenFrom: thenFrom.name },
    ...also.map(({ quote, name }) => ({ quote, also: [name] })),
    ...skipped,
  ].filter((statement) => statement !== undefined);
}

const sumOf = (stated: { value: number }[]) => stated.reduce((sum, { value }) => sum + value, 0);
const quoteOf = (...stated: { quote: string }[]) => [...new Set(stated.map(({ quote }) => quote))].join(" … ");

function party(said: Said, known: Known): Resolved {
  // One adult with no number, such as "my husband", is a companion and not the number of adults.
  const isPerson = ({ quote, value }: { quote: string; value: number }) =>
    value === 1 && findQuantities(quote).length === 0;
  const companions = [...said("companions"), ...said("adults").filter(isPerson)];
  const adults = said("adults").filter((entry) => !isPerson(entry));
  const [young, group] = [said("children"), said("wholeGroup").at(-1)];
  const aged = said("ages").filter(({ value }) => value.length > 0);
  const stated = aged.flatMap(({ value }) => value);
  const ages = stated.filter((age) => age < ADULT_AGE);
  const grownUp = stated.length - ages.length;
  // The model may give "Two children, aged 5 and 10" as one entry or as several, so the same children must not be
  // counted twice.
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
  // A request that changes the budget may repeat the old sum, which is not a new budget.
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
