import { randomUUID } from "node:crypto";
import { GetTaskRequest, SendMessageRequest } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readDocument } from "../../documents/read-document.ts";
import { consultAt } from "../a2a-servers/foreign-agent.ts";
import { ask, reviewModel, smallTeam } from "../support/small-team.ts";
import { DECIDING, startApp, WITH_FACTS } from "../support/start-app.ts";

const V1 = { "a2a-version": "1.0" };
const TOKENS = { env: { PLENUM_TOKENS: "ana:first-secret-of-ana" } };
const BEARER = { authorization: "Bearer first-secret-of-ana" };
const said = (parts, more = {}) => ({
  message: {
    messageId: randomUUID(),
    role: "ROLE_USER",
    parts: [parts].flat().map((part) => (typeof part === "string" ? { text: part } : part)),
    ...more,
  },
});
const resultsIn = (text) => [...text.matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data).result);
const stateOf = (task) => task.status.state.replace("TASK_STATE_", "");
const answerOf = (task) => task.artifacts[0].parts[0].text;

async function start(setup = {}, headers = {}) {
  const served = await startApp(setup);
  const post = (agent, method, params) =>
    served.call(`POST /agents/${agent}`, { jsonrpc: "2.0", id: 1, method, params }, { ...V1, ...headers });
  const rpc = async (...args) => (await post(...args)).body;
  const send = async (agent, ...args) => (await rpc(agent, "SendMessage", said(...args))).result.task;
  const begin = async (agent) =>
    (await rpc(agent, "SendMessage", { ...said("Go?"), configuration: { returnImmediately: true } })).result.task;
  /** Resolves once the stream has begun, with a function that reads it to its end. */
  async function subscribe(agent, id) {
    const response = await fetch(`${served.url}/agents/${agent}/tasks/${id}:subscribe`, { headers: V1 });
    return async () => [...(await response.text()).matchAll(/^data: (.*)$/gm)].map(([, data]) => JSON.parse(data));
  }
  return { ...served, post, rpc, send, begin, subscribe };
}

describe("cards", () => {
  test("give only the first examples", async () => {
    const files = { "teams/panel/risk.md": "---\ndescription: Risks.\nexamples: [a, b, c, d, e, f, g]\n---\nRISK.\n" };
    const { call } = await start({ files });
    for (const agent of ["panel", "panel.risk"]) {
      const { body } = await call(`GET /agents/${agent}/.well-known/agent-card.json`);
      expect(body.skills.at(-1).examples).toEqual(["a", "b", "c", "d", "e"]);
    }
  });

  test("are open, and true of the mount, the versions and the auth", async () => {
    const { call, url } = await start({ ...TOKENS, prefix: "/plenum" });
    const { body } = await call("GET /agents/panel.cost/.well-known/agent-card.json", undefined, V1);
    expect(body).toMatchObject({
      name: "cost",
      description: "Counts the cost.",
      capabilities: { streaming: true, pushNotifications: false },
      securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
    });
    expect(body.supportedInterfaces.map((each) => each.url)).toEqual(Array(4).fill(`${url}/agents/panel.cost`));
    const old = await call("GET /agents/panel/.well-known/agent-card.json");
    expect(old.body).toMatchObject({
      url: `${url}/agents/panel`,
      protocolVersion: "0.3.0",
      security: [{ bearer: [] }],
    });
    expect(old.body.skills.map(({ id }) => id)).toEqual(["panel", "cost", "risk"]);
  });

  test("give PLENUM_PUBLIC_URL, and no auth where there is none", async () => {
    const { call } = await start({ env: { PLENUM_PUBLIC_URL: "https://plenum.example/at/" } });
    const { body } = await call("GET /agents/panel/.well-known/agent-card.json", undefined, V1);
    expect(body.supportedInterfaces[0].url).toBe("https://plenum.example/at/agents/panel");
    expect(body.securitySchemes).toBeUndefined();
  });

  test.each(["nobody", "panel.nobody", "panel.", "..%2Fteams%2Fpanel"])("%s is not found", async (name) => {
    const { call } = await start();
    expect((await call(`GET /agents/${name}/.well-known/agent-card.json`)).body.error.code).toBe("not_found");
  });
});

