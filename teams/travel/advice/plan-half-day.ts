import { type Sight, sights } from "../data/sights.ts";
import type { Rain } from "../request/read-rain.ts";

export const REST_MINUTES = 30;
const HALF_DAY_MINUTES = 270;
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

function permutations(stops: Sight[]): Sight[][] {
  if (stops.length < 2) return [stops];
  return stops.flatMap((first) => permutations(stops.filter((stop) => stop !== first)).map((rest) => [first, ...rest]));
}

/** The shortest way round that is under a roof for the wet part of the day. */
function inOrder(stops: Sight[], rain: Rain | undefined): Sight[] {
  const wetness = ({ indoor }: Sight) => (rain === "afternoon" ? Number(indoor) : rain === "morning" ? -indoor : 0);
  const orders = permutations(stops).map((order) => order.toSorted((a, b) => wetness(a) - wetness(b)));
  return orders.reduce((best, order) => (minutesOf(order) < minutesOf(best) ? order : best));
}

/** Half a day around `centre`. The `wanted` sights are in it whatever the weather. */
export function planHalfDay(centre: Sight, wanted: Sight[], withChildren: boolean, rain: Rain | undefined): Plan {
  const distance = (sight: Sight) => kilometres(centre, sight);
  const remoteness = (sight: Sight) =>
    sight.area === centre.area && distance(sight) <= NEAR_KM.walk ? 0 : distance(sight);
  const near = sights
    .filter((sight) => distance(sight) <= NEAR_KM.ride && (sight.suitsChildren || !withChildren))
    .filter((sight) => !sight.area.railway === !centre.area.railway)
    .sort((a, b) => remoteness(a) - remoteness(b));
  const indoors = near.filter(({ indoor }) => indoor);

  let stops = wanted.slice(0, MOST_STOPS);
  const add = (candidates: Sight[], upTo: number) => {
    for (const sight of candidates) {
      if (stops.length >= Math.min(upTo, MOST_STOPS)) return;
      if (stops.includes(sight) || (stops.length > 1 && distance(sight) > NEAR_KM.walk)) continue;
      if (minutesOf(inOrder([...stops, sight], rain)) <= HALF_DAY_MINUTES) stops = [...stops, sight];
    }
  };
  if (rain === "all_day") add(indoors, MOST_STOPS);
  else if (rain === "morning" || rain === "afternoon") {
    add(near, 1);
    add(indoors, stops.length + 1);
    add(near, MOST_STOPS - 1);
    add(indoors, MOST_STOPS);
  } else add(near, MOST_STOPS);
  if (stops.length === 0) stops = [centre];

  return {
    stops: inOrder(stops, rain),
    restAfter: Math.ceil(stops.length / 2),
    minutes: minutesOf(inOrder(stops, rain)),
    indoorSwitch: indoors.find((sight) => !stops.includes(sight)) ?? stops.find(({ indoor }) => indoor),
  };
}
