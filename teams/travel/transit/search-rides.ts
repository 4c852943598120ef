import { changeBetween, type Platform, passageBetween, passages } from "./interchanges.ts";
import { type Line, lines, type Operator } from "./lines.ts";

/** A ride on one train. `stations` lists all that it calls at, including both ends. */
export type Ride = { from: Platform; to: Platform; minutes: number; stations: string[] };

/** The times of a stopping train, averaged from the lines' daytime end-to-end times. */
const TRAIN_MINUTES = { perStop: 1, perKm: 1.05 };
export const WAIT_MINUTES = 3;

/** How many extra minutes a traveller would ride to avoid a change or a passage, on top of the time that it takes. */
export const PENALTY_MINUTES = { change: 4, passage: 3 };

/**
 * One direction of a line. It lists each platform that a train calls at, with a time from which the minutes between
 * calls follow.
 */
type Run = { platform: Platform; minute: number }[];

function runsOf(line: Line): Run[] {
  const calls = line.stops.map(({ station, km }, index) => ({
    platform: { station, line },
    minute: index * TRAIN_MINUTES.perStop + km * (line.minutesPerKm ?? TRAIN_MINUTES.perKm),
  }));
  // A loop is run twice, so that a ride can cross the station where its list begins and ends.
  const lap = line.loop && calls.pop()?.minute;
  if (lap) calls.push(...calls.map(({ platform, minute }) => ({ platform, minute: minute + lap })));
  return [calls, calls.map(({ platform, minute }) => ({ platform, minute: -minute })).reverse()];
}

const RUNS = lines.flatMap((line) => runsOf(line).map((run) => ({ run, operator: line.operator })));
const PLATFORMS = [...new Set(RUNS.flatMap(({ run }) => run.map(({ platform }) => platform)))];

/** Finds the platforms at these stations or one passage away, each with the effort of walking there. */
function platformsNear(stations: string[]): Map<Platform, number> {
  const walks = passages.flatMap(({ ends, minutes }) =>
    ends.some((end) => stations.includes(end))
      ? ends.map((station) => ({ station, effort: minutes + PENALTY_MINUTES.passage }))
      : [],
  );
  const near = new Map<Platform, number>();
  for (const { station, effort } of [...stations.map((station) => ({ station, effort: 0 })), ...walks]) {
    for (const platform of PLATFORMS) {
      if (platform.station === station && effort < (near.get(platform) ?? Infinity)) near.set(platform, effort);
    }
  }
  return near;
}

const CHANGES = new Map(
  PLATFORMS.map((from) => [
    from,
    [...platformsNear([from.station]).keys()]
      .filter((to) => to !== from)
      .map((to) => {
        const penalty =
          PENALTY_MINUTES.change + (passageBetween(from.station, to.station) ? PENALTY_MINUTES.passage : 0);
        return { to, effort: changeBetween(from, to).minutes + WAIT_MINUTES + penalty };
      }),
  ]),
);

/** The easiest known way to reach a platform: its effort in minutes, and the last ride that it takes. */
type Way = { effort: number; last?: { before: Way; run: Run; on: number; off: number } };

function ridesOf({ last }: Way): Ride[] {
  const calls = last?.run.slice(last.on, last.off + 1) ?? [];
  const [on, off] = [calls[0], calls.at(-1)];
  if (!last || !on || !off) return [];
  const stations = calls.map(({ platform }) => platform.station);
  const minutes = Math.round(Math.abs(off.minute - on.minute));
  return [...ridesOf(last.before), { from: on.platform, to: off.platform, minutes, stations }];
}

/**
 * Takes one more ride from each platform in `waiting`. Returns the arrivals that improve on `easiest`, and updates
 * `easiest` with them.
 */
function rideOnce(waiting: Map<Platform, Way>, runs: Run[], easiest: Map<Platform, number>): Map<Platform, Way> {
  const arrivals = new Map<Platform, Way>();
  for (const run of runs) {
    let boarded: { before: Way; on: number; offset: number } | undefined;
    run.forEach(({ platform, minute }, index) => {
      const effort = (boarded?.offset ?? Infinity) + minute;
      if (boarded && effort < (easiest.get(platform) ?? Infinity)) {
        easiest.set(platform, effort);
        arrivals.set(platform, { effort, last: { before: boarded.before, run, on: boarded.on, off: index } });
      }
      const before = waiting.get(platform);
      if (before && before.effort < effort) boarded = { before, on: index, offset: before.effort - minute };
    });
  }
  return arrivals;
}

function changeOnce(arrivals: Map<Platform, Way>): Map<Platform, Way> {
  const waiting = new Map<Platform, Way>();
  for (const [platform, way] of arrivals) {
    for (const change of CHANGES.get(platform) ?? []) {
      const effort = way.effort + change.effort;
      if (effort < (waiting.get(change.to)?.effort ?? Infinity)) waiting.set(change.to, { effort, last: way.last });
    }
  }
  return waiting;
}

/**
 * Searches in rounds of one ride each, as the RAPTOR algorithm does. Returns the easiest way to each platform at or
 * next to `to`, for every number of rides that improves on fewer rides. The way with the fewest changes is therefore
 * always among them.
 */
export function searchRides(from: string[], to: string[], operators: Operator[]): Ride[][] {
  const runs = RUNS.filter(({ operator }) => operators.includes(operator)).map(({ run }) => run);
  const goals = [...platformsNear(to).keys()];
  const easiest = platformsNear(from);
  const found: Way[] = [];
  let waiting = new Map<Platform, Way>([...easiest].map(([platform, effort]) => [platform, { effort }]));
  while (waiting.size > 0) {
    const arrivals = rideOnce(waiting, runs, easiest);
    found.push(...goals.flatMap((goal) => arrivals.get(goal) ?? []));
    waiting = changeOnce(arrivals);
  }
  return found.map(ridesOf);
}
