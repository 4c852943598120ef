import { passages } from "./interchanges.ts";
import { lines, type Operator } from "./lines.ts";

type Track = { to: string; metres: number };

function tracksOf(operator: Operator): Map<string, Track[]> {
  const tracks = new Map<string, Track[]>();
  const runs = [
    ...lines.filter((line) => line.operator === operator).map((line) => line.stops),
    ...passages
      .filter(({ through }) => through === operator)
      .map(({ ends }) => ends.map((station) => ({ station, km: 0 }))),
  ];
  for (const stops of runs) {
    for (const [index, { station, km }] of stops.entries()) {
      const neighbours = [stops[index - 1], stops[index + 1]].filter((stop) => stop !== undefined);
      const added = neighbours.map((stop) => ({ to: stop.station, metres: Math.round(Math.abs(stop.km - km) * 1000) }));
      tracks.set(station, [...(tracks.get(station) ?? []), ...added]);
    }
  }
  return tracks;
}

const TRACKS = new Map(
  [...new Set(lines.map(({ operator }) => operator))].map((operator) => [operator, tracksOf(operator)]),
);
const measured = new Map<string, Map<string, number>>();

function measureFrom(operator: Operator, origin: string): Map<string, number> {
  const shortest = new Map([[origin, 0]]);
  const queue: Track[] = [{ to: origin, metres: 0 }];
  for (const reached of queue) {
    for (const { to, metres } of TRACKS.get(operator)?.get(reached.to) ?? []) {
      const total = reached.metres + metres;
      if (total >= (shortest.get(to) ?? Infinity)) continue;
      shortest.set(to, total);
      queue.push({ to, metres: total });
    }
  }
  return shortest;
}

/**
 * Returns the distance in metres that a fare is charged for. That is the shortest way over the operator's own lines,
 * whichever way the passenger goes.
 */
export function fareDistance(operator: Operator, from: string, to: string): number {
  const key = `${operator} ${from}`;
  const shortest = measured.get(key) ?? measureFrom(operator, from);
  measured.set(key, shortest);
  return shortest.get(to) ?? Infinity;
}
