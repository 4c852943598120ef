import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startDrill } from "../../support/drill.ts";

const KILLS = Number(process.env.TEST_DRILL_KILLS ?? 8);
const SEED = Number(process.env.TEST_DRILL_SEED ?? 1);

/** Most points fall after the server is ready, and one in eight while it starts and recovers. */
const point = fc.record({ moment: fc.nat(7), ms: fc.nat(1200) });

test(`${KILLS} kills at seeded points, under load, lose nothing`, { timeout: 120_000 + KILLS * 15_000 }, async () => {
  const drill = await startDrill();
  let killing = true;
  async function kill() {
    for (const { moment, ms } of fc.sample(point, { seed: SEED, numRuns: KILLS, unbiased: true })) {
      const server = drill.serve();
      if (moment > 0) await server.ready;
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
