import { describe, expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { runCli, spawnCli } from "../support/run-cli.ts";
import { PANEL, WITH_FACTS } from "../support/start-app.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

async function serveModel(options) {
  const server = await startModelServer(options);
  onTestFinished(server.close);
  return server;
}

test("with no settings it answers from evidence, says so, and follows up in the same case", async () => {
  const first = await spawnCli(["ask", "--json", "Split a budget of 8,000 yen."]);
  const { id, turns } = JSON.parse(first.stdout);
  expect(first.status).toBe(0);
  expect(turns[0].opinions[0].evidence[0].data.total).toBe(8000);

  const second = await runCli(["ask", "--case", id, "-"], { input: "Make it 4,000 yen.\r\n" });
  expect(second.stdout).toMatch(/No model is set.*## budget.*4,000 yen/s);
  expect(second.stderr).toContain("budget: lookup_budget_grounding");
});

test("shows what it read, understood and assumed, and takes a correction", async () => {
  const statements = { facts: [{ quote: "8,000 yen", budget: 8000 }] };
  const model = await serveModel({ answer: ({ schema }) => (schema ? JSON.stringify(statements) : undefined) });
  const cwd = temporaryFolder({ ...PANEL, ...WITH_FACTS, "papers/a.txt": Buffer.from("Un dégât", "latin1") });
  const ask = (...args) => runCli(["ask", "--team", "panel", "--summary", "leads", ...args], { cwd, env: model.env });
  const { stderr } = await ask(
    "--attach",
    "papers",
    "--encoding",
    "windows-1252",
    "--fact",
    "city=A=B",
    "We have 8,000 yen.",
  );
  expect(stderr).toMatch(/^reading papers\/a\.txt\n.*^assumed: days=1\n.*^cost: started/ms);
  expect(stderr).toContain('understood: budget=8000, from "8,000 yen"');
  expect(stderr).toContain("understood: city=A=B (given)");
  expect(model.requests.at(-1).prompt).toContain("Un dégât");

  const [, id] = /Correct a fact: plenum ask --case (\S+) --fact \w+=… "We have 8,000 yen\."/.exec(stderr);
  const { turns } = JSON.parse(
    (await ask("--case", id, "--fact", "budget=6000", "--json", "We have 8,000 yen.")).stdout,
  );
  expect(turns[1]).toMatchObject({ facts: { budget: { value: 6000, by: "user" } }, options: { summary: "leads" } });
});

test("reads the model from a .env as Windows saves it, and prints no escape that the model wrote", async () => {
  const model = await serveModel({
    answer: ({ schema }) => (schema ? undefined : "Go \x1b]0;owned\x07\x1b[2Jnow\x9b31m."),
  });
  const cwd = temporaryFolder({
    ".env": `\uFEFFset openai_base_url=${model.url}\r\n  \r\n$env:OPENAI_MODEL = "test-model"\r\n`,
  });
  const { status, stdout, stderr } = await runCli(["ask", "Plan a day in Ueno."], { cwd });
  expect(status).toBe(0);
  expect(stdout).toContain("## transport\n\nGo now.");
  expect(stderr).toMatch(/test-model, \d calls, \d+ tokens in/);
  expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
});

test("one specialist's failure is in plain sight beside the others' answers", async () => {
  const refusal = { status: 400, body: { error: { message: "No packing today" } } };
  const model = await serveModel({
    answer: ({ prompt }) => (prompt.includes("You are the packing") ? refusal : undefined),
  });
  const { status, stdout } = await runCli(["ask", "--only", "packing,budget", "A day in Ueno."], { env: model.env });
  expect(status).toBe(0);
  expect(stdout).toMatch(/The opinion of packing failed.*No packing today.*## budget/s);
});

test("a model server that is down fails the run with its address, and --json still prints the case", async () => {
  const model = await startModelServer();
  await model.close();
  const { status, stdout, stderr } = await runCli(["ask", "--json", "A day in Ueno."], { env: model.env });
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ status: "failed", turns: [{ error: { code: "model_unreachable" } }] });
  expect(stderr).toContain(model.url);
});

describe("bad usage exits with 2, and names the cause", () => {
  test.each([
    [["ask", " "], /request is empty/],
    [["ask", "--team", "travl", "Hi"], /Unknown team "travl".*travel/],
    [["ask", "--team", "broken", "Hi"], /teams\/broken\/team\.yaml: .*unknown key "descriptoin"/],
    [["ask", "--attach", "gone.pdf", "Hi"], /gone\.pdf does not exist/],
    [["ask", "--fact", "budget", "Hi"], /name=value/],
    [["ask", "--summary", "long", "Hi"], /leads, brief, full/],
    [["ask", "--bogus", "Hi"], /unknown option/],
  ])("%j", async (args, message) => {
    const { status, stdout, stderr } = await runCli(args, {
      cwd: temporaryFolder({ "teams/broken/team.yaml": "descriptoin: x" }),
    });
    expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});

test("graph prints Mermaid", async () => {
  expect((await runCli(["graph", "--team", "emoji", "--xray"])).stdout).toContain("subgraph consult_");
  expect((await runCli(["graph", "--review"])).stdout).toContain("consult_packing_agent -.-> consult_budget_agent");
});