describe("a task", () => {
  test("is a case, whose answer and evidence are its artifacts", async () => {
    const { send, app } = await start();
    const file = {
      raw: Buffer.from("The rent is $900.").toString("base64"),
      mediaType: "text/plain",
      filename: "rent",
    };
    const task = await send("panel", ["Shall we move?", file]);
    const { turns } = await app.cases.get(task.id);
    expect([stateOf(task), task.contextId, answerOf(task)]).toEqual(["COMPLETED", task.id, turns[0].answer]);
    expect(task.artifacts[1].parts[0].data.evidence).toMatchObject(
      ["cost", "risk"].map((agent) => ({ agent, id: "e1", source: "rent.txt", text: "The rent is $900." })),
    );
  });

  test("of one specialist has no review or decision, and belongs to that agent alone", async () => {
    const files = { "teams/panel/team.yaml": "description: Weighs.\nreview: true\ndecision: true\n" };
    const { send, rpc, model, ask } = await start({ files });
    const task = await send("panel.risk", "Shall we move?");
    expect(stateOf(task)).toBe("COMPLETED");
    expect(model.requests.map(({ prompt }) => /You are [A-Z]+\./.exec(prompt)?.[0])).toEqual(["You are RISK."]);
    for (const agent of ["panel", "panel.cost", "travel"]) {
      expect((await rpc(agent, "GetTask", { id: task.id })).error.code).toBe(-32001);
      expect((await rpc(agent, "ListTasks", {})).result.tasks).toEqual([]);
    }
    expect((await rpc("panel", "CancelTask", { id: (await ask()).id })).error.code).toBe(-32001);
  });

  test.each(["panel.cost", "panel"])("of %s streams chunks that add up to its answer", async (agent) => {
    const { post, rpc, model } = await start();
    model.answer = () => "It is cheap enough.";
    const events = resultsIn((await post(agent, "SendStreamingMessage", said("Go?", { contextId: "mine" }))).text);
    const chunks = events.flatMap(({ artifactUpdate: each }) => (each?.artifact.name === "answer" ? each : []));
    const { result } = await rpc(agent, "GetTask", { id: events[0].task.id });
    expect(chunks.map(({ artifact }) => artifact.parts[0].text).join("")).toBe(answerOf(result));
    expect(chunks.map(({ append }) => Boolean(append))).toEqual(chunks.map((_, index) => index > 0));
    expect(chunks.length).toBeGreaterThan(1);
    expect(new Set(events.map((event) => Object.values(event)[0].contextId))).toEqual(new Set(["mine"]));
    expect(stateOf(events.at(-1).statusUpdate)).toBe("COMPLETED");
  });

  test("that fails gives its cause", async () => {
    const { send, model } = await start();
    model.answer = () => ({ status: 401 });
    const task = await send("panel.cost", "Go?");
    expect([stateOf(task), task.status.message.parts[0].text]).toEqual(["FAILED", expect.stringContaining("401")]);
  });

  test("runs once for a repeated message, and again for another with the same id", async () => {
    const { send, model } = await start();
    const again = (text, messageId) => send("panel.cost", text, { messageId, contextId: "mine" });
    const ids = [];
    for (const args of [
      ["Go?", "1"],
      ["Go?", "1"],
      ["Go?", "2"],
      ["Go?", "2"],
      ["Go?", "1"],
      ["Stay?", "1"],
    ]) {
      ids.push((await again(...args)).id);
    }
    expect(ids.map((id) => id.replace(ids[0], "case"))).toEqual(["case", "case", "case.1", "case.1", "case", "case.2"]);
    expect(model.requests).toHaveLength(3);
  });

  test.each([undefined, "a context of the caller's own"])("follows up in its context (%s)", async (contextId) => {
    const { send, rpc, model } = await start();
    const first = await send("panel.cost", "Go to Rome?", { contextId });
    const second = await send("panel.cost", "And Paris?", { contextId: first.contextId });
    expect([second.id, second.contextId]).toEqual([`${first.id}.1`, contextId ?? first.id]);
    expect(model.requests[1].prompt).toContain("Go to Rome?");
    expect((await rpc("panel.cost", "GetTask", { id: first.id })).result).toEqual(first);
    expect((await rpc("panel.cost", "SendMessage", said("More", { taskId: first.id }))).error.code).toBe(-32004);
  });

  test("is listed by recency, in pages and by filters", async () => {
    const { send, rpc } = await start();
    const [a, b] = [await send("panel.cost", "A?"), await send("panel.cost", "B?")];
    const c = await send("panel.cost", "C?", { contextId: a.contextId });
    const list = async (params) => (await rpc("panel.cost", "ListTasks", params)).result;
    const page = await list({ pageSize: 2 });
    expect(page).toMatchObject({ tasks: [{ id: c.id }, { id: b.id }], totalSize: 3 });
    expect(page.tasks[0].artifacts).toBeUndefined();
    expect(await list({ pageToken: page.nextPageToken, includeArtifacts: true })).toMatchObject({
      tasks: [a],
      nextPageToken: "",
    });
    expect((await list({ contextId: a.contextId })).tasks).toMatchObject([{ id: c.id }, { id: a.id }]);
    expect((await list({ statusTimestampAfter: b.status.timestamp })).totalSize).toBe(2);
    expect((await list({ status: "TASK_STATE_WORKING" })).totalSize).toBe(0);
  });

  test("can be followed and canceled through another server on the same database", async () => {
    const one = await start();
    const other = await start({ dataDir: `${process.cwd()}/.plenum` });
    onTestFinished(one.model.hold());
    const { id, contextId } = await one.begin("panel.cost");
    await one.model.until((requests) => requests.length === 1);
    const read = await other.subscribe("panel.cost", id);
    expect((await other.rpc("panel.cost", "SendMessage", said("More", { contextId }))).error.message).toContain(
      "still running",
    );
    expect(stateOf((await other.rpc("panel.cost", "CancelTask", { id })).result)).toBe("CANCELED");
    expect(stateOf((await read()).at(-1).statusUpdate)).toBe("CANCELED");
    await one.model.until(([request]) => request.aborted);
  });
});

