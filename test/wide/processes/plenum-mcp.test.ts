import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../../support/model-server.ts";
import { BUILT_CLI, runCli, spawnCli } from "../../support/run-cli.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";
import { testCases } from "../../support/test-cases.ts";
import { ticketFiles } from "../../support/ticket-team.ts";

const FILES = {
  "teams/panel/team.yaml": "description: Weighs a plan.\nroute: all\ndecision: true\ntools: ./tools.ts\nfacts: facts\n",
  "teams/panel/cost.md": "---\ndescription: Counts the cost.\ngrounding: [noisy]\n---\nYou are COST.\n",
  "teams/panel/risk.md": "---\ndescription: Finds the risks.\n---\nYou are RISK.\n",
  "teams/panel/judge.md": "---\ndescription: Judges.\ncritic: true\n---\nYou are JUDGE.\n",
  "teams/panel/tools.ts": `import { tool, z } from "plenum-agents";
    console.log("loading");
    export const facts = z.object({ span: z.number().optional(), lanes: z.int().default(2) });
    const run = () => (console.log("running"), [{ source: "ledger", text: "It costs little." }]);
    export const noisy = tool({ name: "noisy", description: "Prints.", schema: z.object({}), run });`,
  ...ticketFiles("desk"),
  "teams/broken/team.yaml": "descriptoin: x\n",
};

const promptOf = (model, role) => model.requests.findLast(({ prompt }) => prompt.includes(`You are ${role}`)).prompt;

async function connect(args = ["--team", "panel"], clientOptions = {}) {
  const model = await startModelServer();
  const place = { cwd: temporaryFolder(FILES), env: { ...model.env, PLENUM_DATA_DIR: ".plenum" } };
  const client = new Client({ name: "test", version: "1" }, clientOptions);
  const noise = [];
  client.onerror = (error) => noise.push(error);
  onTestFinished(() => client.close().then(model.close));
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BUILT_CLI, "mcp", ...args],
      stderr: "ignore",
      ...place,
    }),
  );
  const ask = (name, question, options?) => client.callTool({ name, arguments: question }, options);
  const stored = async () => JSON.parse((await runCli(["cases", "list", "--json"], place)).stdout).cases;
  return { client, model, noise, ask, stored, place };
}

test("a team answers as a stored case, with progress, and nothing else reaches stdout", async () => {
  const { client, model, noise, ask, stored } = await connect();
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["ask_panel", "ask_panel__cost", "ask_panel__risk"]);

  const steps = [];
  const question = { request: "Build a bridge?", attachments: [{ name: "plan.pdf", text: "The span is 40 metres." }] };
  const { content, structuredContent, isError } = await ask("ask_panel", question, {
    onprogress: (step) => steps.push(step),
  });
  expect(isError).toBe(false);
  expect(content[0].text).toMatch(/## cost.*## risk/s);
  expect(content[1].text).toContain(`plenum cases decide ${structuredContent.case} <approve|reject>`);
  expect(promptOf(model, "COST")).toContain("The span is 40 metres.");
  expect(steps.map(({ message }) => message)).toContain("cost: noisy");
  const pieces = steps.flatMap(({ _meta }) => _meta?.["plenum/answer"].text ?? []);
  expect([pieces.length > 1, pieces.join("")]).toEqual([true, content[0].text]);
  expect(steps.map(({ progress }) => progress)).toEqual(steps.map((_, index) => index + 1));
  expect(await stored()).toMatchObject([{ id: structuredContent.case, status: "awaiting_decision" }]);
  expect(noise.filter(({ name }) => name === "SyntaxError")).toEqual([]);
});

