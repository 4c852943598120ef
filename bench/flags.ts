// Measures the checks on a model's real opinions: how many of their flags are false, and how many spoiled figures they catch.
// Usage: plenum scenarios --json > /tmp/run.json
//        npx tsx bench/flags.ts /tmp/labels.jsonl /tmp/run.json [MORE.json…]
// Each flag that the labels file lacks is added to it. Set its `right` to true or false, then run this again.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { showFacts } from "../agents/conversation.ts";
import { checkText } from "../checks/check-text.ts";
import { findQuantities } from "../checks/find-quantities.ts";
import type { Turn } from "../contracts/case.ts";
import { isInvention } from "../contracts/is-invention.ts";
import type { ScenarioResult } from "../scenarios/run-scenario.ts";
import { readJsonLines } from "./read-json-lines.ts";

type Label = { kind: string; detail: string; text: string; right: boolean | null };

const [labelsPath, ...runs] = process.argv.slice(2);
if (!labelsPath || !runs.length) throw new Error("Give a labels file, then the output of plenum scenarios --json.");

const turns = runs.flatMap((path): Turn[] => {
  const { scenarios } = JSON.parse(readFileSync(path, "utf8")) as { scenarios: ScenarioResult[] };
  return scenarios.flatMap((scenario) => scenario.case?.turns ?? []);
});
const outputs = turns.flatMap(({ tasks }) => tasks.flatMap(({ output }) => output ?? []));
const texts = [
  ...outputs.flatMap(({ opinion, critiques, reply }) => [opinion, reply, ...critiques]),
  ...turns.map(({ summarizing }) => summarizing),
].flatMap((written) => (written?.text ? { text: written.text, flags: written.flags ?? [] } : []));

const keyOf = ({ detail, text }: Pick<Label, "detail" | "text">) => `${detail}\n${text}`;
const labels = new Map(
  (existsSync(labelsPath) ? readJsonLines<Label>(labelsPath) : []).map((row) => [keyOf(row), row]),
);
const found = new Map<string, Label>();
for (const { text, flags } of texts) {
  for (const { kind, detail } of flags.filter(isInvention)) {
    const key = keyOf({ detail, text });
    const label = labels.get(key) ?? { kind, detail, text, right: null };
    if (!labels.has(key) && !found.has(key)) appendFileSync(labelsPath, `${JSON.stringify(label)}\n`);
    found.set(key, label);
  }
}
const count = (right: boolean | null) => [...found.values()].filter((label) => label.right === right).length;
console.log(
  `${found.size} flags on ${texts.length} texts: ${count(false)} false, ${count(true)} right, ${count(null)} unlabelled`,
);

// To measure what the checks catch, this takes each draft that drew no flag and makes its figures 40% larger, one at a
// time.
const caught = turns
  .flatMap(({ tasks }) => tasks)
  .flatMap(({ input, output, toolCalls, kind }) => {
    if (kind !== "draft" || !output?.opinion || !output.usage.calls || output.opinion.flags.length) return [];
    const { text, evidence } = output.opinion;
    const given = [input.request, ...input.earlierRequests, showFacts(input.facts), input.date];
    const check = (words: string) =>
      checkText({ text: words, evidence, toolCalls, given, truncated: false, stanceChanged: false });
    const before = check(text).length;
    return findQuantities(text).flatMap(({ kind, text: words, index, end }) => {
      const spoiled = words.replace(/\d[\d,]*/, (digits) =>
        String(Math.ceil(Number(digits.replaceAll(",", "")) * 1.4)),
      );
      if (spoiled === words || kind === "date" || kind === "plain") return [];
      return check(text.slice(0, index) + spoiled + text.slice(end)).length > before;
    });
  });
console.log(`${caught.filter(Boolean).length} of ${caught.length} spoiled figures were caught`);