describe("facts and files", () => {
  test.each([
    ["a data part", [["Go?", { data: { facts: { budget: 6000 }, summary: "leads" } }]]],
    ["metadata", ["Go?", { metadata: { facts: { budget: 6000 }, summary: "leads", other: 1 } }]],
  ])("facts come in %s, and go out with the evidence", async (_where, message) => {
    const { app, send } = await start({ files: WITH_FACTS });
    const task = await send("panel", ...message);
    expect(task.artifacts[1].parts[0].data).toMatchObject({
      facts: { budget: { value: 6000, by: "user" } },
      assumedFacts: { days: 1 },
      recommendation: null,
    });
    expect((await app.cases.get(task.id)).turns[0]).toMatchObject({ request: "Go?", options: { summary: "leads" } });
  });

  test("other data with a summary of its own stays in the request", async () => {
    const { app, send } = await start();
    const { id } = await send("panel", [{ data: { summary: "A leak." } }]);
    expect((await app.cases.get(id)).turns[0].request).toBe('{"summary":"A leak."}');
  });

  test("a file may be large, a picture, or text in the charset of its media type", async () => {
    const { app, send, model } = await start();
    const { id } = await send("panel", [
      "Go?",
      { raw: Buffer.alloc(3_000_000).toString("base64"), mediaType: "image/jpeg" },
      { raw: Buffer.from("Un dégât", "latin1").toString("base64"), mediaType: "text/plain; charset=windows-1252" },
    ]);
    const { attachments } = (await app.cases.get(id)).turns[0];
    expect(attachments.map(({ name }) => name)).toEqual(["attachment-2.jpg", "attachment-3.txt"]);
    expect(model.requests[0].prompt).toContain("Un dégât");
  });
});

