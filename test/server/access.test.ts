import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { consultAt } from "../a2a-servers/foreign-agent.ts";
import { DECIDING, formOf, startApp } from "../support/start-app.ts";
import { ticketFiles } from "../support/ticket-team.ts";

const secretOf = (name) => `the-long-secret-of-${name}`;
const as = (name, more = {}) => ({ authorization: `Bearer ${secretOf(name)}`, ...more });
const DESK = {
  PLENUM_TOKENS: ["ana", "bo", "lee"].map((name) => `${name}:${secretOf(name)}`).join(),
  PLENUM_LEADS: "lee",
};
const QUESTION = { team: "panel", request: "Shall we move?" };

/** Each route that the OpenAPI document lists, as "GET /api/cases/{id}". */
const routesOf = async (call) =>
  Object.entries((await call("GET /api/openapi.json")).body.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );

describe("the API", () => {
  test("answers every route about another's case as it does for an unknown one", async () => {
    const { call, ask, app } = await startApp({ files: DECIDING, env: DESK });
    const { id } = await ask(formOf(QUESTION, { "a.md": "A." }), as("ana"));
    const before = await app.cases.exportJson(id);
    const bodies = {
      "{id}": { assignee: "bo" },
      turns: { request: "And?" },
      decision: { verdict: "approve" },
      "{action}": { approve: true },
    };
    const routes = (await routesOf(call)).filter((route) => route.includes("/api/cases/{id}"));
    expect(routes.length).toBeGreaterThan(14);
    const unknown = randomUUID();
    for (const route of [...routes, "GET /api/cases/{id}/export?format=json", "GET /api/audit?case={id}"]) {
      const body = route.startsWith("GET") ? undefined : bodies[route.split("/").at(-1)];
      const replyFor = async (tried) => {
        const path = route.replace("{id}", tried).replace(/{\w+}/g, "0");
        const { status, text } = await call(path, body, as("bo", { "idempotency-key": randomUUID() }));
        return [status, text.replace(tried, "")];
      };
      expect(await replyFor(id), route).toEqual([404, (await replyFor(unknown))[1]]);
    }
    expect((await call("GET /api/cases?q=move", undefined, as("bo"))).body.cases).toEqual([]);
    expect(await app.cases.exportJson(id)).toEqual(before);
  });

  test("assigns, lists what is mine, and says who is who", async () => {
    const { call, ask } = await startApp({ env: DESK });
    const get = async (path, name) => (await call(`GET ${path}`, undefined, as(name))).body;
    const { id } = await ask(QUESTION, as("ana"));
    expect(await get("/api/status", "ana")).toMatchObject({ caller: "ana", lead: false, canCreateTeams: false });
    expect(await get("/api/people", "bo")).toEqual({ people: ["ana", "bo", "lee"], complete: true });
    for (const wrong of [{}, { assignee: "bob" }, { assignee: "" }, { createdBy: "bo" }]) {
      expect((await call(`PATCH /api/cases/${id}`, wrong, as("lee"))).status).toBe(400);
    }
    expect((await call(`PATCH /api/cases/${id}`, { assignee: "bo" }, as("lee"))).body.assignee).toBe("bo");
    expect((await get("/api/cases?mine=true", "bo")).cases).toMatchObject([{ id, createdBy: "ana" }]);
    expect((await get("/api/cases?mine=true", "lee")).cases).toEqual([]);
    expect((await get(`/api/audit?case=${id}`, "bo")).entries).toMatchObject([{ by: "lee", act: "case.assigned" }]);
    expect((await call(`PATCH /api/cases/${id}`, { title: "New" }, as("bo"))).body.assignee).toBe("bo");
    expect((await call(`PATCH /api/cases/${id}`, { assignee: null }, as("bo"))).body.assignee).toBeNull();
    expect((await get(`/api/cases/${id}`, "bo")).error.code).toBe("not_found");
  });

  test("keeps the keys of two callers apart, also through /v1", async () => {
    const { call, app } = await startApp({ env: DESK });
    const chat = { model: "panel", messages: [{ role: "user", content: "Shall we move?" }] };
    for (const name of ["ana", "bo"]) {
      await call("POST /v1/chat/completions", chat, as(name, { "idempotency-key": "chat" }));
      await call("POST /api/cases", QUESTION, as(name, { "idempotency-key": "case" }));
    }
    expect((await app.cases.list()).cases.map(({ createdBy }) => createdBy)).toEqual(["bo", "bo", "ana", "ana"]);
  });

  test("lets only a lead edit teams, and records each edit", async () => {
    const { call } = await startApp({ env: DESK });
    const edits = (await routesOf(call)).filter((route) => /^(?!GET)\w+ \/api\/teams/.test(route));
    expect(edits.length).toBeGreaterThan(8);
    for (const route of edits) {
      const { status } = await call(route.replace("{team}", "panel").replace(/{\w+}/g, "cost"), {}, as("ana"));
      expect(status, route).toBe(403);
    }
    const { version } = (await call("GET /api/teams/panel", undefined, as("ana"))).body;
    const edit = (body) => call(`PATCH /api/teams/panel/specialists/cost?version=${version}`, body, as("lee"));
    expect([(await edit({ tools: ["none"] })).status, (await edit({ prompt: "Count." })).status]).toEqual([422, 200]);
    expect((await call("GET /api/audit", undefined, as("lee"))).body.entries).toMatchObject([
      {
        by: "lee",
        act: "specialist.changed",
        team: "panel",
        case: null,
        details: { specialist: "cost", fields: ["prompt"] },
      },
    ]);
  });
});

