// Measures a team's recommendations against people's labels, beside one short question to the same model.
// Usage: npx tsx bench/verdicts.ts coverage DATA/insurance/coverage.jsonl [--tuning] [--only clear] [--sample N]
//        npx tsx bench/verdicts.ts rules DATA/rules/sharc.jsonl [--tuning] [--sample N]
// The cases are split into two halves, and those that share a clause stay in the same half. Tune prompts only on the
// half that --tuning selects.
// --turns FOLDER also saves each turn as JSON.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Turn } from "../contracts/case.ts";
import { ask } from "../graphs/ask.ts";
import { configureModels } from "../model/configure-models.ts";
import { readJsonLines } from "./read-json-lines.ts";

interface Labelled {
  group: string;
  /** Clear and ambiguous cases are reported separately, and other cases are skipped. */
  kind: "clear" | "ambiguous" | "other";
  request: string;
  bareQuestion: string;
  /** The answer that people gave: yes, no or unknown. */
  truth: string;
}

const ANSWERS: Record<string, string> = {
  ...{ pay: "yes", pay_in_part: "yes", covered: "yes", deny: "no", not_covered: "no" },
  ...{ need_information: "unknown", ambiguous: "unknown" },
};
const answerOf = (word?: string | null) => ANSWERS[word ?? ""] ?? word;

type Row = Record<"group" | "policy" | "claim" | "label" | "rule_id" | "rule" | "facts" | "question", string> & {
  clear: boolean;
};

const SETS: Record<string, { team: string; read(row: Row): Omit<Labelled, "truth"> }> = {
  coverage: {
    team: "claims",
    read: ({ group, policy, claim, label, clear }) => ({
      group,
      kind: label === "ambiguous" ? "ambiguous" : clear ? "clear" : "other",
      request: `${policy}\n\n${claim}\n\nIs the claim covered?`,
      bareQuestion: `${policy}\n\n${claim}\n\nIs it covered? Answer yes or no.`,
    }),
  },
  rules: {
    team: "examples/rules-team",
    read: ({ rule_id, rule, facts, question }) => {
      const request = `Rule:\n${rule}\n\nMy situation: ${facts}\n\n${question}`;
      const bareQuestion = `${request}\n\nAnswer yes, no, or unknown if a fact is missing.`;
      return { group: rule_id, kind: "clear", request, bareQuestion };
    },
  },
};

const text = { type: "string" } as const;
const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { tuning: { type: "boolean" }, only: text, sample: text, turns: text },
});
const [set, path] = [SETS[positionals[0] ?? ""], positionals[1]];
const models = await configureModels();
const model = models();
if (!set || !path || !model) throw new Error("Give coverage or rules and the path of its file, and set a model.");

const all = readJsonLines<Row>(path).map((row) => ({ ...set.read(row), truth: answerOf(row.label) }));
const groups = [...new Set(all.map(({ group }) => group))];
const cases = all
  .filter(({ group }) => (groups.indexOf(group) % 2 === 0) === Boolean(values.tuning))
  .filter(({ kind }) => kind !== "other" && kind === (values.only ?? kind))
  .slice(0, Number(values.sample ?? Infinity));

const results: ((typeof cases)[number] & { turn: Turn; bare?: string })[] = [];
for (const [index, one] of cases.entries()) {
  const turn = await ask(set.team, one.request, { models });
  const prompt = () => [{ role: "user" as const, content: one.bareQuestion }];
  const reply = one.kind === "clear" ? await model.write({ caller: "bare", prompt, maxTokens: 8 }) : null;
  const bare = /\b(yes|no|unknown)\b/.exec(reply?.content.toLowerCase() ?? "")?.[0];
  results.push({ ...one, turn, bare });
  if (values.turns)
    writeFileSync(join(values.turns, `${positionals[0]}-${one.kind}-${index}.json`), JSON.stringify(turn));
  const { recommendation, opinions, blindCheck, usage } = turn;
  const stances = opinions.map(({ stance }) => stance).join(" ");
  console.error(
    `${index} ${one.kind} ${one.truth}: ${recommendation?.stance}${recommendation?.settled ? ", settled" : ""} (${stances}; check ${blindCheck?.stance}; bare ${bare}; read ${usage.inputTokens - (usage.cachedTokens ?? 0)}, wrote ${usage.outputTokens})`,
  );
}

type Result = (typeof results)[number];
const share = (some: Result[], holds: (result: Result) => unknown) => `${some.filter(holds).length} of ${some.length}`;
const isRight = ({ turn, truth }: Result) => answerOf(turn.recommendation?.stance) === truth;
const isSettled = ({ turn }: Result) => turn.recommendation?.settled;
const firstStance = ({ tasks }: Turn, agent?: string) =>
  tasks.find((task) => task.agent === agent)?.output?.opinion?.stance;
const clear = results.filter(({ kind }) => kind === "clear");
const changes = clear.flatMap(({ turn, truth }) =>
  turn.opinions.map(
    ({ agent, stance }) => Number(answerOf(stance) === truth) - Number(answerOf(firstStance(turn, agent)) === truth),
  ),
);
console.table({
  "Recommendation right": share(clear, isRight),
  Settled: share(clear, isSettled),
  "Right when settled": share(clear.filter(isSettled), isRight),
  "Ambiguous and settled": share(
    results.filter(({ kind }) => kind === "ambiguous"),
    isSettled,
  ),
  "First specialist alone right": share(
    clear,
    ({ turn, truth }) => answerOf(firstStance(turn, turn.opinions[0]?.agent)) === truth,
  ),
  "Independent check right": share(clear, ({ turn, truth }) => answerOf(turn.blindCheck?.stance) === truth),
  "Bare question right": share(clear, ({ bare, truth }) => bare === truth),
  "Stances that review mended": changes.filter((change) => change > 0).length,
  "Stances that review spoiled": changes.filter((change) => change < 0).length,
});