describe("a decision", () => {
  test("keeps its amount, and may be sent again after a lost reply", async () => {
    const { rpc, send } = await start({ files: DECIDING });
    const { contextId } = await send("panel", "Go?");
    const decide = (amount) =>
      rpc("panel", "SendMessage", said({ data: { verdict: "approve", amount } }, { contextId }));
    const { task } = (await decide(250)).result;
    expect(task.artifacts[1].parts[0].data.decision.amount).toBe(250);
    expect((await decide(250)).result.task.artifacts).toEqual(task.artifacts);
    expect((await decide(300)).error).toBeDefined();
  });

  test("and a follow-up may be repeated after their task has ended, and decide nothing newer", async () => {
    const { rpc, send, call, app } = await start({ files: DECIDING });
    const { id: taskId, contextId } = await send("panel", "Go?");
    const [followUp, verdict] = ["Why?", { data: { verdict: "approve" } }].map((part) => said(part, { taskId }));
    await rpc("panel", "SendMessage", followUp);
    const { task } = (await rpc("panel", "SendMessage", verdict)).result;
    await send("panel", "And now?", { contextId });
    for (const repeat of [verdict, followUp]) {
      const { status, body } = await call("POST /agents/panel/message:send", repeat);
      expect([status, stateOf(body.task), body.task.artifacts]).toEqual([200, "COMPLETED", task.artifacts]);
    }
    for (const other of ["Why not?", { data: { verdict: "reject" } }, { data: { verdict: "approve", turn: 2 } }])
      expect((await rpc("panel", "SendMessage", said(other, { taskId }))).error.message).toContain("has ended");
    expect(await app.cases.get(taskId)).toMatchObject({ status: "awaiting_decision", turns: { length: 3 } });
  });

  test("is INPUT_REQUIRED; text follows up in the same task, and only a verdict decides", async () => {
    const { send, rpc, app } = await start({ files: DECIDING, ...TOKENS }, BEARER);
    const { id: taskId, ...task } = await send("panel", "Shall we move?");
    expect([stateOf(task), task.status.message.parts[1].data.verdicts]).toEqual([
      "INPUT_REQUIRED",
      ["approve", "reject"],
    ]);
    const followed = await send("panel", "approve", { taskId });
    expect([followed.id, stateOf(followed), followed.history.length]).toEqual([taskId, "INPUT_REQUIRED", 3]);
    const refusal = async (data) => (await rpc("panel", "SendMessage", said({ data }, { taskId }))).error.message;
    expect(await refusal({ verdict: "maybe" })).toContain("approve, reject");
    expect(await refusal({ verdict: "approve", turn: 0 })).toContain("has a newer answer");
    expect(stateOf(await send("panel", ["Too dear.", { data: { verdict: "reject" } }], { taskId }))).toBe("COMPLETED");
    expect((await app.cases.get(taskId)).turns[1].decision).toMatchObject({
      verdict: "reject",
      note: "Too dear.",
      by: "ana",
    });
  });

  test("made in the console reaches a subscriber", async () => {
    const { send, subscribe, call } = await start({ files: DECIDING });
    const { id } = await send("panel", "Shall we move?");
    const read = await subscribe("panel", id);
    await call(`POST /api/cases/${id}/decision`, { verdict: "approve" });
    const [, evidence, end] = await read();
    expect(evidence.artifactUpdate.artifact.parts[0].data.decision.verdict).toBe("approve");
    expect(stateOf(end.statusUpdate)).toBe("COMPLETED");
  });

  test("that was canceled stays so when its context goes on", async () => {
    const { send, rpc } = await start({ files: DECIDING });
    const { id, contextId } = await send("panel", "Shall we move?");
    await rpc("panel", "CancelTask", { id });
    expect((await send("panel", "And now?", { contextId })).id).toBe(`${id}.1`);
    expect(stateOf((await rpc("panel", "GetTask", { id })).result)).toBe("CANCELED");
  });
});

