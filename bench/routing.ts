// Compares routing on the configured model with search routing, and with a plain tool-calling supervisor on that model.
// Usage: npx tsx bench/routing.ts [FOLDER] [--sample N] [--set NAME]... [--router NAME]... [--development]
// Each FOLDER/*.jsonl of {text, labels} makes one more team. Every route goes to stderr as a line of JSON.
import { parseArgs } from "node:util";
import { messageOf } from "../contracts/errors.ts";
import { planTurn } from "../graphs/plan-turn.ts";
import { readRequest } from "../graphs/route/read-request.ts";
import { configureModels } from "../model/configure-models.ts";
import type { Model } from "../model/model.ts";
import type { Team } from "../team-files/team.ts";
import { percent, type Request, routingSets, scoreRoute } from "./routing-sets.ts";

type Router = (team: Team, request: string) => Promise<string[]>;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: "string" },
    set: { type: "string", multiple: true },
    router: { type: "string", multiple: true },
    development: { type: "boolean" },
  },
});
const models = await configureModels();
const model = models();
if (!model) throw new Error("Set OPENAI_BASE_URL and OPENAI_MODEL.");

const plenum =
  (model: Model | null): Router =>
  async (team, request) => {
    const plan = planTurn({ team, models, request });
    return (await readRequest({ team, plan, earlier: [], attachments: [], model, call: { caller: "supervisor" } }))
      .route.agents;
  };

/**
 * The common design to compare with, which has a hand-off tool for each specialist. Its route is the tools that its
 * first reply calls.
 */
const supervisor: Router = async ({ description, specialists }, request) => {
  const system = `You are a supervisor who manages a team of specialists. The team: ${description}
Delegate the user's request by calling the tool of each specialist that is needed, all in one reply. Call no other. Do not do the work yourself. If no specialist fits, say so and call none.`;
  const { calls } = await model.write({
    caller: "supervisor",
    maxTokens: 200,
    tools: specialists.map(({ name, description }) => ({
      name: `transfer_to_${name}`,
      description,
      parameters: { type: "object", properties: {} },
    })),
    prompt: () => [
      { role: "system", content: system },
      { role: "user", content: request },
    ],
  });
  return [...new Set(calls.map(({ name }) => name.replace("transfer_to_", "")))];
};

const ROUTERS = { search: plenum(null), plenum: plenum(model), supervisor };

/** Takes evenly spaced requests, because a file may be sorted by language or by label. */
function sampleOf(requests: Request[]): Request[] {
  const size = Math.min(requests.length, Number(options.sample ?? requests.length));
  const stepOf = (index: number) => Math.floor((index * size) / requests.length);
  return requests.filter((_, index) => stepOf(index + 1) > stepOf(index));
}

const isChosen = (chosen: string[] | undefined, name: string) => chosen?.includes(name) ?? true;

for (const { name, team, development, heldOut } of await routingSets(positionals[0])) {
  if (!isChosen(options.set, name)) continue;
  const requests = sampleOf(options.development ? development : heldOut);
  for (const [router, route] of Object.entries(ROUTERS).filter(([router]) => isChosen(options.router, router))) {
    let exact = 0;
    let found = 0;
    for (const { text, labels } of requests) {
      const agents = await route(team, text).catch((error) => [`failed: ${messageOf(error)}`]);
      const { found: right, isExact } = scoreRoute(agents, labels);
      found += right;
      exact += Number(isExact);
      console.error(JSON.stringify({ set: name, router, isExact, text, labels, agents }));
    }
    const needed = requests.flatMap(({ labels }) => labels).length;
    const errors = requests.length - exact;
    console.log(
      `${name}, ${router}: ${errors} of ${requests.length} routes wrong (${percent(errors, requests.length)}), found ${percent(found, needed)} of ${needed} needed`,
    );
  }
}
