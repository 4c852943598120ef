import { expect, test } from "vitest";
import { startDrill } from "../../support/drill.ts";
import { eventually } from "../../support/test-cases.ts";

const ask = (request, ...more) => ["ask", request, "--team", "./drill", ...more];

test("SIGTERM lets running cases finish", async () => {
  const drill = await startDrill();
  const server = drill.serve();
  const release = drill.model.hold();
  const { body } = await drill.call("/api/cases", { team: "drill", request: "q1t0" });
  await drill.model.until((requests) => requests.length === 3);
  server.child.kill("SIGTERM");
  await eventually(() => expect(server.output).toContain("Draining"));
  release();
  expect(await server.exited).toEqual([0, null]);
  const show = drill.run(["cases", "show", body.id, "--json"]);
  await show.exited;
  expect(JSON.parse(show.output).status).toBe("awaiting_decision");
});

test("a running server takes over from a killed ask once its lease is out", async () => {
  const drill = await startDrill();
  await drill.serve().ready;
  const release = drill.model.hold();
  const asking = drill.run(ask("q1t0"));
  await drill.model.until((requests) => requests.length === 3);
  asking.child.kill("SIGKILL");
  await asking.exited;
  release();
  const [{ id }] = (await drill.call("/api/cases")).body.cases;
  expect(await drill.follow(id, [], "awaiting_decision")).toBe(true);
});

test("processes that start together on a new file all succeed", async () => {
  const drill = await startDrill();
  const asking = [1, 2, 3, 4].map((number) => drill.run(ask(`q${number}t0`)));
  for (const each of asking) expect(await each.exited, each.output).toEqual([0, null]);
  expect(drill.model.requests).toHaveLength(16);
});

test("with no room left the server says so, stays up, and loses nothing that it acknowledged", async () => {
  const drill = await startDrill();
  const server = drill.serve(["sh", "-c", 'ulimit -f 2000 && exec "$@"', "sh"]);
  const url = await server.ready;
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  const acknowledged = [];
  for (;;) {
    const reply = await fetch(`${url}/api/cases`, {
      ...post,
      body: JSON.stringify({ team: "drill", request: "q1t0" }),
    });
    const body = await reply.json();
    if (reply.ok) acknowledged.push(body.id);
    else {
      expect([reply.status, body.error.code]).toEqual([503, "storage_failed"]);
      expect(body.error.message).toMatch(/disk .* is full/);
      break;
    }
  }
  expect((await drill.call("/api/cases?limit=1000")).body.cases).toHaveLength(acknowledged.length);
  server.child.kill("SIGKILL");
  await server.exited;

  drill.serve();
  for (const id of acknowledged) {
    await drill.call(`/api/cases/${id}/resume`, {});
    expect(await drill.follow(id, [], "awaiting_decision")).toBe(true);
  }
});
