import { type Sight, sights } from "../data/sights.ts";
import type { Day, Trip } from "./trip.ts";

const NOON = 12 * 60;
export const HALF_DAY_MINUTES = 300;
/**
 * The minutes of a break. A long day has a meal and a shorter one has a rest. A day shorter than `fromMinutes` has
 * neither.
 */
const BREAK = { meal: 60, rest: 30, fromMinutes: 200 };
const MOST_STOPS = { half: 4, whole: 6 };
const LONGEST_WAIT = 30;
/** The best-known sight comes first, unless starting at another saves this many minutes. */
const NEW_START_MINUTES = 30;
/** A visit may be shortened to this share of its usual time. */
const ENOUGH_OF_A_VISIT = 0.8;
/** Straight-line distances. Sights that need a ride are used only if too few are within a walk. */
export const NEAR_KM = { walk: 1.6, ride: 4 };
const WALK_MINUTES_PER_KM = 18;
const RIDE_MINUTES = { toAndFromStations: 15, perKm: 2.5 };
const KM_PER_DEGREE = { latitude: 111, longitude: 90.4 };

export interface Stop {
  sight: Sight;
  /** In minutes after midnight. */
  at: number;
  minutes: number;
  /** The way from the previous stop. */
  way?: { walk: boolean; minutes: number };
  /** A break that is taken before leaving the previous stop. */
  pause?: { at: number; minutes: number; isMeal: boolean };
}

export const kilometres = (a: Sight, b: Sight) =>
  Math.hypot((a.latitude - b.latitude) * KM_PER_DEGREE.latitude, (a.longitude - b.longitude) * KM_PER_DEGREE.longitude);

function wayBetween(a: Sight, b: Sight) {
  const distance = kilometres(a, b);
  const walk = distance <= NEAR_KM.walk;
  const minutes = walk
    ? distance * WALK_MINUTES_PER_KM
    : RIDE_MINUTES.toAndFromStations + distance * RIDE_MINUTES.perKm;
  return { walk, minutes: Math.max(1, Math.ceil(minutes / 5)) * 5 };
}

/** Most places with a weekly closing day, and most gardens that charge, also close over New Year. */
export const isClosed = ({ closedOn, admission }: Sight, { weekday, isNewYear }: Day) =>
  (weekday !== undefined && closedOn.includes(weekday)) || (isNewYear && (closedOn.length > 0 || Boolean(admission)));

/** Whether a sight is open for long enough on that day for at least half a visit. */
export const isOpen = (sight: Sight, day: Day) =>
  !isClosed(sight, day) &&
  Math.min(sight.closes, day.end) - Math.max(sight.opens, day.start) >=
    Math.min(sight.minutes, day.end - day.start) / 2;

function isWet({ facts: { rain, rainTime } }: Trip, from: number, to: number): boolean {
  if (!rain || !rainTime) return rain;
  return rainTime === "morning" ? from < NOON : to > NOON;
}

export const suits = (sight: Sight, { party, skipped, facts }: Trip) =>
  (sight.suitsChildren || party.childAges.length === 0 || (sight.indoor && Math.min(...party.childAges) >= 12)) &&
  !skipped.some((place) => (place.sight ? place.sight === sight : place.area === sight.area)) &&
  (sight.indoor || !facts.likes?.includes("indoors")) &&
  (sight.admission === 0 || !facts.likes?.includes("free"));

export const isLiked = ({ kinds }: Sight, { facts }: Trip) => kinds.some((kind) => facts.likes?.includes(kind));

/** Whether a sight can be a stop at some hour of that day. */
export const isUsable = (sight: Sight, day: Day, trip: Trip) =>
  suits(sight, trip) &&
  isOpen(sight, day) &&
  (sight.indoor || !isWet(trip, day.start, day.start + 1) || !isWet(trip, day.end - 1, day.end));

export const endOf = (stops: Stop[]) => Math.max(0, ...stops.map(({ at, minutes }) => at + minutes));

/**
 * Gives times to the sights in this order. Returns undefined if one would be shut, in the rain or too late. A sight in
 * `wanted` may be cut short.
 */
