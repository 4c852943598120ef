import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startDrill } from "../../support/drill.ts";

const KILLS = Number(process.env.TEST_DRILL_KILLS ?? 8);
const SEED = Number(process.env.TEST_DRILL_SEED ?? 1);

/** A point is a delay after so many model calls, whatever the machine's speed. With none, it falls in start-up. */
const point = fc.oneof(
  { weight: 7, arbitrary: fc.record({ calls: fc.integer({ min: 1, max: 80 }), ms: fc.nat(150) }) },
  { weight: 1, arbitrary: fc.record({ calls: fc.constant(0), ms: fc.nat(1500) }) },
);

test(`${KILLS} kills at seeded points, under load, lose nothing`, { timeout: 120_000 + KILLS * 15_000 }, async () => {
  const drill = await startDrill();
  let killing = true;
  async function kill() {
    for (const { calls, ms } of fc.sample(point, { seed: SEED, numRuns: KILLS, unbiased: true })) {
      const server = drill.serve();
      const before = drill.model.requests.length;
      await drill.model.until((requests) => requests.length >= before + calls);
      await sleep(ms);
      server.child.kill("SIGKILL");
      await server.exited;
    }
    killing = false;
    await drill.serve().ready;
  }
  const [worked] = await Promise.all([drill.load(12, () => killing), kill()]);
  await drill.verify(worked);
  const restarted = worked.flatMap(({ events }) => events).filter(({ type }) => type === "text.reset").length;
  expect(restarted).toBeGreaterThan(0);
  console.log(`${KILLS} kills, ${worked.length} cases, ${restarted} tasks cut short and run again.`);
});
