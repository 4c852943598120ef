// How well routing does with no model, on model-written, model-labelled travel requests. Never tune to `untuned`.
// Usage: npx tsx bench/search-routing.ts [FOLDER]. Each FOLDER/*.jsonl of {text, labels} makes one more team.
import { routeBySearch } from "../graphs/route/search/route-by-search.ts";
import { readJsonLines } from "./read-json-lines.ts";
import { type Request, routingSets } from "./routing-sets.ts";

type Team = Parameters<typeof routeBySearch>[0];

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

const [travel, ...others] = await routingSets(process.argv[2]);
for (const set of ["development", "informal-development", "held-out", "informal-held-out", "blind", "untuned"]) {
  const requests = readJsonLines<Request & { lang: string }>(new URL(`search-routing/${set}.jsonl`, import.meta.url));
  const specialists = travel?.team.specialists ?? [];
  report(`travel, ${set}`, specialists, requests);
  for (const language of ["en", "ja", "ko"]) {
    const own = requests.filter(({ lang }) => lang === language);
    report(`  ${language}`, specialists, own);
  }
}

for (const { name, team, heldOut } of others) {
  report(name, team.specialists, heldOut);
  const described = team.specialists.map((specialist) => ({ ...specialist, examples: [] }));
  report("  descriptions alone", described, heldOut);
}
