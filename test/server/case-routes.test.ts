import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, it, vi } from "vitest";
import { applyCaseEvent } from "../../contracts/apply-event.ts";
import { Case } from "../../contracts/case.ts";
import { LIMITS } from "../../contracts/limits.ts";
import { makePdf } from "../documents/make-files.ts";
import { DECIDING, eventsIn, formOf, startApp, WITH_FACTS, writeFiles } from "../support/start-app.ts";

const QUESTION = { team: "panel", request: "Shall we move?" };

describe("cases", () => {
  it("are opened, read, listed, renamed, exported and deleted", async () => {
    const { app, call } = await startApp();
    const created = await call("POST /api/cases", QUESTION);
    const path = `/api/cases/${created.body.id}`;
    expect([created.status, created.headers.get("location")]).toEqual([201, path]);
    await app.cases.settled(created.body.id);
    expect(Case.parse((await call(`GET ${path}`)).body).status).toBe("done");

    expect((await call(`PATCH ${path}`, { title: "Relocation" })).body.title).toBe("Relocation");
    expect((await call("GET /api/cases?q=relocation&status=&limit=5")).body.cases).toHaveLength(1);
    expect((await call("GET /api/cases?status=failed")).body).toEqual({ cases: [], next: null });
    const markdown = await call(`GET ${path}/export`);
    expect(markdown.text).toContain("Shall we move?");
    expect(markdown.headers.get("content-disposition")).toMatch(/^attachment; filename=.*\.md/);
    const title = "\u009b2J \u202e";
    await call(`PATCH ${path}`, { title });
    const exported = await call(`GET ${path}/export?format=json`);
    expect(exported.body).toMatchObject({ format: "plenum-case/1", title });
    expect(exported.text).not.toMatch(/[\u009b\u202e]/);

    expect((await call(`DELETE ${path}`)).status).toBe(204);
    for (const rest of ["", "/events", "/export"]) expect((await call(`GET ${path}${rest}`)).status).toBe(404);
  });

  it("take null for a key that is not set", async () => {
    const { app, call, ask } = await startApp({ files: DECIDING });
    const unset = { review: null, only: null };
    const plain = await ask({ ...QUESTION, ...unset, title: null, context: null });
    expect(plain).toMatchObject({ title: QUESTION.request, turns: [{ route: { by: "all" } }] });
    expect((await app.cases.exportJson(plain.id)).setup).toEqual({});

    const { id } = await ask({ ...QUESTION, only: ["risk"], context: { kept: null } });
    const path = `/api/cases/${id}`;
    for (const body of [{ request: "More", ...unset }, formOf({ request: "All", only: "[]", review: "null" })]) {
      await call(`POST ${path}/turns`, body);
      await app.cases.settled(id);
    }
    const { turns } = (await call(`POST ${path}/decision`, { verdict: "approve", note: null, turn: null })).body;
    expect(turns.map(({ route }) => route.agents.join())).toEqual(["risk", "risk", "cost,risk"]);
    expect(turns[2].decision.note).toBe("");
    expect((await app.cases.exportJson(id)).setup.context).toEqual({ kept: null });

    const specialists = [{ name: "hr", description: "Knows.", prompt: "Answer.", tools: null, model: null }];
    const team = { name: "desk", description: "A desk.", copyOf: null, rounds: null, specialists };
    expect((await call("POST /api/teams", team)).body).toMatchObject({ agents: ["hr"], rounds: 2 });
  });

  it("answer a follow-up with the whole case, or with only the place of its events", async () => {
    const { app, ask, call } = await startApp();
    const { id } = await ask(QUESTION);
    const path = `/api/cases/${id}`;
    for (const request of ["二つ目は？", "Third?"]) {
      const { turns } = (await call(`GET ${path}`)).body;
      const whole = await call(`POST ${path}/turns`, { request });
      expect([whole.status, whole.body.status]).toEqual([201, "running"]);
      expect(whole.body.turns).toEqual([...turns, expect.objectContaining({ request })]);
      await app.cases.settled(id);
    }
    const { after } = await app.cases.snapshot(id);
    const { status, text, headers } = await call(
      `POST ${path}/turns`,
      { request: "Fourth?" },
      { prefer: "return=minimal" },
    );
    expect([status, text, headers.get("last-event-id")]).toEqual([201, "", String(after)]);
    expect((await app.cases.settled(id)).turns).toHaveLength(4);
  });

  it("give a task's whole input, of which a long case records only the end", async () => {
    const { app, call, model } = await startApp();
    model.answer = () => `Answer ${model.requests.length}. ${"So it goes. ".repeat(50)}`;
    const requests = ["Hello", "One", "Two", "Three", "Four"].map((word) => `${word}? ${"Well? ".repeat(100)}`);
    const opening = {
      team: "panel",
      only: ["risk"],
      chat: [{ request: requests[0], answer: "" }],
      request: requests[1],
    };
    const { id } = (await app.cases.create(opening)).case;
    for (const request of requests.slice(2)) {
      await app.cases.settled(id);
      await app.cases.followUp(id, { request });
    }
    const { turns } = await app.cases.settled(id);
    const said = turns.slice(0, 3).map(({ request, opinions: [{ text }] }) => ({ request, text }));
    for (const { text } of said) expect(model.requests.at(-1).prompt).toContain(text);

    const { omitted, ...recorded } = turns[3].tasks[0].input;
    expect(omitted).toEqual({ earlierRequests: 3, memory: 2 });
    expect(recorded).toMatchObject({ earlierRequests: [requests[3]], memory: [said[2]] });
    const inputOf = (task) => call(`GET /api/cases/${id}/tasks/${task.id}/input`);
    const whole = { ...recorded, earlierRequests: requests.slice(0, 4), memory: said };
    expect((await inputOf(turns[3].tasks[0])).body).toMatchObject(whole);
    expect((await inputOf(turns[0].tasks[0])).body).toEqual(turns[0].tasks[0].input);
    expect((await inputOf({ id: "none" })).status).toBe(404);
  });

  it("honour each caller's Idempotency-Key", async () => {
    const { call } = await startApp({ env: { PLENUM_TOKENS: "ana:first-secret-of-ana,ben:second-secret-of-ben" } });
    const key = { "idempotency-key": "one", authorization: "Bearer first-secret-of-ana" };
    const [first, second] = await Promise.all([1, 2].map(() => call("POST /api/cases", QUESTION, key)));
    expect(second.body.id).toBe(first.body.id);
    expect((await call("POST /api/cases", { ...QUESTION, request: "Another" }, key)).status).toBe(409);
    const bens = await call("POST /api/cases", QUESTION, { ...key, authorization: "Bearer second-secret-of-ben" });
    expect([bens.status, bens.body.id === first.body.id]).toEqual([201, false]);
  });

  it("take forms, and give each file back as a download under its own name", async () => {
    const { app, call, ask } = await startApp();
    const fields = {
      team: "panel",
      request: "Read\nthis",
      only: ["risk"],
      review: "False",
      title: "",
      context: '{"a":1}',
    };
    const { id, turns } = await ask(formOf(fields, { "請求 書.txt": "First file" }));
    expect(turns[0]).toMatchObject({ request: "Read\nthis", route: { agents: ["risk"] } });
    expect(turns[0].attachments[0].name).toBe("請求 書.txt");
    const page = "<p>Second</p><script>alert(1)</script>";
    await call(`POST /api/cases/${id}/turns`, formOf({ request: "And this" }, { "page.html": page }));
    await app.cases.settled(id);

    const first = await call(`GET /api/cases/${id}/turns/0/attachments/0`);
    expect(first.headers.get("content-disposition")).toContain(encodeURIComponent("請求 書.txt"));
    const second = await call(`GET /api/cases/${id}/turns/1/attachments/0`);
    expect([first.text, second.text]).toEqual(["First file", page]);
    expect(second.headers.get("content-type")).toBe("application/octet-stream");
    expect(second.headers.get("x-content-type-options")).toBe("nosniff");
    expect((await call(`GET /api/cases/${id}/turns/1/attachments/1`)).status).toBe(404);
  });

  it("are decided once, under the token's name", async () => {
    const { call, ask } = await startApp({ files: DECIDING, env: { PLENUM_TOKENS: "ana:first-secret-of-ana" } });
    const token = { authorization: "Bearer first-secret-of-ana" };
    const { id } = await ask(QUESTION, token);
    const decide = (body) => call(`POST /api/cases/${id}/decision`, body, token);
    expect((await decide({ verdict: "maybe" })).status).toBe(400);
    expect((await decide({ verdict: "approve", by: "ben" })).status).toBe(400);
    expect((await decide({ verdict: "approve" })).body.turns[0].decision).toMatchObject({ by: "ana" });
    expect((await decide({ verdict: "reject" })).status).toBe(409);
  });

  it("take facts and a summary style, as JSON or in a form", async () => {
    const { ask, call } = await startApp({ files: WITH_FACTS });
    for (const body of [
      { ...QUESTION, summary: "leads", facts: { budget: 8000 } },
      formOf({ ...QUESTION, summary: "leads", facts: '{"budget": 8000}' }),
      formOf({ ...QUESTION, summary: "leads", "facts[budget]": "8,000" }),
    ]) {
      const [{ facts, options }] = (await ask(body)).turns;
      expect([facts, options.summary]).toEqual([{ budget: { value: 8000, by: "user" } }, "leads"]);
    }
    const refused = await call("POST /api/cases", { ...QUESTION, facts: { budget: "a lot" } });
    expect(refused.body.error.message).toBe('The fact budget: must be a number, not "a lot"');
  });

  it("read a file in the encoding that the form names", async () => {
    const { ask, model } = await startApp();
    await ask(formOf({ ...QUESTION, encoding: "windows-1252" }, { "a.txt": Buffer.from("Un dégât", "latin1") }));
    expect(model.requests[0].prompt).toContain("Un dégât");
  });

  it("tell their own caller how far their files have been read", async () => {
    const tokens = "ana:first-secret-of-ana,ben:second-secret-of-ben";
    const { app, call } = await startApp({ env: { PLENUM_TOKENS: tokens } });
    const [ana, ben] = tokens.split(",").map((token) => ({ authorization: `Bearer ${token.slice(4)}` }));
    const progressFor = async (caller) => (await call("GET /api/uploads/one", undefined, caller)).body.progress;
    const seen = [];
    const { as } = app.cases;
    vi.spyOn(app.cases, "as").mockImplementation((caller) => ({
      ...as(caller),
      async create(input) {
        const started = await as(caller).create(input);
        seen.push(await progressFor(ana), await progressFor(ben));
        return started;
      },
    }));
    await call("POST /api/cases", formOf(QUESTION, { "a.txt": "Text" }), { ...ana, "idempotency-key": "one" });
    expect([...seen, await progressFor(ana)]).toEqual([{ file: "a.txt", done: 1, total: 1 }, null, null]);
  });

  it("show only a PDF or a picture inline", async () => {
    const { call, ask } = await startApp();
    const { id } = await ask(formOf(QUESTION, { "a.html": "<p>Text</p>", "b.PDF": "<p>Text</p>", "c.svg": "<svg/>" }));
    const shown = [];
    for (const position of [0, 1, 2]) {
      const { headers } = await call(`GET /api/cases/${id}/turns/0/attachments/${position}?inline=true`);
      expect(headers.get("x-content-type-options")).toBe("nosniff");
      shown.push(`${headers.get("content-disposition").split(";")[0]} ${headers.get("content-type")}`);
    }
    const download = "attachment application/octet-stream";
    expect(shown).toEqual([download, "inline application/pdf", download]);
  });

  it("keep a file's folder in its name, and draw a page of a PDF", async () => {
    const { call, ask } = await startApp();
    const files = { "scans/a.pdf": makePdf(["One", "Two"]), "/home/ana/b.txt": "Text", "../c.txt": "Text" };
    const { id, turns } = await ask(formOf(QUESTION, files));
    expect(turns[0].attachments.map(({ name }) => name)).toEqual(["scans/a.pdf", "b.txt", "c.txt"]);
    const draw = (position, page) => call(`GET /api/cases/${id}/turns/0/attachments/${position}/pages/${page}`);
    const { headers, text } = await draw(0, 2);
    expect([headers.get("content-type"), text.slice(1, 4)]).toEqual(["image/png", "PNG"]);
    for (const place of [
      [0, 3],
      [0, 0],
      [1, 1],
    ])
      expect((await draw(...place)).status).toBe(404);
  });

  it("take each action once, when it is repeated with its key", async () => {
    const { call, ask } = await startApp({ files: DECIDING });
    const path = `/api/cases/${(await ask()).id}`;
    const send = (route, body) => call(route, body, { "idempotency-key": route });
    const decision = { verdict: "approve", amount: 120.5, note: "Fine." };
    for (const [route, body] of [[`POST ${path}/hold`], [`POST ${path}/resume`], [`POST ${path}/decision`, decision]]) {
      const [first, second] = [await send(route, body), await send(route, body)];
      expect([first.status, second.status, second.body]).toEqual([200, 200, first.body]);
      expect([first, second].map(({ headers }) => headers.get("idempotent-replayed"))).toEqual([null, "true"]);
    }
    expect((await call(`GET ${path}`)).body.turns[0].decision).toMatchObject(decision);
    expect((await send(`POST ${path}/decision`, { ...decision, amount: 99 })).status).toBe(409);
    expect([(await send(`DELETE ${path}`)).status, (await send(`DELETE ${path}`)).status]).toEqual([204, 204]);
  });

  it("are held, resumed and canceled", async () => {
    const { call, model } = await startApp();
    model.hold();
    const path = `/api/cases/${(await call("POST /api/cases", QUESTION)).body.id}`;
    expect((await call(`POST ${path}/turns`, { request: "More" })).status).toBe(409);
    const outcomes = [];
    for (const action of ["hold", "resume", "cancel", "hold"]) {
      const { status, body } = await call(`POST ${path}/${action}`);
      outcomes.push(body.status ?? status);
    }
    expect(outcomes).toEqual(["on_hold", "running", "canceled", 409]);
  });

  it("draw the team that a turn had", async () => {
    const { call, ask } = await startApp();
    const { id } = await ask({ ...QUESTION, review: true });
    const before = (await call("GET /api/teams/panel?review=true")).body.graph;
    expect(before.edges).toContainEqual({ source: "consult_cost_agent", target: "consult_risk_agent" });
    writeFiles({ "teams/panel/law.md": "---\ndescription: Law.\n---\nYou are LAW." });
    expect((await call(`GET /api/cases/${id}/turns/0/graph`)).body).toEqual(before);
    expect((await call("GET /api/teams/panel")).body.agents).toEqual(["cost", "law", "risk"]);
  });
});

