import { type Fare, fareFor } from "./fares.ts";
import { changeBetween, passageBetween } from "./interchanges.ts";
import { AIRPORT_OPERATORS, CITY_OPERATORS, lines, type Operator } from "./lines.ts";
import { PENALTY_MINUTES, type Ride, searchRides, WAIT_MINUTES } from "./search-rides.ts";
import { stations } from "./stations.ts";

/** The `line` of a leg on foot, between two stations of one interchange. */
export const WALK = "Walk";

export type Leg = { line: string; from: string; to: string; minutes: number };
export type Journey = {
  /** Each leg begins where the one before it ends. */
  legs: Leg[];
  /** The time of all legs, plus the walk to the next platform and the wait at each change. */
  minutes: number;
  /** The number of changes from one train to another. A walk does not count as one. */
  changes: number;
  fare: Fare;
};

/** What a traveller may want to minimise. With no preference, all three are weighed together. */
export const MEASURES = {
  "fewest changes": (journey: Journey) => journey.changes,
  cheapest: (journey: Journey) => journey.fare.adult,
  quickest: (journey: Journey) => journey.minutes,
};
type Preference = keyof typeof MEASURES;

const MOST_JOURNEYS = 3;

/**
 * Each network is searched separately, because a search of all lines for the quickest way misses cheaper ways that use
 * one operator.
 */
const NETWORKS: Operator[][] = [["metro"], ["toei"], ["jr"], ["metro", "toei"], [...CITY_OPERATORS]];

/** An airport's operators are searched one at a time, and only for a journey to or from that airport. */
function networksFor(stations: string[]): Operator[][] {
  const [first, second = []] = Object.entries(AIRPORT_OPERATORS).flatMap(([airport, operators]) =>
    stations.includes(airport) ? [operators] : [],
  );
  return first?.map((operator) => [operator, ...second, ...CITY_OPERATORS]) ?? NETWORKS;
}

/**
 * A traveller will ride one minute longer to save this many yen. An airport journey with luggage needs a larger saving.
 */
const YEN_PER_MINUTE = { city: 15, airport: 50 };
/** How many times worse a change is with luggage. */
const LUGGAGE_FACTOR = 3;
/** Between two Metro stations, another operator must be better by this many minutes to come first. */
const METRO_HEAD_START = 8;
/**
 * An alternative may take at most `extraEffort` more than the easiest journey, and share at most this part of its
 * stations with another.
 */
const ALTERNATIVE = { extraEffort: 15, sharedStations: 0.75 };

type Option = {
  journey: Journey;
  /** The journey's minutes, plus its changes and its fare converted to minutes. Lower is better. */
  effort: number;
  path: string[];
  allMetro: boolean;
  doublesBack: boolean;
  airportLine?: string;
};

/**
 * Finds the shortest walk from a station in `from` to one in `to`. There is none if the lists overlap, or if no passage
 * joins them.
 */
function walk(from: string[], to: string[]): Leg[] {
  if (from.some((station) => to.includes(station))) return [];
  const walks = from.flatMap((start) =>
    to.flatMap((end) => {
      const passage = passageBetween(start, end);
      return passage ? { line: WALK, from: start, to: end, minutes: passage.minutes } : [];
    }),
  );
  return walks.sort((a, b) => a.minutes - b.minutes).slice(0, 1);
}

const minutesOf = (legs: Leg[]) => legs.reduce((sum, leg) => sum + leg.minutes, 0);

