// Measures how often the configured model reads all the facts of a travel request correctly. The requests are
// model-written and model-labelled.
// Usage: npx tsx bench/facts.ts [--development] [--only N]... Every reading goes to stderr as a line of JSON.
import { isDeepStrictEqual, parseArgs } from "node:util";
import { assumedFacts, valuesOf } from "../contracts/fact-values.ts";
import type { FactValues } from "../contracts/facts.ts";
import { planTurn } from "../graphs/plan-turn.ts";
import { recallRequest } from "../graphs/recall.ts";
import { readRequest } from "../graphs/route/read-request.ts";
import { configureModels } from "../model/configure-models.ts";
import { findTeam } from "../team-files/find-team.ts";
import { readJsonLines } from "./read-json-lines.ts";

/** One labelled request. For a follow-up, `facts` holds only the facts that it changes. */
interface Row {
  request: string;
  earlier?: { request: string; facts: FactValues };
  facts: FactValues;
}

const TODAY = "2026-06-10";
const MAIN_FACTS = ["from", "to", "adults", "children", "rain", "budget", "currency", "days"];
/** These facts are matters of interpretation with no single right value, so they are not scored. */
const UNSCORED = ["likes", "prefer", "rainTime"];

const { values: options } = parseArgs({
  options: { development: { type: "boolean" }, only: { type: "string", multiple: true } },
});
const file = new URL(`facts/${options.development ? "development" : "held-out"}.jsonl`, import.meta.url);
const rows = [...readJsonLines<Row>(file).entries()].filter(([index]) => options.only?.includes(`${index}`) ?? true);
const [team, models] = await Promise.all([findTeam("travel"), configureModels()]);

/**
 * Returns the facts as the tools get them. A `to` of "Tokyo" counts as none, because that is where a trip goes by
 * default.
 */
function effective({ to, ...values }: FactValues): FactValues {
  return { ...assumedFacts(team, values), ...values, to: to === "Tokyo" ? undefined : to };
}

const totals = { whole: 0, main: 0, written: 0 };
for (const [index, { request, earlier, facts }] of rows) {
  const known = Object.entries(earlier?.facts ?? {}).map(([name, value]) => [name, { value, by: "model" }]);
  const { route, understanding } = await readRequest({
    team,
    plan: { ...planTurn({ team, models, request }), date: TODAY },
    earlier: earlier ? [{ ...recallRequest(earlier.request), facts: Object.fromEntries(known) }] : [],
    attachments: [],
    model: models(),
    call: { caller: "supervisor", onUsage: ({ outputTokens }) => (totals.written += outputTokens) },
  });
  const [got, right] = [effective(valuesOf(understanding?.facts ?? {})), effective({ ...earlier?.facts, ...facts })];
  const wrong = Object.keys(team.facts ?? {}).filter(
    (name) => !UNSCORED.includes(name) && !isDeepStrictEqual(got[name], right[name]),
  );
  totals.whole += Number(wrong.length === 0);
  totals.main += Number(!wrong.some((name) => MAIN_FACTS.includes(name)));
  console.error(JSON.stringify({ index, wrong, request, agents: route.agents, ...understanding }));
}
console.log(
  `Of ${rows.length} requests, ${totals.whole} are wholly right, and ${totals.main} in ${MAIN_FACTS.join(", ")}.`,
);
console.log(`The model wrote ${Math.round(totals.written / rows.length)} tokens a request.`);