describe("callers", () => {
  test.each(["JSONRPC", "HTTP+JSON"])("the SDK's client over %s", async (binding) => {
    const { url } = await start();
    const { transports } = new ClientFactory().options;
    const client = await new ClientFactory({ transports, preferredTransports: [binding] }).createFromUrl(
      `${url}/agents/panel/`,
    );
    const task = await client.sendMessage(SendMessageRequest.fromJSON(said("Go?")));
    expect(task.artifacts[0].parts[0].content.value).toContain("## risk");
    expect(await client.getTask(GetTaskRequest.fromJSON({ id: task.id }))).toEqual(task);
  });

  test("0.3, which waits unless told not to, and is told where a stream ends", async () => {
    const { call } = await start({ files: DECIDING });
    const old = (method) => {
      const message = { messageId: randomUUID(), role: "user", parts: [{ kind: "text", text: "Go?" }] };
      return call("POST /agents/panel", { jsonrpc: "2.0", id: 1, method, params: { message, configuration: {} } });
    };
    expect((await old("message/send")).body.result).toMatchObject({
      kind: "task",
      status: { state: "input-required" },
    });
    expect(resultsIn((await old("message/stream")).text).at(-1)).toMatchObject({ kind: "status-update", final: true });
  });

  test("one that waits long hears a heartbeat before its JSON", async () => {
    const { url, model } = await start();
    const release = model.hold();
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "SendMessage", params: said("Go?") });
    const response = await fetch(`${url}/agents/panel`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    release();
    expect(response.headers.get("x-accel-buffering")).toBe("no");
    expect(stateOf((await response.json()).result.task)).toBe("COMPLETED");
  });

  test("need a token for all but the card, and no other origin may post", async () => {
    const { call, post, model } = await start(TOKENS);
    for (const route of ["GET /agents/panel/tasks", "POST /agents/panel/message:send", "POST /agents/nobody"]) {
      expect((await call(route)).status).toBe(401);
    }
    expect((await post("panel", "SendMessage", said("Go?"))).status).toBe(401);
    const foreign = { ...BEARER, origin: "https://other.example" };
    expect((await call("POST /agents/panel/message:send", said("Go?"), foreign)).status).toBe(403);
    expect(model.requests).toEqual([]);
  });

  test("bad input gets the protocol's error, and nothing is printed or run", async () => {
    const printed = [vi.spyOn(console, "error"), vi.spyOn(console, "warn")];
    const { call, post, model, logged } = await start();
    const stream = (params) => post("panel", "SendStreamingMessage", params);
    const push = { taskPushNotificationConfig: { url: "http://127.0.0.1/hook" } };
    const replies = [
      [await call("POST /agents/panel", "{oops"), 200, -32700],
      [await call("POST /agents/panel", Buffer.from('{"method": "café"}', "latin1")), 200, -32700],
      [await call("POST /agents/panel", `{"params": ${"[".repeat(50_000)}${"]".repeat(50_000)}}`), 413, -32602],
      [await call("POST /agents/panel", []), 200, -32600],
      [await call("POST /agents/panel", "{}", { "content-type": "text/plain" }), 200, -32005],
      [await call("POST /agents/panel", { jsonrpc: "2.0", method: "GetTask" }, { "a2a-version": "2.0" }), 200, -32009],
      [await post("panel", "Dance", {}), 200, -32601],
      [await post("panel", "ListTasks", { pageToken: "x" }), 200, -32602],
      [await post("panel", "SubscribeToTask", { id: "\0" }), 200, -32001],
      [await post("panel", "SendMessage", { message: { parts: [null] } }), 200, -32602],
      [await stream({ message: { parts: [null] } }), 200, -32602],
      [await stream(said([])), 200, -32602],
      [await stream(said(" ")), 200, -32602],
      [await stream(said({ data: { verdict: "approve" } })), 200, -32602],
      [await stream(said({ data: { plenumTask: {} } }, { taskId: "none" })), 200, -32001],
      [await stream(said(["Read", { url: "http://127.0.0.1/a.pdf" }])), 200, -32005],
      [await stream(said(["Read", { raw: "AAAA", mediaType: "audio/wav" }])), 200, -32005],
      [await stream({ ...said("Go?"), configuration: push }), 200, -32003],
      [await stream(said("x".repeat(200_001))), 413, -32602],
      [await stream(said("x".repeat(2_200_000))), 413, -32602],
      [await call("POST /agents/panel/message:send", said("x".repeat(200_001))), 413, 413],
      [await call("POST /agents/panel/message:send", { message: { parts: [null] } }), 400, 400],
      [await call("GET /agents/panel/tasks/none"), 404, 404],
      [await call("GET /agents/%E0"), 400, "bad_request"],
    ];
    expect(replies.map(([{ status, body }]) => [status, body.error.code])).toEqual(
      replies.map(([, ...expected]) => expected),
    );
    expect([model.requests, logged, ...printed.map(({ mock }) => mock.calls)].flat()).toEqual([]);
  });

  test("a full queue gets 429", async () => {
    const { begin, post, call, model } = await start({ maxRunning: 1, maxQueued: 1 });
    onTestFinished(model.hold());
    await begin("panel.cost");
    await model.until((requests) => requests.length === 1);
    await begin("panel.cost");
    expect((await post("panel", "SendMessage", said("Go?"))).status).toBe(429);
    expect((await call("POST /agents/panel/message:send", said("Go?"))).status).toBe(429);
  });
});

