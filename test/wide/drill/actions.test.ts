import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startDrill } from "../../support/drill.ts";
import { databases, eventually } from "../../support/test-cases.ts";
import { ticketFiles } from "../../support/ticket-team.ts";

test("an action runs once through kill -9 before its approval and under its run, and many approvals at once", async () => {
  const { databaseUrl = "" } = await databases.fresh();
  const files = { ...ticketFiles("drill"), "tickets.log": "", slow: "" };
  const { cwd, serve, call, follow } = await startDrill({ PLENUM_DATABASE_URL: databaseUrl }, files);
  const runsOf = (action) => readFileSync(join(cwd, "tickets.log"), "utf8").split(action).length - 1;
  const actionOf = async (id) => (await call(`/api/cases/${id}`)).body.turns[0].actions[0];
  async function propose() {
    const { id } = (await call("/api/cases", { team: "drill", request: "The roof leaks." })).body;
    await follow(id, [], "done");
    const action = (await actionOf(id)).id;
    return {
      id,
      action,
      approve: (more = {}) => call(`/api/cases/${id}/actions/${action}`, { approve: true, ...more }),
    };
  }

  const first = serve();
  await first.ready;
  const [cutShort, waiting] = [await propose(), await propose()];
  // The client sends this approval again when its connection breaks.
  const approving = cutShort.approve();
  await eventually(() => expect(runsOf(cutShort.action)).toBe(1));
  first.child.kill("SIGKILL");
  await first.exited;
  rmSync(join(cwd, "slow"));
  await Promise.all([serve().ready, serve().ready]);

  const failed = { status: "failed", error: expect.stringContaining("may or may not have taken effect") };
  expect((await approving).body.turns[0].actions).toMatchObject([failed]);
  const replies = await Promise.all(Array.from({ length: 8 }, () => waiting.approve()));
  expect(replies.map(({ body }) => body.turns[0].actions[0].status)).toEqual(Array(8).fill("done"));
  expect([runsOf(cutShort.action), runsOf(waiting.action)]).toEqual([1, 1]);

  await Promise.all([1, 2].map(() => cutShort.approve({ attempts: 1 })));
  expect([runsOf(cutShort.action), (await actionOf(cutShort.id)).status]).toEqual([2, "done"]);
});
