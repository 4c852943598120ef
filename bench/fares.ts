// Checks the travel team's fares against Tokyo Metro's official table.
// Usage: npx tsx bench/fares.ts FARES.jsonl, with rows of {from, to, ic, childIc} and ODPT station ids.
import { readFileSync } from "node:fs";
import { z } from "zod";
import { findJourneys, type Journey, WALK } from "../teams/travel/transit/find-journeys.ts";
import { lines } from "../teams/travel/transit/lines.ts";
import { stations } from "../teams/travel/transit/stations.ts";

const Row = z.object({ from: z.string(), to: z.string(), ic: z.number(), childIc: z.number() });

const path = process.argv[2];
if (!path) {
  console.error("Usage: npx tsx bench/fares.ts FARES.jsonl");
  process.exit(2);
}

const letters = (name: string) => name.toLowerCase().replace(/[^a-z]/g, "");

function stationOf(id: string): string {
  const wanted = letters(id.slice(id.lastIndexOf(".")));
  const station = stations.find(({ name, aliases }) => [name, ...aliases].map(letters).includes(wanted));
  if (!station) throw new Error(`No station matches ${id}.`);
  return station.name;
}

const metroLines = lines.filter(({ operator }) => operator === "metro").map(({ name }) => name);
const isAllMetro = ({ legs }: Journey) => legs.every(({ line }) => line === WALK || metroLines.includes(line));

const pairs = readFileSync(path, "utf8")
  .trim()
  .split("\n")
  .map((text) => Row.parse(JSON.parse(text)))
  .map((row) => ({ ...row, from: stationOf(row.from), to: stationOf(row.to) }));

for (const fewestChanges of [false, true]) {
  const start = process.cpuUsage();
  const results = pairs.map((pair) => {
    const journeys = findJourneys([pair.from], [pair.to], fewestChanges ? "fewest changes" : undefined);
    const isRight = (journey?: Journey) => journey?.fare.adult === pair.ic && journey.fare.child === pair.childIc;
    const metro = journeys.find(isAllMetro);
    if (!isRight(metro)) console.error(`${pair.from} to ${pair.to}: official ${pair.ic}, got`, metro?.fare);
    return {
      "Metro journey has the official fare": isRight(metro),
      "Metro journey is marked as an estimate": metro?.fare.estimated,
      "a Metro fare is wrong and not marked": journeys.some(
        (one) => isAllMetro(one) && !one.fare.estimated && !isRight(one),
      ),
      "first journey keeps to the Metro": metro === journeys[0],
      "first journey has the official fare": isRight(journeys[0]),
    };
  });
  const { user, system } = process.cpuUsage(start);
  const counts: Record<string, number> = {};
  for (const [what, holds] of results.flatMap(Object.entries)) counts[what] = (counts[what] ?? 0) + (holds ? 1 : 0);
  const milliseconds = ((user + system) / 1000 / pairs.length).toFixed(1);
  console.log(
    `${pairs.length} pairs, ${fewestChanges ? "fewest changes" : "best"} first, ${milliseconds} ms of CPU a search`,
  );
  console.table(counts);
}