describe("the event stream", () => {
  it("rebuilds the case over all its turns, and goes on from Last-Event-ID", async () => {
    const { call, ask } = await startApp();
    const { id } = await ask();
    await call(`POST /api/cases/${id}/turns`, { request: "And next year?" });
    const events = eventsIn((await call(`GET /api/cases/${id}/events`)).text);
    const stored = await call(`GET /api/cases/${id}`);
    expect(events.map((event) => event.id)).toEqual(events.map((_, index) => index + 1));
    expect(stored.headers.get("last-event-id")).toBe(String(events.length));
    const replayed = events.reduce((now, { id: _, ...event }) => applyCaseEvent(now, event), {
      ...stored.body,
      turns: [],
    });
    expect(replayed).toEqual(stored.body);

    const from = (last) => call(`GET /api/cases/${id}/events`, undefined, { "last-event-id": last });
    expect(eventsIn((await from("5")).text)).toEqual(events.slice(5));
    expect((await from("five")).status).toBe(400);
  });

  it("with follow, stays open through a pause and beats meanwhile", async () => {
    const { url, call, ask } = await startApp({ files: DECIDING });
    const { id } = await ask();
    const { body } = await fetch(`${url}/api/cases/${id}/events?follow=true`);
    let text = "";
    for await (const piece of body.pipeThrough(new TextDecoderStream())) {
      text += piece;
      if (text.includes("decision.made")) break;
      if (text.endsWith("\n: \n\n")) await call(`POST /api/cases/${id}/decision`, { verdict: "approve" });
    }
    expect(text).toContain("decision.made");
  });
});

