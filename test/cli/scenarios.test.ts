import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { runCli } from "../support/run-cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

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
});

test("tells a pass, a failed expectation, an error and a scenario that was not run apart", async () => {
  const cwd = temporaryFolder({
    "scenarios/right.yaml": budget('{ agents: budget, contains: ["3,520"], lacks: Paris, outcome: agreed }'),
    "scenarios/wrong.yaml": budget("{ agents: [budget, packing] }"),
    "scenarios/broken.yaml": `${budget("{}")}\nattach: gone.pdf`,
    "scenarios/later.yaml": budget("{ stances: { budget: pay } }"),
  });
  const run = await runCli(["scenarios", "--json"], { cwd });
  expect(resultsOf(run)).toEqual({ right: "pass", wrong: "fail", broken: "error", later: "not_run" });
  expect(run.status).toBe(1);
});

test("modelCalls holds only if the model calls the tool with arguments and cites what that gave", async () => {
  const model = await startModelServer();
  onTestFinished(model.close);
  const cwd = temporaryFolder({ "calls.yaml": budget("{ modelCalls: lookup_budget_grounding }") });
  const route = { json: { agents: ["budget"] } };
  const call = { calls: [{ name: "lookup_budget_grounding", args: { totalYen: 4000 } }] };
  const resultWith = async (...steps) => {
    model.answer = [...model.requests.map(() => undefined), route, ...steps];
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
    expect.stringMatching(/a\.yaml: expect: unknown key "agent"\. Valid keys: agents/),
  ]);
});