function toOption(rides: Ride[], from: string[], to: string[]): Option {
  const legs: Leg[] = [];
  let changing = 0;
  let arrived: Ride["to"] | undefined;
  for (const ride of rides) {
    const onFoot = walk(arrived ? [arrived.station] : from, [ride.from.station]);
    if (arrived) changing += WAIT_MINUTES + changeBetween(arrived, ride.from).minutes - minutesOf(onFoot);
    legs.push(...onFoot, {
      line: ride.from.line.name,
      from: ride.from.station,
      to: ride.to.station,
      minutes: ride.minutes,
    });
    arrived = ride.to;
  }
  if (arrived) legs.push(...walk([arrived.station], to));
  const journey = { legs, minutes: minutesOf(legs) + changing, changes: rides.length - 1, fare: fareFor(rides) };
  const penalty = journey.changes * PENALTY_MINUTES.change + (legs.length - rides.length) * PENALTY_MINUTES.passage;
  const path = rides.flatMap((ride) => ride.stations).filter((station, index, all) => station !== all[index - 1]);
  const airportLine = rides.find(({ stations }) => stations.some((station) => station in AIRPORT_OPERATORS))?.from.line
    .name;
  return {
    journey,
    effort:
      journey.minutes +
      penalty * (airportLine ? LUGGAGE_FACTOR : 1) +
      journey.fare.adult / YEN_PER_MINUTE[airportLine ? "airport" : "city"],
    airportLine,
    path,
    doublesBack:
      new Set(path).size < path.length || path.slice(1, -1).some((stop) => from.includes(stop) || to.includes(stop)),
    allMetro: rides.every((ride) => ride.from.line.operator === "metro"),
  };
}

/**
 * Whether `option` is worth showing beside `shown`. It must go another way, and be quicker, be cheaper or have fewer
 * changes.
 */
function isUsefulBeside(shown: Option, option: Option): boolean {
  const [old, other] = [shown.journey, option.journey];
  const shared = option.path.filter((station) => shown.path.includes(station)).length;
  const differs = shared <= ALTERNATIVE.sharedStations * Math.max(option.path.length, shown.path.length);
  // Airport trains list few stations, so their paths look alike.
  const isOtherTrain = option.airportLine !== shown.airportLine;
  return (
    (differs || isOtherTrain) &&
    (other.changes < old.changes || other.minutes < old.minutes || other.fare.adult < old.fare.adult)
  );
}

const onMetro = (names: string[]) =>
  lines.some((line) => line.operator === "metro" && line.stops.some(({ station }) => names.includes(station)));

function choose(options: Option[], betweenMetroStations: boolean, prefer?: Preference): Option[] {
  const favoured = (option: Option) => betweenMetroStations && option.allMetro;
  const effortOf = (option: Option) => option.effort - (favoured(option) ? METRO_HEAD_START : 0);
  const easiest = options.toSorted((a, b) => effortOf(a) - effortOf(b));
  const measure = prefer && MEASURES[prefer];
  const ranked = measure ? easiest.toSorted((a, b) => measure(a.journey) - measure(b.journey)) : easiest;
  const shown = new Set([ranked[0], easiest[0], easiest.find(favoured)].filter((option) => option !== undefined));
  const limit = Math.min(...options.map((option) => option.effort)) + ALTERNATIVE.extraEffort;
  for (const option of ranked) {
    const sensible = !option.doublesBack && option.effort <= limit;
    if (shown.size < MOST_JOURNEYS && sensible && [...shown].every((other) => isUsefulBeside(other, option)))
      shown.add(option);
  }
  return ranked.filter((option) => shown.has(option));
}

/**
 * Finds up to three different journeys from any station in `from` to any in `to`, best first. Between Metro stations,
 * one of them uses only the Metro. Two stations of one interchange get only the walk between them, and lists that
 * overlap get no journey. Throws for a name that is not in `stations`.
 */
export function findJourneys(from: string[], to: string[], prefer?: Preference): Journey[] {
  const unknown = [...from, ...to].find((name) => !stations.some((station) => station.name === name));
  if (unknown !== undefined) throw new Error(`Unknown station "${unknown}". Use a name from transit/stations.ts.`);
  if (from.some((station) => to.includes(station))) return [];
  const legs = walk(from, to);
  if (legs.length > 0) return [{ legs, minutes: minutesOf(legs), changes: 0, fare: fareFor([]) }];

  const options = networksFor([...from, ...to])
    .flatMap((operators) => searchRides(from, to, operators))
    .map((rides) => toOption(rides, from, to));
  return choose(options, onMetro(from) && onMetro(to), prefer).map((option) => option.journey);
}
