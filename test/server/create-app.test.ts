import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { get } from "node:http";
import express from "express";
import { describe, expect, it, vi } from "vitest";
import { TeamList } from "../../contracts/api.ts";
import { defineTeam } from "../../team-files/define-team.ts";
import { eventsIn, startApp, writeFiles } from "../support/start-app.ts";

const routesOf = (app) =>
  app.router.stack.flatMap(({ route }) => (route ? `${route.stack[0].method.toUpperCase()} ${route.path}` : []));

describe("every route", () => {
  it("is in the OpenAPI document, whose references resolve", async () => {
    const { app, call } = await startApp();
    const { body, text } = await call("GET /api/openapi.json");
    const described = Object.entries(body.paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ":$1")}`),
    );
    expect(described).toContain("POST /api/cases/:id/decision");
    expect(described.sort()).toEqual(routesOf(app).sort());
    const references = [...text.matchAll(/"\$ref":"(.*?)"/g)].map(([, to]) => to.replace("#/components/schemas/", ""));
    expect(Object.keys(body.components.schemas)).toEqual(expect.arrayContaining(references));
  });

  it("needs the token, but for the health check and that document", async () => {
    const { app, call } = await startApp({ env: { PLENUM_TOKENS: "ana:first-secret-of-ana" } });
    const open = [];
    for (const route of routesOf(app)) {
      if ((await call(route, undefined, { authorization: "Bearer wrong" })).status !== 401) open.push(route);
    }
    expect(open).toEqual(["GET /healthz", "GET /api/openapi.json"]);
    for (const path of ["/API/Cases", "/api/cases/"]) expect((await call(`GET ${path}`)).status).toBe(401);
    expect((await call("GET /")).status).not.toBe(401);
    expect((await call("GET /api/status", undefined, { authorization: "Bearer first-secret-of-ana" })).body).toEqual({
      model: "test-model",
      tokenRequired: true,
      caller: "ana",
      lead: false,
      canCreateTeams: false,
    });
  });

  it("refuses a foreign Origin or Host", async () => {
    const { app, url, call } = await startApp();
    for (const route of [...routesOf(app), "GET /", "OPTIONS /api/cases"]) {
      const { status, headers } = await call(route, undefined, { origin: "https://other.example" });
      expect([route, status, headers.get("access-control-allow-origin")]).toEqual([route, 403, null]);
      expect(headers.get("content-security-policy")).toContain("default-src 'none'");
    }
    const [response] = await once(get(`${url}/api/cases`, { headers: { host: "other.example" } }), "response");
    expect(response.statusCode).toBe(403);
  });
});

describe("teams", () => {
  it("are seen afresh, and a broken one shows its error without the file's text", async () => {
    const { call } = await startApp();
    writeFiles({ "teams/broken/team.yaml": 'endpoints:\n  big: {apiKey: "hunter2" baseUrl: [}\n' });
    const { body, text } = await call("GET /api/teams");
    const byName = Object.fromEntries(TeamList.parse(body).teams.map((team) => [team.name, team]));
    expect(byName.broken.error.message).toMatch(/team\.yaml is not valid YAML.*line 2/);
    expect([byName.panel.origin, byName.travel.origin]).toEqual(["folder", "built_in"]);
    const asked = await call("POST /api/cases", { team: "broken", request: "Hello" });
    expect(asked.status).toBe(422);
    expect(text + asked.text).not.toContain("hunter2");
  });

  it("with no team.yaml, or that cannot be read, are listed with the cause", async () => {
    const role = "---\ndescription: Knows.\n---\nAnswer.";
    const { call } = await startApp({
      files: {
        "teams/short/team.yml": "description: Short.",
        "teams/bare/expert.md": role,
        "teams/inner/team.yaml": "description: Inner.",
        "teams/shared/policy.md": "# A policy that several teams read",
      },
    });
    // Unlike a permission, a link to itself also stops the root user.
    symlinkSync("loop", "teams/loop");
    symlinkSync("loop", "teams/inner/loop");
    const { teams } = (await call("GET /api/teams")).body;
    const errors = Object.fromEntries(teams.map(({ name, error }) => [name, error?.message ?? null]));
    expect(errors).toMatchObject({
      panel: null,
      short: expect.stringContaining("Rename team.yml to team.yaml"),
      bare: expect.stringContaining("has no team.yaml"),
      loop: expect.stringContaining("cannot be read"),
      inner: expect.stringContaining("cannot be read"),
    });
    expect(errors).not.toHaveProperty("shared");
  });

  it("that never load hold up no other", async () => {
    const files = {
      "teams/stuck/team.yaml": "description: Stuck.\ntools: ./tools.ts",
      "teams/stuck/tools.ts": "await new Promise((resolve) => setTimeout(resolve, 60_000).unref());",
    };
    const { call, ask } = await startApp({ files });
    const listing = call("GET /api/teams");
    expect((await ask()).status).toBe("done");
    const { teams } = (await listing).body;
    expect(teams.find(({ name }) => name === "stuck").error).not.toBeNull();
    expect(teams.find(({ name }) => name === "panel").error).toBeNull();
  });

  it("can be limited to a list", async () => {
    const { call } = await startApp({ teams: ["./teams/panel"] });
    expect((await call("GET /api/teams")).body.teams.map(({ name }) => name)).toEqual(["panel"]);
    expect((await call("POST /api/cases", { team: "travel", request: "Hello" })).status).toBe(404);
    expect((await call("POST /api/teams", { name: "new", description: "New", copyOf: "panel" })).status).toBe(403);
  });
});

describe("in a user's own app", () => {
  it("serves a team from code under a prefix, behind that app's parser and login", async () => {
    const specialists = [{ name: "expert", description: "Knows.", prompt: "Answer." }];
    const team = await defineTeam({ name: "desk", description: "A desk.", route: "all", decision: true, specialists });
    const outer = express().use(express.json());
    const identify = (request) => request.get("x-user");
    const { url, call, ask } = await startApp({ teams: [team], outer, prefix: "/tools/plenum", identify });
    const user = { "x-user": "ana" };
    expect((await call("GET /api/teams")).status).toBe(401);
    const { id } = await ask({ team: "desk", request: "Hello" }, user);
    const decided = await call(`POST /api/cases/${id}/decision`, { verdict: "approve" }, user);
    expect(decided.body.turns[0].decision.by).toBe("ana");
    expect((await call("PATCH /api/teams/desk?version=1", { review: true }, user)).status).toBe(403);
    expect((await call("GET /api/openapi.json")).body.servers).toEqual([{ url: "/tools/plenum" }]);
    expect((await fetch(url, { redirect: "manual" })).headers.get("location")).toBe("./plenum/");
  });

  it("leaves that app's routes alone", async () => {
    const outer = express();
    const { call } = await startApp({ outer, env: { PLENUM_TOKENS: "ana:first-secret-of-ana" } });
    outer.post("/api/orders", (_, response) => response.send("mine"));
    const { text, headers } = await call("POST /api/orders", "{oops", { origin: "https://other.example" });
    expect([text, headers.get("content-security-policy")]).toEqual(["mine", null]);
  });
});

it("gives paths under the prefix that a proxy takes off", async () => {
  const { call } = await startApp({ publicUrl: "https://plenum.example/at/" });
  const { headers, body } = await call("POST /api/cases", { team: "panel", request: "Hello" });
  expect(headers.get("location")).toBe(`/at/api/cases/${body.id}`);
  expect((await call("GET /api/openapi.json")).body.servers).toEqual([{ url: "/at" }]);
});

describe("the log", () => {
  it("gets the stack of a fault, and neither case text nor secrets", async () => {
    const { app, call, ask, logged } = await startApp({
      env: { PLENUM_LOG_LEVEL: "debug", PLENUM_TOKENS: "ana:hunter2-and-some-more" },
    });
    const token = { authorization: "Bearer hunter2-and-some-more" };
    await ask({ team: "panel", request: "A private matter" }, token);
    const list = vi.fn().mockRejectedValue(new TypeError("Cannot read\n    at private matter"));
    vi.spyOn(app.cases, "as").mockReturnValue({ ...app.cases, list });
    const { status, body } = await call("GET /api/cases?q=private", undefined, token);
    const entry = logged.map((line) => JSON.parse(line)).find(({ level }) => level === "error");
    expect([status, body.error.code]).toEqual([500, "internal"]);
    expect(body.error.message).toContain(entry.reference);
    expect(entry.err.stack[0]).toContain("create-app.test.ts");
    expect(logged.join() + body.error.message).not.toMatch(/private|hunter2/);
  });
});

it("drains on close: a running case finishes its stream, and new ones are refused", async () => {
  const { app, url, call, model } = await startApp();
  const release = model.hold();
  const { body } = await call("POST /api/cases", { team: "panel", request: "Hello" });
  const stream = await fetch(`${url}/api/cases/${body.id}/events`);
  const closed = app.close(30_000);
  const health = await call("GET /healthz");
  expect([health.status, health.body.error.message]).toEqual([503, expect.stringContaining("Its log has the cause")]);
  expect((await call("POST /api/cases", { team: "panel", request: "Hello" })).status).toBe(429);
  release();
  await closed;
  expect(eventsIn(await stream.text()).at(-1).status).toBe("done");
});
