// Prints a file of insurance coverage cases, {id, group, policy, claim, label}, as a data set for the claims team.
// Usage: npx tsx bench/coverage-scenarios.ts FILE [development] > /tmp/coverage.jsonl
//        plenum scenarios /tmp/coverage.jsonl --compare
// Cases that share a clause stay in one half. Prompts are tuned on the development half alone.
import { readJsonLines } from "./read-json-lines.ts";

const RIGHT_STANCES = {
  covered: ["pay", "pay_in_part"],
  not_covered: ["deny"],
  ambiguous: ["need_information"],
};

interface CoverageCase {
  id: string;
  group: string;
  policy: string;
  claim: string;
  label: keyof typeof RIGHT_STANCES;
}

const [path, half] = process.argv.slice(2);
if (!path) throw new Error("Give the path of the coverage cases.");

const cases = readJsonLines<CoverageCase>(path);
const groups = [...new Set(cases.map(({ group }) => group))];
for (const { id, group, policy, claim, label } of cases) {
  if ((groups.indexOf(group) % 2 === 0) !== (half === "development")) continue;
  const request = `This claim has its own policy. ${policy}\n\n${claim}\n\nIs the claim covered?`;
  console.log(JSON.stringify({ name: id, team: "claims", request, expect: { stances: RIGHT_STANCES[label] } }));
}