describe("as another team's specialist", () => {
  const attachments = async () => [await readDocument("rent.txt", Buffer.from("The rent is $900."))];

  test("one that is served alone drafts, reviews and takes that team's stances, under that team's name for it", async () => {
    const { url, call, model } = await start({ teams: ["panel"], only: "cost", ...TOKENS });
    model.answer = ({ schema }) => (schema ? undefined : "Version 0 by guest. [e1]");
    const guest = { name: "guest", url, headers: BEARER, prompt: "", grounding: [] };
    const team = await smallTeam(["ann", guest], { review: true, stances: ["yes", "no"] });
    const { turn } = await ask(team, reviewModel(team), { attachments: await attachments() });
    expect(turn.opinions[1]).toMatchObject({ agent: "guest", stance: "yes", evidence: [{ source: "rent.txt" }] });
    expect(turn.review).toMatchObject({
      outcome: "agreed",
      critiques: [{ from: "ann" }, { from: "guest", to: "ann" }],
    });
    for (const path of ["/", "/api/cases", "/agents/panel/tasks", "/agents/panel.risk/tasks"]) {
      expect((await call(`GET ${path}`, undefined, BEARER)).status).toBe(404);
    }
    const direct = await call("POST /", { jsonrpc: "2.0", id: 1, method: "SendMessage", params: said("Go?") }, BEARER);
    expect(answerOf(direct.body.result.task)).toContain("## cost");
    expect((await call("GET /healthz")).status).toBe(200);
  });

  test("a host with no model gives its evidence, and the turn says so", async () => {
    const { url } = await start({ models: () => null });
    const { status, turn } = await consultAt(`${url}/agents/panel.cost`, { attachments: await attachments() });
    expect([status, turn.answer]).toEqual(["answered", expect.stringContaining("The server of guest has no model")]);
  });

  test("canceling the turn stops the host's model call", async () => {
    const { url, model } = await start();
    onTestFinished(model.hold());
    const controller = new AbortController();
    const turn = consultAt(`${url}/agents/panel.cost`, { signal: controller.signal });
    await model.until((requests) => requests.length === 1);
    controller.abort();
    await model.until(([request]) => request.aborted);
    expect((await turn).error.code).toBe("canceled");
  });

  test("a whole team's evidence comes through, each specialist's citations leading to its own", async () => {
    const files = {
      ...DECIDING,
      "teams/panel/cost.md": "---\ndescription: Costs.\ndocuments: [docs/rent.txt]\n---\nYou are COST.\n",
      "teams/panel/risk.md": "---\ndescription: Risks.\ndocuments: [docs/flood.txt]\n---\nYou are RISK.\n",
      "teams/panel/docs/rent.txt": "To move costs rent.",
      "teams/panel/docs/flood.txt": "To move risks a flood.",
    };
    const { url } = await start({ files });
    const { text, evidence } = await consultAt(`${url}/agents/panel`, { request: "Shall we move?" });
    expect(evidence.map(({ id, source }) => `${id} ${source}`)).toEqual(["e1 docs/rent.txt", "e2 docs/flood.txt"]);
    expect(text).toMatch(/## cost[^#]*\[e1\][^#]*## risk[^#]*\[e2\].*- cost \[e1\].*- risk \[e2\]/s);
  });

  test("--only names the choices", async () => {
    await expect(start({ only: "cost" })).rejects.toThrow("--only needs one --team");
    await expect(start({ teams: ["panel"], only: "price" })).rejects.toThrow("Choose one of: cost, risk.");
  });
});

test("a verdict with a file is refused, so that the file is not lost", async () => {
  const { send, rpc } = await start({ files: DECIDING });
  const { id } = await send("panel", "Go?");
  const parts = [{ data: { verdict: "approve" } }, { raw: btoa("Late news."), filename: "news.txt" }];
  expect((await rpc("panel", "SendMessage", said(parts, { taskId: id }))).error.message).toContain("takes no file");
  expect(stateOf((await rpc("panel", "GetTask", { id })).result)).toBe("INPUT_REQUIRED");
});

test("null counts as not set, and only a string as text", async () => {
  const { call, rpc, send, app } = await start({ files: DECIDING });
  const message = {
    kind: "message",
    messageId: "1",
    role: "user",
    taskId: null,
    parts: [{ kind: "text", text: "Go?" }],
  };
  const params = { message, configuration: { blocking: null } };
  const { result } = (await call("POST /agents/panel", { jsonrpc: "2.0", id: 1, method: "message/send", params })).body;
  expect(result.status.state).toBe("input-required");
  await send("panel", ["Fine.", { data: { verdict: "approve", note: null, turn: null } }], { taskId: result.id });
  expect((await app.cases.get(result.id)).turns[0].decision.note).toBe("Fine.");
  expect((await rpc("panel", "SendMessage", said({ text: { a: 1 } }))).error.code).toBe(-32602);
});
