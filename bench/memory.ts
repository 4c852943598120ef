// Whether the heap grows with the number of stored cases. Each has one specialist, which is quicker and leaks as surely.
//   npx tsx --expose-gc bench/memory.ts [CASES]     Default: 10,000.
// PLENUM_DATABASE_URL picks an empty Postgres database in place of SQLite.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import PQueue from "p-queue";
import { openCases } from "../cases/open-cases.ts";
import { type Responder, scriptedModel } from "../model/scripted-model.ts";
import { findTeam } from "../team-files/find-team.ts";
import { instanceOf } from "../test/support/model-server.ts";

const CASES = Number(process.argv[2] ?? 10_000);
const AT_ONCE = 32;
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

async function runCase(): Promise<void> {
  const started = await cases.create({ team: "travel", request, only: ["transport"] });
  const { turns } = await cases.settled(started.case.id);
  if (turns[0]?.error) throw new Error(turns[0].error.message);
}

const queue = new PQueue({ concurrency: AT_ONCE });
for (let tenths = 1; tenths <= 10; tenths++) {
  await queue.addAll(Array.from({ length: CASES / 10 }, () => runCase));
  globalThis.gc?.();
  const { heapUsed, rss } = process.memoryUsage();
  console.log({ done: (tenths * CASES) / 10, heapMb: Math.round(heapUsed / 1e6), rssMb: Math.round(rss / 1e6) });
}
await cases.close();
rmSync(dataDir, { recursive: true });
