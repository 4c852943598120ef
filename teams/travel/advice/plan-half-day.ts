import { type Sight, sights } from "../data/sights.ts";
import type { Rain } from "../request/read-rain.ts";
import type { Trip } from "../request/read-trip.ts";

export const REST_MINUTES = 30;
const HALF_DAY_MINUTES = 240;
/** An area with fewer minutes than this under a roof cannot fill a wet day. */
const SHELTER_MINUTES = 120;
const MOST_STOPS = 4;
/** As the crow flies. The wider circle is used only where the walk has too little. */
const NEAR_KM = { walk: 1.6, ride: 4 };
const WALK_MINUTES_PER_KM = 18;
const RIDE_MINUTES = { toAndFromStations: 15, perKm: 2.5 };
const KM_PER_DEGREE = { latitude: 111, longitude: 90.4 };

export interface Plan {
  stops: Sight[];
  /** The rest comes after this many stops. */
  restAfter: number;
  /** Visits, the rest and the way between. */
  minutes: number;
  /** An indoor sight to go to instead, when it rains. */
  indoorSwitch: Sight | undefined;
}

const kilometres = (a: Sight, b: Sight) =>
  Math.hypot((a.latitude - b.latitude) * KM_PER_DEGREE.latitude, (a.longitude - b.longitude) * KM_PER_DEGREE.longitude);

export function wayBetween(a: Sight, b: Sight): { walk: boolean; minutes: number } {
  const distance = kilometres(a, b);
  const walk = distance <= NEAR_KM.walk;
  const minutes = walk
    ? distance * WALK_MINUTES_PER_KM
    : RIDE_MINUTES.toAndFromStations + distance * RIDE_MINUTES.perKm;
  return { walk, minutes: Math.max(1, Math.ceil(minutes / 5)) * 5 };
}

const minutesOf = (stops: Sight[]) =>
  stops.reduce(
    (sum, stop, index) => sum + stop.minutes + (index ? wayBetween(stops[index - 1] ?? stop, stop).minutes : 0),
    REST_MINUTES,
  );

const isWet = (rain: Rain | undefined) => rain !== undefined && rain !== "none";

function permutations(stops: Sight[]): Sight[][] {
  if (stops.length < 2) return [stops];
  return stops.flatMap((first) => permutations(stops.filter((stop) => stop !== first)).map((rest) => [first, ...rest]));
}

/** The shortest way round that is under a roof for the wet part of the day, and else has the outdoors first. */
function inOrder(stops: Sight[], rain: Rain | undefined): Sight[] {
  const wetness = ({ indoor }: Sight) => (rain === "morning" ? -indoor : Number(indoor && isWet(rain)));
  const orders = permutations(stops).map((order) => order.toSorted((a, b) => wetness(a) - wetness(b)));
  return orders.reduce((best, order) => (minutesOf(order) < minutesOf(best) ? order : best));
}

export const suits = (sight: Sight, { party, skipped }: Trip) =>
  (sight.suitsChildren || party.childAges.length === 0) && !skipped.includes(sight);

/** Half a day around `centre`. The `wanted` sights are in it whatever the weather. */
export function planHalfDay(centre: Sight, wanted: Sight[], trip: Trip): Plan {
  const { rain, interest } = trip;
  const distance = (sight: Sight) => kilometres(centre, sight);
  const remoteness = (sight: Sight) =>
    sight.area === centre.area && distance(sight) <= NEAR_KM.walk ? 0 : distance(sight);
  const near = sights
    .filter((sight) => distance(sight) <= NEAR_KM.ride && suits(sight, trip))
    .filter((sight) => !sight.area.railway === !centre.area.railway)
    .sort((a, b) => remoteness(a) - remoteness(b));
  const indoors = near.filter(({ indoor }) => indoor);

  let stops = wanted.slice(0, MOST_STOPS);
  const add = (candidates: Sight[], upTo: number) => {
    for (const sight of candidates) {
      if (stops.length >= Math.min(upTo, MOST_STOPS)) return;
      // Two stops will do without a ride, and three without leaving the area.
      const isTooFar = stops.length > 2 ? remoteness(sight) > 0 : stops.length > 1 && distance(sight) > NEAR_KM.walk;
      if (stops.includes(sight) || isTooFar) continue;
      if (minutesOf(inOrder([...stops, sight], rain)) <= HALF_DAY_MINUTES) stops = [...stops, sight];
    }
  };
  const liked = (rain === "all_day" ? indoors : near).filter(
    (sight) => distance(sight) <= NEAR_KM.walk && interest?.(sight),
  );
  if (rain === "all_day") {
    add(liked, 2);
    const shelter = indoors.reduce((sum, sight) => sum + (remoteness(sight) ? 0 : sight.minutes), 0);
    if (shelter < SHELTER_MINUTES) add(near, 1);
    add(indoors, MOST_STOPS);
  } else if (isWet(rain)) {
    add(near, 1);
    add(liked, 2);
    if (!stops.slice(1).some(({ indoor }) => indoor)) add(indoors, stops.length + 1);
    add(near, MOST_STOPS - 1);
    add(indoors, MOST_STOPS);
  } else add([...liked, ...near], MOST_STOPS);
  stops = inOrder(stops.length > 0 ? stops : [centre], rain);

  return {
    stops,
    restAfter: Math.ceil(stops.length / 2),
    minutes: minutesOf(stops),
    indoorSwitch: indoors.find((sight) => !stops.includes(sight)) ?? stops.find(({ indoor }) => indoor),
  };
}