test("tools show their facts, take them with a file's bytes, and say what was understood", async () => {
  const { client, model, ask } = await connect();
  const [tool] = (await client.listTools()).tools;
  expect(tool.annotations).toMatchObject({ readOnlyHint: false, destructiveHint: false });
  expect(JSON.stringify(tool.inputSchema.properties.facts)).toContain('"span":{"anyOf":[{"type":"number"}');
  const attachments = [{ name: "a.txt", base64: Buffer.from("Un dégât", "latin1").toString("base64") }];
  const question = { request: "Go?", facts: { span: 40 }, summary: "leads", attachments, encoding: "windows-1252" };
  expect((await ask("ask_panel", question)).structuredContent).toMatchObject({
    facts: { span: { value: 40, by: "user" } },
    assumedFacts: { lanes: 2 },
    recommendation: null,
    opinions: [{ agent: "cost" }, { agent: "risk" }],
  });
  expect(model.requests.at(-1).prompt).toContain("Un dégât");
  expect((await ask("ask_panel", { request: "Go?", facts: { width: 1 } })).content[0].text).toContain("span, lanes");
});

test("a specialist answers alone, and its team can follow up, on revision 2026-07-28", async () => {
  const { model, ask } = await connect(undefined, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  const first = (await ask("ask_panel__risk", { request: "Build a bridge?" })).structuredContent;
  expect(first.status).toBe("done");
  expect(first.answer).not.toContain("## cost");
  const second = (await ask("ask_panel", { request: "And a tunnel?", case: first.case })).structuredContent;
  expect(second).toMatchObject({ case: first.case, answer: expect.stringContaining("## cost") });
  expect(promptOf(model, "COST")).toContain("Build a bridge?");
});

test("failures are error results with their cause, and a broken team costs only itself", async () => {
  const { model, ask } = await connect([]);
  const causeOf = async (...call) => {
    const { isError, content } = await ask(...call);
    return isError && content[0].text;
  };
  expect(await causeOf("ask_panel", { request: " " })).toContain("The request is empty");
  expect(await causeOf("ask_panel", { request: "x".repeat(200_001) })).toContain("MAX_REQUEST_CHARACTERS");
  const { case: id } = (await ask("ask_panel__risk", { request: "Go?" })).structuredContent;
  expect(await causeOf("ask_travel", { request: "Go?", case: id })).toContain("belongs to the panel team");
  model.answer = () => ({ status: 401 });
  expect(await causeOf("ask_panel", { request: "Go?" })).toContain("401");
});

test.each(["cancels", "leaves"])("a client that %s stops the model, and the case is canceled", async (how) => {
  const { client, model, ask, stored } = await connect();
  model.hold();
  const controller = new AbortController();
  const asked = ask("ask_panel__risk", { request: "Go?" }, { signal: controller.signal }).catch(() => "stopped");
  await model.until((requests) => requests.length === 1);
  if (how === "cancels") controller.abort();
  else await client.close();
  await model.until(([request]) => request.aborted);
  expect(await asked).toBe("stopped");
  expect(await stored()).toMatchObject([{ status: "canceled" }]);
});

test("an unknown team is refused before the protocol starts", async () => {
  expect(await spawnCli(["mcp", "--team", "nope"])).toMatchObject({ status: 2, stdout: "" });
});

test("a client cannot reach the case of someone who signed in, and is told of an action that it cannot approve", async () => {
  const { ask, place } = await connect(["--team", "panel", "--team", "./desk"]);
  const { cases } = await testCases({ dataDir: join(place.cwd, ".plenum") });
  const ana = cases.as({ name: "ana", lead: false });
  const { id } = await ana.settled((await ana.create({ team: "panel", request: "Mine." })).case.id);
  const refused = await ask("ask_panel", { request: "What was asked?", case: id });
  expect(refused).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("There is no case") }] });

  const { structuredContent: first, content } = await ask("ask_desk", { request: "The roof leaks." });
  expect(first.actions).toMatchObject([{ tool: "file_ticket", status: "proposed" }]);
  expect(content[1].text).toContain(`plenum cases <approve|reject> ${first.case} ${first.actions[0].id}`);
  expect((await ask("ask_desk", { request: "And?", case: first.case })).isError).toBe(false);
  expect((await ana.list()).cases).toMatchObject([{ id }]);
});
