// biome-ignore-all lint/suspicious/noTemplateCurlyInString: team files name variables that way
import { appendFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { BUILT_IN_NAMES, BUILT_IN_TEAMS } from "../../team-files/find-team.ts";
import { formOf, startApp } from "../support/start-app.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const LAW = { name: "law", description: "Reads the law.", prompt: "You are LAW." };

const read = (file) => readFileSync(join("teams/panel", file), "utf8");
const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [path, entry.isFile() && readFileSync(path, "utf8")];
  });

async function startEditor(files = {}, team = "panel", env = {}) {
  const started = await startApp({ files, env });
  const view = async () => (await started.call(`GET /api/teams/${team}`)).body;
  const edit = async (route, body, version, headers) => {
    const [method, path = ""] = route.split(" ");
    return started.call(
      `${method} /api/teams/${team}${path}?version=${version ?? (await view()).version}`,
      body,
      headers,
    );
  };
  return { ...started, view, edit };
}

describe("an edit", () => {
  it("keeps comments and line ends, and writes only what differs", async () => {
    const { edit } = await startEditor({
      "teams/panel/risk.md": "\uFEFF---\r\ndescription: Risks.\r\n---\r\nOld.\r\n",
    });
    const { body } = await edit("PATCH", { description: "Weighs plans.", review: true, rounds: 2, stances: [] });
    expect(read("team.yaml")).toBe("# The panel\ndescription: Weighs plans. # in short\nroute: all\nreview: true\n");
    expect(body.graph.edges).toContainEqual({ source: "consult_risk_agent", target: "consult_cost_agent" });
    await edit("PATCH /specialists/cost", { model: "other-model", critic: false, reviews: null }, body.version);
    expect(read("cost.md")).toBe(
      "---\n# Money\ndescription: Counts the cost.\nmodel: other-model\n---\nYou are COST.\n",
    );
    await edit("PATCH /specialists/risk", { prompt: "One.\r\nTwo." });
    expect(read("risk.md")).toBe("---\r\ndescription: Risks.\r\n---\r\nOne.\r\nTwo.\r\n");
  });

  it("applies to the next turn, and not to a running one", async () => {
    const { app, call, ask, edit, model } = await startEditor();
    const release = model.hold();
    const { body } = await call("POST /api/cases", { team: "panel", request: "Hello" });
    expect((await edit("POST /specialists", LAW)).status).toBe(201);
    release();
    expect((await app.cases.settled(body.id)).turns[0].route.agents).toEqual(["cost", "risk"]);
    expect((await ask()).turns[0].route.agents).toEqual(["cost", "law", "risk"]);
  });

  it("deletes a specialist with each mention of it", async () => {
    const { edit } = await startEditor();
    await edit("PATCH", { order: ["risk", "cost"] });
    await edit("POST /specialists", { ...LAW, reviews: ["cost", "risk"] });
    const { body } = await edit("DELETE /specialists/risk");
    expect(body).toMatchObject({ agents: ["cost", "law"], order: ["cost"], specialists: [{}, { reviews: ["cost"] }] });
    await edit("PATCH /specialists/law", { critic: true });
    expect((await edit("DELETE /specialists/cost")).body.error.message).toContain("nobody to write an opinion");
  });

  it("conflicts when it is stale, on disk too, and of several at once one wins", async () => {
    const { edit, view } = await startEditor();
    const { version } = await view();
    const replies = await Promise.all([3, 4, 5].map((rounds) => edit("PATCH", { rounds }, version)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
    const winner = replies.find(({ status }) => status === 200).body;
    expect((await view()).rounds).toBe(winner.rounds);
    appendFileSync("teams/panel/team.yaml", "# A note\n");
    expect((await edit("PATCH", { rounds: 1 }, winner.version)).status).toBe(409);
    expect((await edit("PATCH", { rounds: 1 }, "")).status).toBe(400);
  });

  it("conflicts only with a change to the same role or the settings, also at the same moment", async () => {
    const { edit, view } = await startEditor();
    const { version } = await view();
    const replies = await Promise.all([
      edit("POST /specialists/cost/documents", formOf({}, { "prices.md": "Bread costs $2." }), version),
      edit("PATCH /specialists/cost", { prompt: "Count." }, version),
      edit("PATCH /specialists/risk", { prompt: "Worry." }, version),
      edit("PATCH", { rounds: 3 }, version),
      edit("POST /specialists", LAW, version),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([201, 200, 200, 200, 201]);
    expect(await view()).toMatchObject({
      rounds: 3,
      specialists: [{ prompt: "Count.", files: [{ upload: true }] }, LAW, { prompt: "Worry." }],
    });
    const { body } = await edit("PATCH /specialists/cost", { prompt: "Guess." }, version);
    expect(body.error).toEqual({
      code: "conflict",
      message: expect.stringContaining('The specialist "cost" has changed'),
    });
  });

  it("does not delete a role with an upload that its author has not seen", async () => {
    const { edit, view } = await startEditor();
    const { version } = await view();
    await edit("POST /specialists/cost/documents", formOf({}, { "prices.md": "Bread costs $2." }));
    expect((await edit("DELETE /specialists/cost", undefined, version)).status).toBe(409);
  });

  it("can be repeated after a lost reply", async () => {
    const { edit, view } = await startEditor();
    for (const [route, body, status] of [
      ["PATCH", { rounds: 4 }, 200],
      ["POST /specialists", LAW, 201],
      ["POST /specialists/law/documents", formOf({}, { "act.md": "Section 1." }), 201],
      ["PATCH /specialists/law", { name: "legal" }, 200],
      ["DELETE /specialists/legal", undefined, 200],
    ]) {
      const send = (version) => edit(route, body, version, { "idempotency-key": route });
      const { version } = await view();
      const replies = [...(await Promise.all([send(version), send(version)])), await send()];
      expect(replies.map((reply) => reply.status)).toEqual([status, status, status]);
      expect(replies.filter(({ headers }) => headers.has("idempotent-replayed"))).toHaveLength(2);
    }
    expect((await edit("PATCH", { rounds: 5 }, undefined, { "idempotency-key": "PATCH" })).status).toBe(409);
    expect((await edit("PATCH", { rounds: 4 }, "stale")).status).toBe(200);
    const key = { "idempotency-key": "refused at first" };
    expect((await edit("PATCH", { rounds: 5 }, "stale", key)).status).toBe(409);
    expect((await edit("PATCH", { rounds: 5 }, undefined, key)).body.rounds).toBe(5);
  });

  it("renames a role with each mention of it, and keeps its documents", async () => {
    const { edit } = await startEditor();
    await edit("PATCH", { order: ["risk", "cost"] });
    await edit("PATCH /specialists/risk", { reviews: ["cost"] });
    await edit("POST /specialists/cost/documents", formOf({}, { "prices.md": "Bread costs $2." }));
    expect((await edit("PATCH /specialists/cost", { name: "Risk" })).status).toBe(409);
    expect((await edit("PATCH /specialists/cost", { name: "money" })).body).toMatchObject({
      order: ["risk", "money"],
      specialists: [{ reviews: ["money"] }, { name: "money", files: [{ name: "uploads/cost/prices.md" }] }],
    });
    expect(read("money.md")).toContain("# Money");
  });

  it("first copies a built-in team, unless it is refused", async () => {
    const { edit, ask } = await startEditor({}, "travel");
    const original = filesUnder(join(BUILT_IN_TEAMS, "travel"));
    const refused = await edit("PATCH /specialists/budget", { tools: ["unknown"] });
    expect(refused.body.error.message).toMatch(/^teams\/travel\/budget\.md: tools: unknown tool/);
    expect(readdirSync("teams")).toEqual(["panel"]);
    expect((await edit("PATCH", { rounds: 4 })).body).toMatchObject({ origin: "folder", rounds: 4 });
    const { turns } = await ask({ team: "travel", request: "Split 8,000 yen", only: ["budget"] });
    expect([turns[0].team.rounds, turns[0].opinions[0].evidence[0].data.total]).toEqual([4, 8000]);
    expect(filesUnder(join(BUILT_IN_TEAMS, "travel"))).toEqual(original);
  });
});

describe("a team", () => {
  const followUp = async ({ app, call }, id) => {
    const { status } = await call(`POST /api/cases/${id}/turns`, { request: "And now?" });
    const { team, turns } = await app.cases.settled(id);
    return [status, team, turns.at(-1).opinions.length];
  };

  it("is renamed, and its cases follow it", async () => {
    const editor = await startEditor();
    const { id } = await editor.ask();
    expect((await editor.edit("POST /rename", { name: "Travel" })).status).toBe(409);
    expect((await editor.edit("POST /rename", { name: "board" }, "stale")).status).toBe(409);
    expect((await editor.edit("POST /rename", { name: "board" })).body.savedIn).toBe(join("teams", "board"));
    expect(readdirSync("teams")).toEqual(["board"]);
    expect(await followUp(editor, id)).toEqual([201, "board", 2]);
  });

  it("is deleted, and its cases go on with it, even when its name is used again", async () => {
    const editor = await startEditor();
    const { id } = await editor.ask();
    expect((await editor.edit("DELETE")).status).toBe(204);
    expect((await editor.call("GET /api/teams/panel")).status).toBe(404);
    await editor.call("POST /api/teams", { name: "panel", description: "New.", route: "all", specialists: [LAW] });
    expect(await followUp(editor, id)).toEqual([201, "panel", 2]);
  });

  it("stays as it is while one of its cases runs, or if it is built in", async () => {
    const { call, edit, model } = await startEditor();
    model.hold();
    await call("POST /api/cases", { team: "panel", request: "Hello" });
    for (const [route, body] of [
      ["DELETE"],
      ["POST /rename", { name: "x" }],
      ["PATCH /specialists/cost", { name: "x" }],
    ]) {
      expect((await edit(route, body)).body.error.message).toContain('The case "Hello" is running');
    }
    expect((await call("DELETE /api/teams/emoji?version=any")).status).toBe(403);
  });

  it("that is built in is copied to the data folder in a clone, whose ./teams holds the originals", async () => {
    const { edit, view } = await startEditor({}, "emoji", { PLENUM_DATA_DIR: temporaryFolder() });
    process.chdir(join(BUILT_IN_TEAMS, ".."));
    const original = filesUnder(BUILT_IN_TEAMS);
    // Without this, the edit below would reach the repository.
    expect(await view()).toMatchObject({
      origin: "built_in",
      savedIn: join(process.env.PLENUM_DATA_DIR, "teams/emoji"),
    });
    await edit("PATCH", { rounds: 4 });
    expect(await view()).toMatchObject({ origin: "folder", rounds: 4, replacesBuiltIn: true });
    await edit("DELETE");
    expect((await view()).origin).toBe("built_in");
    expect(filesUnder(BUILT_IN_TEAMS)).toEqual(original);
    expect(readdirSync(BUILT_IN_TEAMS).filter((name) => !name.includes("."))).toEqual(BUILT_IN_NAMES);
  });
});

it("creates a team, from nothing or as a copy", async () => {
  const { call, ask } = await startEditor();
  const create = (name, rest) => call("POST /api/teams", { name, description: "New.", route: "all", ...rest });
  expect((await create("desk", { specialists: [LAW] })).body.agents).toEqual(["law"]);
  expect((await ask({ team: "desk", request: "Hello" })).status).toBe("done");
  expect((await create("twin", { copyOf: "panel", specialists: [LAW] })).body.agents).toEqual(["cost", "law", "risk"]);
  const refused = [create("empty"), create("Travel", { specialists: [LAW] }), create("../out", { specialists: [LAW] })];
  expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([422, 409, 400]);
  expect(readdirSync("teams")).toEqual(["desk", "panel", "twin"]);
});

describe("documents", () => {
  it("are uploaded for one specialist, searched and removed", async () => {
    const { call, edit } = await startEditor();
    const search = async (name) =>
      (await call(`GET /api/teams/panel/specialists/${name}/search?q=flood`)).body.passages;
    const upload = () => edit("POST /specialists/risk/documents", formOf({}, { "約款.md": "A flood is not covered." }));
    const [file] = (await upload()).body.specialists[1].files;
    expect(await search("risk")).toMatchObject([{ source: "uploads/risk/約款.md", text: "A flood is not covered." }]);
    expect(await search("cost")).toEqual([]);
    expect((await upload()).status).toBe(409);
    expect((await edit(`DELETE /specialists/cost/documents/${file.id}`)).status).toBe(404);
    await edit(`DELETE /specialists/risk/documents/${file.id}`);
    expect([await search("risk"), existsSync("teams/panel/uploads/risk/約款.md")]).toEqual([[], false]);
  });

  it("in a named encoding are saved as UTF-8, and all bad ones are named at once", async () => {
    const { edit } = await startEditor();
    const upload = (fields, files) => edit("POST /specialists/risk/documents", formOf(fields, files));
    const latin = Buffer.from("Un dégât des eaux", "latin1");
    const refused = await upload({}, { "a.txt": latin, "good.txt": "Text", "b.pdf": "No PDF" });
    expect(refused.body.error.message).toMatch(/a\.txt.*b\.pdf/s);
    expect((await upload({ encoding: "windows-1252" }, { "a.txt": latin })).status).toBe(201);
    expect(read("uploads/risk/a.txt")).toBe("\uFEFFUn dégât des eaux");
    await upload({ encoding: "shift_jis" }, { "b.html": Buffer.concat([Buffer.from("<meta charset=latin1>"), latin]) });
    expect(read("uploads/risk/b.html")).toContain("Un dégât");
  });

  it("are given back by a passage's file, unless they have changed since the turn", async () => {
    const { call, ask } = await startEditor({
      "teams/panel/risk.md": "---\ndescription: Risks.\ndocuments: [papers]\n---\nYou are RISK.\n",
      "teams/panel/papers/a.txt": "First",
    });
    const { hashes } = (await ask()).turns[0].team;
    const fetchFile = (name, query = "") => call(`GET /api/teams/panel/documents/${encodeURIComponent(name)}${query}`);
    const cited = `?hash=${hashes["papers/a.txt"]}`;
    expect((await fetchFile("papers/a.txt", cited)).text).toBe("First");
    expect((await fetchFile("team.yaml")).status).toBe(404);
    appendFileSync("teams/panel/papers/a.txt", " and second");
    expect((await fetchFile("papers/a.txt", cited)).status).toBe(409);
    expect((await fetchFile("papers/a.txt")).text).toBe("First and second");
  });

  it("that a person put there leave the list, and stay on disk", async () => {
    const { edit, view } = await startEditor({
      "teams/panel/risk.md": "---\ndescription: Risks.\ndocuments: [papers]\n---\nYou are RISK.\n",
      "teams/panel/papers/a.txt": "First",
      "teams/panel/papers/b.txt": "Second",
    });
    const { body } = await edit(`DELETE /specialists/risk/documents/${(await view()).specialists[1].files[0].id}`);
    expect([body.specialists[1].documents, read("papers/a.txt")]).toEqual([["papers/b.txt"], "First"]);
  });
});

describe("a browser", () => {
  it("cannot name a command, a module, a path or an address, nor break the team", async () => {
    const { edit } = await startEditor({
      "teams/panel/far.md": "---\ndescription: Far.\nurl: http://far.invalid\n---\n",
    });
    const before = filesUnder("teams");
    for (const [route, body, status] of [
      ["PATCH", { tools: "./other.ts" }, 400],
      ["PATCH", { mcpServers: { files: { command: "true" } } }, 400],
      ["PATCH", { endpoints: {} }, 400],
      ["PATCH", { rounds: 9 }, 400],
      ["PATCH", { order: ["nobody"] }, 422],
      ["PATCH /specialists/cost", { url: "http://agent.invalid" }, 400],
      ["PATCH /specialists/cost", { documents: ["../../.env"] }, 400],
      ["PATCH /specialists/cost", { endpoint: "big" }, 400],
      ["PATCH /specialists/cost", { model: "/models/other" }, 400],
      ["PATCH /specialists/cost", { tools: ["shell/*"] }, 422],
      ["PATCH /specialists/cost", { prompt: "A \0 byte" }, 400],
      ["PATCH /specialists/..%2Fcost", { prompt: "Hello" }, 404],
      ["POST /specialists", { ...LAW, name: "../law" }, 400],
      ["POST /specialists", { ...LAW, name: "README" }, 409],
      ["POST /specialists", { ...LAW, name: "Cost" }, 409],
      ["POST /specialists/cost/documents", formOf({}, { "good.txt": "Text", "tools.ts": "export {}" }), 400],
      ["POST /specialists/cost/documents", formOf({}, { ".hidden.md": "Text" }), 400],
      ["POST /specialists/cost/documents", formOf({}), 400],
      ["POST /specialists/far/documents", formOf({}, { "good.txt": "Text" }), 422],
    ]) {
      expect([route, body, (await edit(route, body)).status]).toEqual([route, body, status]);
    }
    expect(filesUnder("teams")).toEqual(before);
    const { body } = await edit("POST /specialists/cost/documents", formOf({}, { "../../out.md": "Text" }));
    expect(body.specialists[0].documents).toEqual(["uploads/cost/out.md"]);
  });

  it("writes only text, and reads no secret", async () => {
    const secrets = "endpoints:\n  big: {baseUrl: 'http://hunter2.invalid', apiKey: '${KEY}'}\n";
    const files = {
      "teams/panel/team.yaml": `description: Weighs.\nroute: all\n${secrets}`,
      "teams/panel/far.md": "---\ndescription: Far.\nurl: http://hunter2.invalid\nheaders: {key: hunter2}\n---\n",
    };
    const { edit, ask, model } = await startEditor(files, "panel", { KEY: "hunter2" });
    const smuggled = "---\nurl: http://agent.invalid\n---\n${KEY}\u2028end";
    await edit("PATCH", { description: smuggled, examples: [smuggled] });
    const { body, text } = await edit("POST /specialists", { name: "law", description: smuggled, prompt: smuggled });
    expect(body.specialists[2]).toMatchObject({ description: smuggled, prompt: smuggled, remote: false });
    await ask({ team: "panel", request: "Hello", only: ["law"] });
    expect(model.requests[0].prompt).toContain("${KEY}");
    expect(text + model.requests[0].prompt).not.toContain("hunter2");
  });
});

it("refuses a stance that is listed twice", async () => {
  const { call } = await startApp();
  const { version } = (await call("GET /api/teams/panel")).body;
  const { status, body } = await call(`PATCH /api/teams/panel?version=${version}`, { stances: ["go", "go"] });
  expect([status, body.error.message]).toEqual([422, expect.stringContaining("stances: must not list a stance twice")]);
});

it("a document that nobody reads any more is taken out of leaveOut", async () => {
  const role = (documents) => `---\ndescription: Reads.\ndocuments: [${documents}]\n---\nRead.\n`;
  const { edit, view } = await startEditor({
    "teams/panel/team.yaml":
      "description: Weighs.\norder: [risk, cost]\ntools: ./tools.ts\nfacts: facts\nleaveOut: { own: [docs] }\n",
    "teams/panel/tools.ts":
      'import { z } from "plenum-agents"; export const facts = z.object({ own: z.boolean().optional() });',
    "teams/panel/cost.md": role("docs/a.md, docs/b.md"),
    "teams/panel/risk.md": role("docs/b.md, docs/c.md"),
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`teams/panel/docs/${name}.md`, "Text."])),
  });
  await edit("DELETE /specialists/risk");
  expect(parse(read("team.yaml"))).toMatchObject({ order: ["cost"], leaveOut: { own: ["docs/a.md", "docs/b.md"] } });
  await edit(`DELETE /specialists/cost/documents/${(await view()).specialists[0].files[0].id}`);
  expect(parse(read("team.yaml")).leaveOut).toEqual({ own: ["docs/b.md"] });
});
