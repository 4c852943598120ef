import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { draftOf, startDrill } from "../../support/drill.ts";
import { query, startPostgres } from "../../support/postgres-server.ts";
import { eventually } from "../../support/test-cases.ts";

const CASES = 300;

const postgres = await startPostgres();
afterAll(() => postgres.close());

async function startReplicas(count) {
  const url = await postgres.createDatabase();
  const drill = await startDrill({ PLENUM_DATABASE_URL: url, PLENUM_MAX_CONCURRENCY: "200" });
  const replicas = Array.from({ length: count }, () => drill.serve());
  await Promise.all(replicas.map(({ ready }) => ready));
  /** The cases that a replica has taken up and not finished. */
  const runningOn = ({ child }) =>
    query(
      url,
      `select id from plenum.cases where status = 'running' and epoch > ticket and owner like '${child.pid}:%'`,
    );
  return { ...drill, url, replicas, runningOn };
}

/** Loads the replicas, and strikes when the first has cases in hand and a third of all have begun. */
async function underLoad(drill, strike) {
  let begun = 0;
  const load = drill.load(40, (started) => {
    begun = started;
    return started < CASES;
  });
  const striking = async () => {
    while (begun < CASES / 3 || !(await drill.runningOn(drill.replicas[0])).length) await sleep(20);
    await strike(drill.replicas[0]);
  };
  return (await Promise.all([load, striking()]))[0];
}

async function expectTakeover(drill, replica) {
  const since = Date.now();
  const lost = await drill.runningOn(replica);
  await eventually(async () => expect(await drill.runningOn(replica)).toEqual([]));
  console.log(`${lost.length} cases taken over in ${Date.now() - since} ms.`);
}

test("replicas that start together migrate once, and a killed one's cases finish elsewhere", async () => {
  const drill = await startReplicas(3);
  const migrations = await query(drill.url, "select version from plenum.migrations order by version");
  expect(migrations.length).toBeGreaterThan(1);
  expect(migrations).toEqual(migrations.map((_, at) => ({ version: at + 1 })));
  const worked = await underLoad(drill, async (replica) => {
    replica.child.kill("SIGKILL");
    await expectTakeover(drill, replica);
  });
  await drill.verify(worked);
});

test("a replica that was frozen past its lock writes nothing more to its cases", async () => {
  const drill = await startReplicas(3);
  const worked = await underLoad(drill, async (replica) => {
    replica.child.kill("SIGSTOP");
    drill.urls.delete(await replica.ready);
    await expectTakeover(drill, replica);
    replica.child.kill("SIGCONT");
    drill.urls.add(await replica.ready);
  });
  // On waking it may send a call that it had ready. A write would show as a second result for the task.
  await drill.verify(worked, { askedAgain: true });
  expect(drill.replicas[0].child.exitCode).toBeNull();
});

test("nothing is lost when Postgres crashes in mid-run", async () => {
  const drill = await startReplicas(3);
  const worked = await underLoad(drill, async () => {
    await postgres.crash();
    await sleep(2000);
    await postgres.start();
  });
  await drill.verify(worked);
  expect(drill.replicas.map(({ child }) => child.exitCode)).toEqual([null, null, null]);
});

