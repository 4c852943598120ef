import { caseLanguage, type ToolTask } from "plenum-agents";
import { type Place, placesNamed } from "../data/gazetteer.ts";
import { TripFacts } from "../facts/facts.ts";
import { type Language, WEEKDAYS } from "../language.ts";
import { AIRPORT_OPERATORS } from "../transit/lines.ts";

export const MOST_DAYS = 5;
/** A child of unknown age is taken to pay a child's fare. */
const USUAL_AGE = 7;
const USUAL_DAY = { startHour: 10, hours: 7 };
const DAY_MS = 86_400_000;

export interface Party {
  adults: number;
  childAges: number[];
  assumed: { size: boolean; age: boolean };
}

/** `start` and `end` are minutes after midnight. `weekday` is an index into `WEEKDAYS`. */
export interface Day {
  start: number;
  end: number;
  weekday?: number;
  isNewYear: boolean;
}

/** The case's facts, with their places looked up. Every specialist works from the same trip. */
export interface Trip {
  facts: TripFacts;
  language: Language;
  origin?: Place;
  destination?: Place;
  also: Place[];
  secondOrigin?: Place;
  skipped: Place[];
  party: Party;
  /** The first `MOST_DAYS` days, however long the trip is. */
  days: Day[];
  month: number;
  monthAssumed: boolean;
}

const lookUp = (name: string) => placesNamed(name)[0];

/**
 * Builds the trip from the case's facts and `changes`, which are a tool's arguments. Small models send "" or 0 for what
 * they do not know, so those values are ignored.
 */
export function tripOf(task: ToolTask, changes: Partial<TripFacts> = {}): Trip {
  const changed = Object.fromEntries(Object.entries(changes).filter(([, value]) => `${value || ""}`.trim()));
  const isOtherJourney = "from" in changed || "to" in changed;
  const facts = TripFacts.parse({
    ...task.facts,
    ...(isOtherJourney && { also: undefined, thenFrom: undefined, days: 1 }),
    ...("budget" in changed && { currency: "JPY", budgetPer: undefined }),
    ...changed,
  });
  const month = changes.month || (facts.date ? Number(facts.date.slice(5, 7)) : facts.month);
  return {
    facts,
    language: caseLanguage(task.request, task.earlierRequests),
    origin: facts.from ? lookUp(facts.from) : undefined,
    destination: facts.to ? lookUp(facts.to) : undefined,
    also: (facts.also ?? []).map(lookUp),
    secondOrigin: facts.thenFrom ? lookUp(facts.thenFrom) : undefined,
    skipped: (facts.skip ?? []).map(lookUp),
    party: partyOf(facts, task.assumed),
    days: Array.from({ length: Math.min(facts.days, MOST_DAYS) }, (_, index) => dayOf(facts, index)),
    month: month ?? Number(task.date.slice(5, 7)),
    monthAssumed: !month,
  };
}

function partyOf({ adults, children, childAges = [] }: TripFacts, assumed: string[]): Party {
  const length = assumed.includes("children") ? childAges.length : children;
  return {
    adults,
    childAges: Array.from({ length }, (_, index) => childAges[index] ?? USUAL_AGE),
    assumed: { size: assumed.includes("adults"), age: length > childAges.length },
  };
}

function dayOf(facts: TripFacts, index: number): Day {
  const { startHour = USUAL_DAY.startHour, hours = USUAL_DAY.hours } = index === 0 ? facts : {};
  const date = facts.date ? new Date(Date.parse(facts.date) + index * DAY_MS) : undefined;
  const monthDay = date?.toISOString().slice(5, 10);
  return {
    start: Math.round(startHour * 60),
    end: Math.round(Math.min(24, startHour + hours) * 60),
    weekday: date?.getUTCDay() ?? (facts.weekday && (WEEKDAYS.indexOf(facts.weekday) + index) % WEEKDAYS.length),
    isNewYear: monthDay !== undefined && (monthDay >= "12-29" || monthDay <= "01-03"),
  };
}

export const isAirport = ({ stations }: Place) => stations.some((station) => station in AIRPORT_OPERATORS);

/** Lists the places to visit, or else the place where the party stays. Airports and "Tokyo" as a whole do not count. */
export function placesToSee({ origin, destination, also }: Trip): Place[] {
  const specific = (places: (Place | undefined)[]) =>
    places.filter((place) => place !== undefined).filter((place) => place.kind !== "city" && !isAirport(place));
  const named = specific([destination, ...also]);
  // A trip to Tokyo from another city is spent in Tokyo.
  return named.length ? named : specific([origin]).filter(({ kind }) => kind !== "unknown" || !destination);
}

/** Returns the places to see if this team has no facts on any of them, and otherwise an empty list. */
export function placesElsewhere(trip: Trip): Place[] {
  const places = placesToSee(trip);
  const isInTokyo = trip.destination?.kind === "city" || places.some(({ kind }) => kind !== "unknown");
  return isInTokyo ? [] : places;
}
