import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { runCli } from "../support/run-cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { ticketFiles } from "../support/ticket-team.ts";

const budget = (expectations) => `team: travel\nrequest: Split a budget of 8000 yen.\nexpect: ${expectations}`;
const resultsOf = ({ stdout }) =>
  Object.fromEntries(JSON.parse(stdout).scenarios.map(({ name, result }) => [name, result]));

test("the built-in scenarios pass with no settings, and the run says that it had no model", async () => {
  const { status, stdout } = await runCli(["scenarios"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Endpoint: none\nModel: +none\. No model is set/);
  expect(stdout).toMatch(/budget: .*\n +A2A 1\.0 at http:\/\/127\.0\.0\.1:\d+\/agents\/travel\.budget/);
  expect(stdout).toMatch(/^full_trip_plan_ko +PASS/m);
  expect(stdout).toMatch(/^model_calls_a_tool +NOT RUN/m);
  expect(stdout.match(/(?<=━━ ).*/g).slice(0, 4)).toEqual([
    "family_rainy_sightseeing",
    "transport_and_budget_only",
    "full_trip_plan",
    "travel_review",
  ]);
});

test("tells a pass, a failed expectation, an error and a scenario that was not run apart", async () => {
  const cwd = temporaryFolder({
    "scenarios/right.yaml": budget(
      '{ agents: budget, contains: ["8,000 yen = transport"], lacks: Paris, outcome: agreed }',
    ),
    "scenarios/wrong.yaml": budget("{ agents: [budget, packing] }"),
    "scenarios/broken.yaml": `${budget("{}")}\nattach: gone.pdf`,
    "scenarios/later.yaml": budget("{ stances: { budget: pay } }"),
  });
  const run = await runCli(["scenarios", "--json"], { cwd });
  expect(resultsOf(run)).toEqual({ right: "pass", wrong: "fail", broken: "error", later: "not_run" });
  expect(run.status).toBe(1);
});

test("modelCalls holds only if the model calls the tool with arguments and cites what that gave", async () => {
  const model = await modelThat(undefined);
  const cwd = temporaryFolder({
    "calls.yaml": "team: shop\nrequest: What does tea cost?\nexpect: { modelCalls: price }",
    "teams/shop/team.yaml": "description: A shop.\nroute: all\ntools: ./tools.ts\n",
    "teams/shop/clerk.md": "---\ndescription: Knows the prices.\ngrounding: [price]\n---\nYou are a clerk.\n",
    "teams/shop/tools.ts": `import { tool, z } from "plenum-agents";
      export const price = tool({
        name: "price",
        description: "Gives the price of an item.",
        schema: z.object({ item: z.string().default("coffee") }),
        run: ({ item }) => [{ source: "prices", text: "The " + item + " is free." }],
      });`,
  });
  const call = { calls: [{ name: "price", args: { item: "tea" } }] };
  const resultWith = async (...steps) => {
    model.answer = [...model.requests.map(() => undefined), ...steps];
    return resultsOf(await runCli(["scenarios", "--json", "calls.yaml"], { cwd, env: model.env })).calls;
  };
  expect(await resultWith("As handed [e1].")).toBe("fail");
  expect(await resultWith(call, "As handed [e1].")).toBe("fail");
  expect(await resultWith(call, "As looked up [e2].")).toBe("pass");
});

test("a mistyped key is bad usage", async () => {
  const { status, stderr } = await runCli(["scenarios", "a.yaml"], {
    cwd: temporaryFolder({ "a.yaml": budget("{ agent: budget }") }),
  });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/a\.yaml: expect: has the unknown key "agent"\. Valid keys: agents/),
  ]);
});

async function modelThat(answer) {
  const model = await startModelServer({ answer });
  onTestFinished(model.close);
  return model;
}

test("--repeat gives pass rates for the scenarios that --name picks, and --junit a case for each run", async () => {
  let answers = 0;
  const { env } = await modelThat(({ schema }) =>
    schema ? { json: { agents: ["budget"] } } : answers++ % 4 ? "Fine." : "Paris.",
  );
  const cwd = temporaryFolder({
    "scenarios/flaky.yaml": budget("{ lacks: Paris }"),
    "scenarios/other.yaml": budget("{}"),
  });
  const args = ["scenarios", "--name", "fla*", "--repeat", "4", "--json", "--junit", "out/report.xml"];
  const { status, stdout, stderr } = await runCli(args, { cwd, env });
  const { scenarios, passRates } = JSON.parse(stdout);
  expect(scenarios.map(({ run, result }) => `${run} ${result}`)).toEqual(["1 fail", "2 pass", "3 pass", "4 pass"]);
  expect(passRates).toMatchObject([{ name: "flaky", runs: 4, passRate: 0.75 }]);
  expect(stderr).toMatch(/^flaky +FAIL 3\/4 \(75%\)/m);
  expect(stderr.match(/\d of 4 done(?=\. The rest will take)/g)).toEqual(["1 of 4 done", "2 of 4 done", "3 of 4 done"]);
  expect(readFileSync(join(cwd, "out/report.xml"), "utf8")).toContain('tests="4" failures="1"');
  expect(status).toBe(1);
});

