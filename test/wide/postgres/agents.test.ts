import { randomUUID } from "node:crypto";
import { afterAll, expect, test } from "vitest";
import { startPostgres } from "../../support/postgres-server.ts";
import { DECIDING, startApp } from "../../support/start-app.ts";

const postgres = await startPostgres();
afterAll(() => postgres.close());

test("an A2A task outlives its replica: others list, continue and decide it", async () => {
  const databaseUrl = await postgres.createDatabase();
  const start = () => startApp({ files: DECIDING, databaseUrl });
  const send = async ({ call }, part, ids) => {
    const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [part], ...ids };
    return (await call("POST /agents/panel/message:send", { message })).body.task;
  };
  const first = await start();
  const contextId = "mine\0";
  const { id } = await send(first, { text: "Shall we move?" }, { contextId });
  await first.app.close();

  const [second, third] = [await start(), await start()];
  const waiting = { id, contextId, status: { state: "TASK_STATE_INPUT_REQUIRED" } };
  expect((await second.call("GET /agents/panel/tasks")).body.tasks).toMatchObject([waiting]);
  expect(await send(second, { text: "And next year?" }, { contextId })).toMatchObject(waiting);
  const decided = await send(third, { data: { verdict: "approve" } }, { taskId: id });
  expect(decided.status.state).toBe("TASK_STATE_COMPLETED");
  expect((await second.call(`GET /agents/panel/tasks/${id}`)).body).toEqual(decided);
});