describe("who is a lead", () => {
  const statusOf = async ({ call }, headers?) => (await call("GET /api/status", undefined, headers)).body;

  test("is everyone with no tokens, where a case has no creator", async () => {
    const served = await startApp({ env: { PLENUM_LEADS: "lee" } });
    expect([await statusOf(served), await served.ask()]).toMatchObject([{ lead: true }, { createdBy: null }]);
  });

  test.each([
    ["*", true, undefined],
    [" bo , ana", true, undefined],
    ["", false, "PLENUM_LEADS is not set"],
    ["anna", false, "lacks 1 of the names"],
  ])("with PLENUM_LEADS=%j", async (leads, lead, warning) => {
    const served = await startApp({ env: { ...DESK, PLENUM_LEADS: leads } });
    expect((await statusOf(served, as("ana"))).lead).toBe(lead);
    expect(served.logged).toEqual(warning ? [expect.stringContaining(warning)] : []);
  });

  test("is for `identify` to say, and nobody signs in as the command line", async () => {
    const served = await startApp({
      identify: (request) => JSON.parse(request.get("who")),
      env: { PLENUM_LEADS: "lee" },
    });
    const leadOf = async (who) => (await statusOf(served, { who: JSON.stringify(who) })).lead;
    const asked = [
      "lee",
      { name: "lee" },
      { name: "lee", lead: false },
      { name: "bo", lead: true },
      { name: "bo", lead: "no" },
    ];
    expect(await Promise.all(asked.map(leadOf))).toEqual([true, true, false, true, false]);
    expect(await Promise.all(["local", { lead: true }, null].map(leadOf))).toEqual([undefined, undefined, undefined]);
  });
});

test("over A2A, another's tasks do not exist, and a context of the same name is one's own", async () => {
  const { call } = await startApp({ files: DECIDING, env: DESK });
  const rpc = async (name, method, params) =>
    (await call("POST /agents/panel", { jsonrpc: "2.0", id: 1, method, params }, as(name, { "a2a-version": "1.0" })))
      .body;
  const said = (part, ids) => ({ message: { messageId: "same", role: "ROLE_USER", parts: [part], ...ids } });
  const send = async (name, ids) => (await rpc(name, "SendMessage", said({ text: "Go?" }, ids))).result.task;
  const { id } = await send("ana", { contextId: "chat" });
  const unnamed = await send("ana", {});

  for (const [method, params] of [
    ["GetTask", { id }],
    ["CancelTask", { id }],
    ["SubscribeToTask", { id }],
    ["SendMessage", said({ text: "And?" }, { taskId: id })],
    ["SendMessage", said({ data: { verdict: "approve" } }, { taskId: id })],
  ]) {
    expect((await rpc("bo", method, params)).error.code, method).toBe(-32001);
  }
  for (const params of [{}, { contextId: "chat" }, { contextId: unnamed.id }]) {
    expect((await rpc("bo", "ListTasks", params)).result.tasks ?? []).toEqual([]);
  }
  const others = [
    await send("bo", { contextId: "chat" }),
    await send("lee", { contextId: "chat" }),
    await send("bo", { contextId: unnamed.id }),
  ];
  expect(new Set([id, unnamed.id, ...others.map((task) => task.id)]).size).toBe(5);
  expect((await rpc("lee", "GetTask", { id })).result.history).toHaveLength(1);
});

describe("a tool that writes, in a team's folder", () => {
  const tickets = () => readFileSync("tickets.log", "utf8").split("\n").filter(Boolean);
  const files = { ...ticketFiles("teams/desk"), "tickets.log": "" };

  test("runs once for two approvals, in the name of the case's creator", async () => {
    const { call, ask } = await startApp({ files, env: DESK });
    const { id, turns } = await ask({ team: "desk", request: "The roof leaks." }, as("ana"));
    const [{ id: action }] = turns[0].actions;
    const answer = (name, body = { approve: true }) => call(`POST /api/cases/${id}/actions/${action}`, body, as(name));
    expect([(await answer("ana", {})).status, (await answer("bo")).status, tickets()]).toEqual([400, 404, []]);
    const replies = await Promise.all([answer("ana"), answer("lee")]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(replies.find(({ status }) => status === 200).body.turns[0].actions[0].status).toBe("done");
    expect(tickets()).toEqual([`claims ana ${action}`]);
  });

  test("is not run again when its process ends under it and another call", async () => {
    const { app, ask } = await startApp({ files: { ...files, slow: "" } });
    const approve = async () => {
      const { id, turns } = await ask({ team: "desk", request: "The roof leaks." });
      return (await app.cases.answerAction(id, turns[0].actions[0].id, { approve: true })).case.turns[0].actions[0]
        .status;
    };
    const first = approve();
    await expect.poll(tickets, { timeout: 30_000 }).toHaveLength(1);
    writeFileSync("crash", "");
    expect([await approve(), await first, tickets().length]).toEqual(["failed", "failed", 2]);
  });

  test("neither runs nor is proposed for a supervisor on another server", async () => {
    const { url } = await startApp({ files });
    const { turn } = await consultAt(`${url}/agents/desk.ann`);
    expect([turn.actions, tickets()]).toEqual([[], []]);
    expect(turn.answer).toContain("cannot be given from a case on another server");
  });
});
