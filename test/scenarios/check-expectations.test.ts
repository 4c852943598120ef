import { expect, test } from "vitest";
import { scriptedModel } from "../../model/scripted-model.ts";
import { checkExpectations } from "../../scenarios/check-expectations.ts";
import { Expectations } from "../../scenarios/scenario.ts";
import { ask, reviewModel, smallTeam } from "../support/small-team.ts";

const passes = (expectations, turn) =>
  checkExpectations(Expectations.parse(expectations), turn).map(({ passed }) => passed);

const team = await smallTeam(["a", "b"], { review: true, stances: ["yes", "no"] });
const { turn: reviewed } = await ask(team, reviewModel(team, { stance: (agent) => (agent === "a" ? "yes" : "no") }));

test.each([
  [{ agents: ["b", "a"] }, [true]],
  [{ agents: "a" }, [false]],
  [{ agents: ["a", "b", "c"] }, [false]],
  [{ tools: ["a_facts", "c_facts"] }, [true, false]],
  [{ contains: ["VERSION 0 BY Ａ", "Version 1"], lacks: ["Version 0", "Version 1"] }, [true, false, false, true]],
  [{ stances: "yes" }, [true, false]],
  [{ stances: { b: ["yes", "no"], c: "yes" } }, [true, false]],
  [{ outcome: ["agreed", "split"] }, [true]],
  [{ outcome: "agreed" }, [false]],
  [{ flags: [] }, [true]],
  [{ flags: "truncated" }, [false]],
])("%j gives %j", (expectations, expected) => {
  expect(passes(expectations, reviewed)).toEqual(expected);
});

test("flags are the exact kinds raised", async () => {
  const { turn } = await ask(await smallTeam(["a"]), scriptedModel({ a: ["It costs $77 [e9]."] }));
  expect(passes({ flags: ["unsupported_amount", "unknown_citation"] }, turn)).toEqual([true]);
  expect(passes({ flags: "unknown_citation" }, turn)).toEqual([false]);
});

test("a stance is not met by consulting nobody", async () => {
  const routed = await smallTeam(["a"], { route: "auto", stances: ["yes", "no"] });
  const { turn } = await ask(routed, scriptedModel({ supervisor: [{ json: { agents: [] } }] }));
  expect(passes({ stances: "yes" }, turn)).toEqual([false]);
});

test("what needs a model is not run without one", async () => {
  const { turn } = await ask(team, null);
  const expectations = { tools: "a_facts", modelCalls: "a_facts", stances: { a: "yes" }, outcome: "agreed", flags: [] };
  expect(passes(expectations, turn)).toEqual([true, null, null, null, null]);
});

const advised = {
  ...reviewed,
  team: { ...reviewed.team, facts: { to: {}, budget: {}, rain: {} } },
  facts: { to: { value: "Ueno", by: "model" }, budget: { value: 6000, by: "user" } },
  recommendation: { stance: "no", settled: false, doubts: ["They disagree."] },
  opinions: [{ ...reviewed.opinions[0], output: { payable: 0, workings: "" } }],
};

test.each([
  [{ facts: { to: "ueno", budget: "6,000", rain: null } }, [true, true, true]],
  [{ facts: { to: null, budget: 600, rain: true, misspelt: null } }, [false, false, false, false]],
  [{ recommendation: ["yes", "no"], settled: false }, [true, true]],
  [{ recommendation: "yes", settled: true }, [false, false]],
  [{ output: { a: { payable: 0, missing: 1 }, b: { payable: null } } }, [true, false, false]],
])("of an advised turn, %j gives %j", (expectations, expected) => {
  expect(passes(expectations, advised)).toEqual(expected);
});

test("with no model, a fact that was not read is not checked, and a misread one fails", () => {
  const turn = { ...advised, model: null, usage: { calls: 0 } };
  expect(passes({ facts: { rain: true, budget: 600 } }, turn)).toEqual([null, false]);
});

const ticket = (agent, queue) => ({ id: queue, agent, tool: "file", args: { queue, size: 2 }, status: "proposed" });

test.each([
  [["file", "file"], true],
  [["file", { tool: "file", agent: "a", args: { queue: "Billing" } }], true],
  [["file", { tool: "file", agent: "b", args: { queue: "billing" } }], false],
  [["file", { tool: "file", args: { size: 3 } }], false],
  ["file", false],
  [[], false],
])("two proposals against the actions %j give %s", (actions, expected) => {
  expect(passes({ actions }, { ...reviewed, actions: [ticket("a", "billing"), ticket("b", "legal")] })).toEqual([
    expected,
  ]);
});