test("--compare runs one agent, the team, and the team with review on the same expectations", async () => {
  const { env } = await modelThat(({ schema, prompt }) => {
    const isDoubter = prompt.includes("You are DOUBT");
    if (schema?.properties.stance) return { json: { stance: isDoubter && prompt.includes("frost") ? "deny" : "pay" } };
    return schema ? undefined : "It is fine.";
  });
  const claim = (request, expect) => JSON.stringify({ team: "desk", request, expect: { agents: "nobody", ...expect } });
  const cwd = temporaryFolder({
    "teams/desk/team.yaml": "description: Weighs.\nroute: all\nstances: [pay, deny]\nsummary: leads\n",
    "teams/desk/trust.md": "---\ndescription: Trusts.\n---\nYou are TRUST.",
    "teams/desk/doubt.md": "---\ndescription: Doubts.\n---\nYou are DOUBT.",
    "set.jsonl": [
      claim("A pipe burst.", { stances: "pay" }),
      claim("A river rose.", { recommendation: "deny" }),
      claim("A pipe burst in the frost.", { stances: "pay", recommendation: "need_information" }),
    ].join("\n"),
  });
  const { stdout, stderr } = await runCli(["scenarios", "set.jsonl", "--compare", "--json"], { cwd, env });
  const recommendations = { checked: 3, right: 1, settled: 2, settledRight: 1 };
  expect(JSON.parse(stdout).comparison).toMatchObject([
    { way: "one agent", results: { pass: 1, fail: 2 }, stances: { right: 1, checked: 2 } },
    { way: "team", results: { pass: 1, fail: 2 }, stances: { right: 3, checked: 4 }, recommendations },
    { way: "team with review", results: { pass: 1, fail: 2 }, stances: { right: 3, checked: 4 }, recommendations },
  ]);
  expect(stderr).toMatch(/^team with review +1\/3 \(33%\) +3\/4 \(75%\) +0 on 6 opinions /m);
  expect(stderr).toMatch(/Right when settled.*^team +1\/3 \(33%\) +2\/3 \(67%\) +1\/2 \(50%\)$/ms);
});

test.each([
  [["--repeat", "0"], '--repeat: "0" is not valid'],
  [["--pass-rate", "120%"], '--pass-rate: "120%" is not valid'],
  [["--name", "nothing"], 'No scenario is named "nothing"'],
  [["--junit", "."], '--junit: cannot write "."'],
])("%j is bad usage, and nothing runs", async (args, message) => {
  expect(await runCli(["scenarios", ...args])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("with no model, --require-model fails a scenario that passed only in part, whatever the pass rate", async () => {
  const cwd = temporaryFolder({
    "part.yaml": budget("{ agents: budget, flags: [] }"),
    "none.yaml": budget("{ flags: [] }"),
  });
  const required = await runCli(["scenarios", ".", "--require-model", "--pass-rate", "0", "--json"], { cwd });
  expect([required.status, resultsOf(required)]).toEqual([1, { none: "error", part: "error" }]);
  const unchecked = await runCli(["scenarios", "none.yaml", "--pass-rate", "50"], { cwd });
  expect([unchecked.status, unchecked.stdout]).toEqual([1, expect.stringContaining("nothing was checked")]);
});

test("a tool that writes is only proposed, and tools get the scenario's context, caller and date", async () => {
  const files = ticketFiles("teams/desk");
  files["teams/desk/tools.ts"] +=
    `export const who = tool({ name: "who", description: "Who asks.", schema: z.object({}),
    run: (_, { context, caller, date }) => [{ source: "desk", text: [context.plan, caller, date].join(" ") }] });`;
  const cwd = temporaryFolder({
    ...files,
    "teams/desk/bob.md": "---\ndescription: Knows.\ngrounding: [who]\n---\nYou are bob.\n",
    "ticket.yaml": `team: other\nrequest: File it.\ncontext: { plan: gold }\ncaller: kim\ndate: 2026-03-04
expect: { contains: gold kim 2026-03-04, actions: { tool: file_ticket, args: { queue: claims } } }`,
  });
  const { status, stdout } = await runCli(["scenarios", "ticket.yaml", "--team", "desk", "--require-model"], { cwd });
  expect(stdout).toContain('Proposed, and not run:\n  ann: file_ticket({"queue":"claims"})');
  expect([status, existsSync(join(cwd, "tickets.log"))]).toEqual([0, false]);
});