test("a cancel on one replica stops the calls on another, and is never overwritten", async () => {
  const drill = await startReplicas(3);
  const create = async (number) => (await drill.call("/api/cases", { team: "drill", request: `q${number}t0` })).body.id;
  const cancel = (id) => drill.call(`/api/cases/${id}/cancel`, {});

  const release = drill.model.hold();
  const id = await create(0);
  await drill.model.until((requests) => requests.length === 3);
  const owners = await Promise.all(drill.replicas.map(drill.runningOn));
  const other = await drill.replicas.find((_, index) => !owners[index].length).ready;
  expect((await fetch(`${other}/api/cases/${id}/cancel`, { method: "POST" })).status).toBe(200);
  await drill.model.until((requests) => requests.every(({ aborted }) => aborted));
  release();

  // Cancels race with every stage of a run.
  const canceled = [];
  let next = 0;
  const client = async () => {
    while (next < CASES) {
      const number = ++next;
      const id = await create(number);
      await sleep((number * 37) % 800);
      canceled.push((await cancel(id)).body);
    }
  };
  await Promise.all(Array.from({ length: 30 }, client));
  await eventually(async () => expect(await query(drill.url, "select 1 from bullmq.job")).toEqual([]));
  for (const acknowledged of canceled) {
    expect(acknowledged.status).toBe("canceled");
    expect((await drill.call(`/api/cases/${acknowledged.id}`)).body).toEqual(acknowledged);
  }
  expect(drill.model.requests.filter((request) => draftOf(request)?.startsWith("q0t0"))).toHaveLength(3);
});

test("any replica gives a case's attachment, and follows it up", async () => {
  const drill = await startReplicas(2);
  const [first, second] = await Promise.all(drill.replicas.map(({ ready }) => ready));
  const body = new FormData();
  for (const [name, value] of Object.entries({ team: "drill", request: "q1t0" })) body.set(name, value);
  body.set("files", new File(["The roof leaks."], "roof.txt"));
  const { id } = await (await fetch(`${first}/api/cases`, { method: "POST", body })).json();
  await drill.follow(id, [], "awaiting_decision");
  drill.replicas[0].child.kill("SIGTERM");
  expect(await drill.replicas[0].exited).toEqual([0, null]);
  expect(await (await fetch(`${second}/api/cases/${id}/turns/0/attachments/0`)).text()).toBe("The roof leaks.");
  await drill.call(`/api/cases/${id}/turns`, { request: "q1t1 roof" });
  await drill.follow(id, [], "awaiting_decision");
  expect(drill.model.requests.findLast(draftOf).prompt).toContain("The roof leaks.");
});

test("an A2A task that one replica began is read, canceled or decided on another", async () => {
  const drill = await startReplicas(2);
  const [first, second] = await Promise.all(drill.replicas.map(({ ready }) => ready));
  async function rpc(url, method, params) {
    const headers = { "content-type": "application/json", "a2a-version": "1.0" };
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const { result, error } = await (await fetch(`${url}/agents/drill`, { method: "POST", headers, body })).json();
    expect(error).toBeUndefined();
    return result.task ?? result;
  }
  const message = (messageId, part, taskId) => ({ messageId, taskId, role: "ROLE_USER", parts: [part] });

  const waiting = await rpc(first, "SendMessage", { message: message("m1", { text: "q1t0" }) });
  expect((await rpc(second, "GetTask", { id: waiting.id })).status.state).toBe("TASK_STATE_INPUT_REQUIRED");
  const verdict = message("m2", { data: { verdict: "approve" } }, waiting.id);
  expect((await rpc(second, "SendMessage", { message: verdict })).status.state).toBe("TASK_STATE_COMPLETED");

  drill.model.hold();
  const configuration = { returnImmediately: true };
  const working = await rpc(first, "SendMessage", { message: message("m3", { text: "q2t0" }), configuration });
  await drill.model.until((requests) => requests.length === 7);
  await rpc(second, "CancelTask", { id: working.id });
  await drill.model.until((requests) => requests.slice(4).every(({ aborted }) => aborted));
  expect((await rpc(first, "GetTask", { id: working.id })).status.state).toBe("TASK_STATE_CANCELED");
});

test("SIGTERM ends a replica whose database is away", async () => {
  const drill = await startReplicas(1);
  await postgres.crash();
  onTestFinished(() => postgres.start());
  expect((await fetch(`${await drill.replicas[0].ready}/healthz`)).status).toBe(503);
  drill.replicas[0].child.kill("SIGTERM");
  expect(await drill.replicas[0].exited).toEqual([0, null]);
});