function schedule(order: Sight[], wanted: Sight[], day: Day, trip: Trip): Stop[] | undefined {
  const length = day.end - day.start;
  const isMeal = length > HALF_DAY_MINUTES;
  const middle = isMeal && day.start < NOON ? NOON - 30 : day.start + length / 3;
  let pauseFrom = length >= BREAK.fromMinutes ? middle : Infinity;
  const stops: Stop[] = [];
  for (const sight of order) {
    const before = stops.at(-1);
    const free = before ? before.at + before.minutes : day.start;
    const pause =
      before && free >= pauseFrom ? { at: free, minutes: isMeal ? BREAK.meal : BREAK.rest, isMeal } : undefined;
    if (pause) pauseFrom = Infinity;
    const way = before && wayBetween(before.sight, sight);
    const arrival = free + (pause?.minutes ?? 0) + (way?.minutes ?? 0);
    const at = Math.max(arrival, sight.opens);
    const minutes = Math.min(sight.minutes, Math.min(sight.closes, day.end) - at);
    const isComfortable =
      minutes >= sight.minutes * ENOUGH_OF_A_VISIT &&
      at - arrival <= LONGEST_WAIT &&
      (sight.indoor || !isWet(trip, at, at + minutes));
    const isWorthIt = wanted.includes(sight) && minutes >= Math.min(sight.minutes, length) / 2;
    if (!isComfortable && !isWorthIt) return undefined;
    stops.push({ sight, at, minutes, way, pause });
  }
  return stops;
}

/** Plans one day around the `anchors`, without the sights in `used`. Rain does not rule out a sight in `wanted`. */
export function planDay(anchors: Sight[], wanted: Sight[], used: Set<Sight>, day: Day, trip: Trip): Stop[] {
  const distance = (sight: Sight) => Math.min(...anchors.map((anchor) => kilometres(anchor, sight)));
  const isLocal = (sight: Sight) => anchors.some(({ area }) => area === sight.area) && distance(sight) <= NEAR_KM.walk;
  const remoteness = (sight: Sight) => (isLocal(sight) ? 0 : distance(sight));
  const near = sights
    .filter((sight) => !used.has(sight) && distance(sight) <= NEAR_KM.ride && isUsable(sight, day, trip))
    .sort((a, b) => remoteness(a) - remoteness(b));
  const walkable = near.filter((sight) => distance(sight) <= NEAR_KM.walk);
  const most = day.end - day.start > HALF_DAY_MINUTES ? MOST_STOPS.whole : MOST_STOPS.half;
  const costOf = (stops: Stop[]) =>
    stops.reduce((sum, { way, minutes }) => sum + (way?.minutes ?? 0) - 2 * minutes, endOf(stops));
  const ridesIn = (stops: Stop[]) => stops.filter(({ way }) => way && !way.walk).length;

  let stops: Stop[] = [];
  /**
   * Inserts each candidate where it costs the least time. With `extra`, it may neither add a ride nor shorten another
   * visit.
   */
  const add = (candidates: Sight[], upTo: number, extra = false) => {
    for (const sight of candidates) {
      const order = stops.map((stop) => stop.sight);
      if (order.length >= upTo || order.includes(sight)) continue;
      const isAtNoLoss = (timed: Stop[]) =>
        ridesIn(timed) <= ridesIn(stops) &&
        stops.every((old) => timed.some((stop) => stop.sight === old.sight && stop.minutes >= old.minutes));
      const [best] = Array.from({ length: order.length + 1 }, (_, place) => {
        const timed = schedule(order.toSpliced(place, 0, sight), wanted, day, trip);
        const fits = timed && (!extra || isAtNoLoss(timed));
        return fits ? [{ timed, cost: costOf(timed) + (place === 0 ? NEW_START_MINUTES : 0) }] : [];
      })
        .flat()
        .sort((a, b) => a.cost - b.cost);
      if (best) stops = best.timed;
    }
  };
  const areas = [...new Set(anchors.map(({ area }) => area))];
  const inArea = areas.map((area) => walkable.filter((sight) => sight.area === area));
  const inTurns = Array.from({ length: most }, (_, rank) => inArea.flatMap((own) => own[rank] ?? [])).flat();
  add(
    wanted.filter((sight) => !used.has(sight) && isOpen(sight, day)),
    most,
  );
  for (const own of inArea) {
    const hasNone = () => !stops.some(({ sight }) => own.includes(sight));
    for (const sight of own.toSorted((a, b) => Number(isLiked(b, trip)) - Number(isLiked(a, trip)))) {
      if (hasNone()) add([sight], most);
    }
  }
  add(
    walkable.filter((sight) => isLiked(sight, trip)),
    most - 1,
    true,
  );
  // The sights are tried twice, because one that did not fit may fit once others fill the wait for it to open.
  add([...inTurns, ...inTurns, ...walkable], most, true);
  if (wanted.length === 0 || stops.length === 0) add(near, 2);
  return stops;
}
