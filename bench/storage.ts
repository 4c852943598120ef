// What storage adds to a four-specialist case on a model that answers at once.
//   npx tsx --expose-gc bench/storage.ts [cost|turns|memory]
// PLENUM_DATABASE_URL picks an empty Postgres database in place of SQLite.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Started } from "../cases/cases.ts";
import { openCases } from "../cases/open-cases.ts";
import { startTurn } from "../contracts/apply-event.ts";
import { planTurn } from "../graphs/plan-turn.ts";
import { streamTurn } from "../graphs/run-turn.ts";
import { type Responder, scriptedModel } from "../model/scripted-model.ts";
import { findTeam } from "../team-files/find-team.ts";
import { instanceOf } from "../test/support/model-server.ts";

const request = "Plan a day from Shibuya to Asakusa for two adults: route, budget, sights and what to pack.";
const team = await findTeam("travel");
const respond: Responder = ({ schema }) => {
  model.calls.length = 0;
  return schema ? { json: instanceOf(schema) } : "The evidence shows the way [e1]. ".repeat(20);
};
const callers = ["supervisor", ...team.specialists.map(({ name }) => name)];
const model = scriptedModel(Object.fromEntries(callers.map((name) => [name, respond])));
const models = () => model;

const dataDir = mkdtempSync(join(tmpdir(), "plenum-bench-"));
const cases = await openCases({
  models,
  teams: async () => team,
  dataDir,
  databaseUrl: process.env.PLENUM_DATABASE_URL,
});

async function follow({ case: { id }, after }: Started): Promise<string> {
  for await (const { event } of cases.follow(id, { after })) {
    if (event.type === "turn.finished" && event.error) throw new Error(event.error.message);
  }
  return id;
}

const stored = async () => follow(await cases.create({ team: "travel", request }));

async function unstored() {
  for await (const _ of streamTurn({ team, models, turn: startTurn(planTurn({ team, models, request })) }));
}

/** Milliseconds for each run, by the clock and of CPU. */
async function measure(runs: number, atOnce: number, run: () => Promise<unknown>) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  let left = runs;
  const client = async () => {
    while (left-- > 0) await run();
  };
  await Promise.all(Array.from({ length: atOnce }, client));
  const { user, system } = process.cpuUsage(cpu);
  const each = (total: number) => Number((total / runs).toFixed(1));
  return { wallMs: each(performance.now() - start), cpuMs: each((user + system) / 1000) };
}

const BENCHMARKS: Record<string, () => Promise<void>> = {
  async cost() {
    for (const atOnce of [1, 32]) {
      for (const run of [unstored, stored]) console.log(run.name, { atOnce }, await measure(320, atOnce, run));
    }
  },
  async turns() {
    const id = await stored();
    for (let turns = 10; turns <= 50; turns += 10) {
      const each = await measure(10, 1, async () => follow(await cases.followUp(id, { request })));
      const megabytes = Number((JSON.stringify(await cases.get(id)).length / 1e6).toFixed(1));
      console.log({ turns, megabytes, turn: each, get: await measure(5, 1, () => cases.get(id)) });
    }
  },
  /** With one specialist a case, which is quicker and leaks as surely. */
  async memory() {
    for (let done = 1000; done <= 10_000; done += 1000) {
      await measure(1000, 32, async () => follow(await cases.create({ team: "travel", request, only: ["transport"] })));
      globalThis.gc?.();
      const { heapUsed, rss } = process.memoryUsage();
      console.log({ done, heapMb: Math.round(heapUsed / 1e6), rssMb: Math.round(rss / 1e6) });
    }
  },
};

await measure(50, 8, stored);
for (const [name, run] of Object.entries(BENCHMARKS)) if ((process.argv[2] ?? name) === name) await run();
await cases.close();
rmSync(dataDir, { recursive: true });
