// How well routing does with no model, on model-written, model-labelled travel requests. Tune on the development sets only.
// Usage: npx tsx bench/search-routing.ts [FOLDER]. Each FOLDER/*.jsonl of {text, labels} makes one more team.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { routeBySearch } from "../agents/search/route-by-search.ts";
import { readJsonLines } from "./read-json-lines.ts";

type Team = Parameters<typeof routeBySearch>[0];
type Request = { text: string; labels: string[]; lang: string };

const EXAMPLES_EACH = 8;

function report(name: string, team: Team, requests: Request[]): void {
  const results = requests.map(({ text, labels }) => {
    const route = routeBySearch(team, text);
    const found = labels.filter((label) => route.includes(label)).length;
    return { found, isExact: found === labels.length && found === route.length };
  });
  const needed = requests.flatMap(({ labels }) => labels).length;
  const found = results.reduce((sum, result) => sum + result.found, 0);
  const exact = results.filter(({ isExact }) => isExact).length;
  const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}% of ${whole}`;
  console.log(`${name}: found ${percent(found, needed)} needed, exact set in ${percent(exact, requests.length)}`);
}

const travel: Team = ["sightseeing", "packing", "transport", "budget"].map((name) => {
  const [, frontMatter = ""] = readFileSync(new URL(`../teams/travel/${name}.md`, import.meta.url), "utf8").split(
    "---",
  );
  return { name, ...parse(frontMatter) };
});
for (const set of ["development", "informal-development", "held-out", "informal-held-out", "blind", "untuned"]) {
  const requests = readJsonLines<Request>(new URL(`search-routing/${set}.jsonl`, import.meta.url));
  report(`travel, ${set}`, travel, requests);
  for (const language of ["en", "ja", "ko"]) {
    report(
      `  ${language}`,
      travel,
      requests.filter(({ lang }) => lang === language),
    );
  }
}

const folder = process.argv[2];
for (const file of folder ? readdirSync(folder) : []) {
  const requests = readJsonLines<Request>(join(folder ?? "", file));
  const team = [...new Set(requests.flatMap(({ labels }) => labels))].map((name) => {
    const own = requests.filter(({ labels }) => labels.join() === name);
    return { name, description: name, examples: own.slice(0, EXAMPLES_EACH).map(({ text }) => text) };
  });
  const examples = new Set(team.flatMap((specialist) => specialist.examples));
  report(
    file,
    team,
    requests.filter(({ text }) => !examples.has(text)),
  );
}