describe("bad input", () => {
  it("is refused with its cause, and stores nothing", async () => {
    const { call } = await startApp();
    const many = Object.fromEntries(Array.from({ length: 51 }, (_, index) => [`${index}.txt`, "text"]));
    const refusals = [
      ["{oops", 400, "not valid JSON"],
      [Buffer.from('{"team": "panel", "request": "café"}', "latin1"), 400, "UTF-8"],
      [`{"context": ${"[".repeat(50_000)}${"]".repeat(50_000)}}`, 413, "MAX_JSON_DEPTH"],
      ["[]", 400, "must be a set of keys and values"],
      ["null", 400, "must be a set of keys and values"],
      [{ ...QUESTION, request: "😀".repeat(200_001) }, 413, "200,001 characters"],
      [undefined, 400, '"team" is required.'],
      [{ ...QUESTION, request: " " }, 400, "must not be empty"],
      [{ ...QUESTION, reviw: true }, 400, 'unknown key "reviw"'],
      [{ ...QUESTION, only: ["nobody"] }, 400, "nobody"],
      [{ ...QUESTION, team: "teams/panel" }, 404, "This server has"],
      [{ ...QUESTION, team: "../panel" }, 404, "This server has"],
      [{ ...QUESTION, request: "x".repeat(LIMITS.MAX_REQUEST_CHARACTERS + 1) }, 413, "MAX_REQUEST_CHARACTERS"],
      [{ ...QUESTION, context: "x".repeat(LIMITS.MAX_JSON_BYTES) }, 413, "MAX_JSON_BYTES"],
      [{ ...QUESTION, only: Array(LIMITS.MAX_JSON_VALUES).fill(1) }, 413, "MAX_JSON_VALUES"],
      [{ ...QUESTION, title: "x".repeat(501) }, 413, "MAX_TITLE_CHARACTERS"],
      [{ ...QUESTION, team: null }, 400, '"team" is required.'],
      [formOf({ ...QUESTION, review: "maybe" }), 400, '"review" must be true or false, not "maybe".'],
      [formOf({ ...QUESTION, context: "maybe" }), 400, '"context" must hold JSON'],
      [formOf(QUESTION, { "tool.exe": "MZ" }), 400, "tool.exe"],
      [formOf(QUESTION, many), 413, "MAX_UPLOAD_FILES"],
      [formOf(QUESTION, { "big.txt": new Uint8Array(LIMITS.MAX_DOCUMENT_BYTES + 1) }), 413, "MAX_DOCUMENT_BYTES"],
    ];
    for (const [body, status, words] of refusals) {
      const error = { code: expect.any(String), message: expect.stringContaining(words) };
      expect(await call("POST /api/cases", body)).toMatchObject({ status, body: { error } });
    }
    const plain = await call("POST /api/cases", JSON.stringify(QUESTION), { "content-type": "text/plain" });
    expect(plain.body.error.message).toContain("Content-Type");
    for (const path of ["/%E0%A4", "?limit=0", "?status=new"]) {
      expect((await call(`GET /api/cases${path}`)).body.error.code).toBe("bad_request");
    }
    expect((await call(`GET /api/cases?q=${"x".repeat(1001)}`)).text).toContain("MAX_SEARCH_CHARACTERS");
    expect((await call("POST /api/cases/any/hold", "{oops")).status).toBe(400);
    const { message } = (await call("POST /api/cases", { ...QUESTION, team: "x".repeat(100_000) })).body.error;
    expect(message).toMatch(/^Unknown team "x{500,1000}…x{500,1000}". This server has/);
    expect((await call("GET /api/cases")).body.cases).toEqual([]);
  });

  it("that never ends is refused at the limit", async () => {
    const { url } = await startApp();
    const sending = request(`${url}/api/cases`, { method: "POST", headers: { "content-type": "application/json" } });
    sending.write(" ".repeat(LIMITS.MAX_JSON_BYTES + 1));
    const [response] = await once(sending, "response");
    sending.destroy();
    expect(response.statusCode).toBe(413);
  });

  it("in a form must be UTF-8, and may hold the replacement character", async () => {
    const { call } = await startApp();
    const post = (request, name, encoding) => {
      const part = (field, value) => `--B\r\nContent-Disposition: form-data; name=${field}\r\n\r\n${value}\r\n`;
      const texts = part('"team"', "panel") + part('"request"', request) + part(`"files"; filename="${name}"`, "");
      const form = Buffer.concat([Buffer.from(texts.slice(0, -2), encoding), Buffer.from("Torn: \uFFFD\r\n--B--\r\n")]);
      return call("POST /api/cases", form, { "content-type": "multipart/form-data; boundary=B" });
    };
    const refused = { status: 400, body: { error: { message: expect.stringContaining("file names in UTF-8") } } };
    expect(await post("café", "a.txt", "latin1")).toMatchObject(refused);
    expect(await post("Well?", "café.txt", "latin1")).toMatchObject(refused);
    const [turn] = (await post("caf\uFFFD", "café.txt", "utf8")).body.turns;
    expect(turn).toMatchObject({ request: "caf\uFFFD", attachments: [{ name: "café.txt" }] });
  });

  it("past the queue's bound gets 429", async () => {
    const { call, model } = await startApp({ maxRunning: 1, maxQueued: 1 });
    model.hold();
    const replies = [];
    for (let count = 0; count < 4; count++) replies.push(await call("POST /api/cases", QUESTION));
    expect([replies[0].status, replies[3].status, replies[3].headers.get("retry-after")]).toEqual([201, 429, "1"]);
  });
});
