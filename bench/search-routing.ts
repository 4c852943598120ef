// Measures routing with no model, on model-written, model-labelled travel requests. Tune on the `development` set, and
// never on `untuned`.
// Usage: npx tsx bench/search-routing.ts [FOLDER]. Each FOLDER/*.jsonl of {text, labels} makes one more team.
import { routeBySearch } from "../graphs/route/search/route-by-search.ts";
import { percent, type Request, routingSets, scoreRoute } from "./routing-sets.ts";

type Team = Parameters<typeof routeBySearch>[0];

function report(name: string, team: Team, requests: Request[]): void {
  const results = requests.map(({ text, labels }) => scoreRoute(routeBySearch(team, text), labels));
  const needed = requests.flatMap(({ labels }) => labels).length;
  const found = results.reduce((sum, result) => sum + result.found, 0);
  const exact = results.filter(({ isExact }) => isExact).length;
  const share = (part: number, whole: number) => `${percent(part, whole)} of ${whole}`;
  console.log(`${name}: found ${share(found, needed)} needed, exact set in ${share(exact, requests.length)}`);
}

const [travel, ...others] = await routingSets(process.argv[2]);
const specialists = travel?.team.specialists ?? [];
for (const [set, requests = []] of Object.entries({ development: travel?.development, untuned: travel?.heldOut })) {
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
