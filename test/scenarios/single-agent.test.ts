import { expect, test } from "vitest";
import { scriptedModel } from "../../model/scripted-model.ts";
import { singleAgent } from "../../scenarios/single-agent.ts";
import { findTeam } from "../../team-files/find-team.ts";
import { ask, smallTeam } from "../support/small-team.ts";

test("has every prompt once, and every tool", async () => {
  const shared = (name) => ({ name, prompt: `You are ${name}.\n\nBe fair.` });
  const model = scriptedModel({ generalist: ["All of it [e1]."] });
  const { turn } = await ask(singleAgent(await smallTeam([shared("a"), shared("b")], { route: "auto" })), model);
  expect(model.calls[0].messages[0].content).toContain("You are a.\n\nBe fair.\n\nYou are b.\n\nYou advise");
  expect(model.calls[0].tools.map(({ name }) => name)).toEqual(["a_facts", "b_facts"]);
  expect(turn.usage.calls).toBe(1);
});

test("is handed all the evidence that the team's specialists are, each item once", async () => {
  const team = await findTeam("claims");
  const evidenceOf = async (asked) => {
    const { turn } = await ask(asked, null, { request: team.examples[1] });
    return turn.opinions.flatMap(({ evidence }) => evidence.map(({ source, text }) => source + text));
  };
  expect((await evidenceOf(singleAgent(team))).sort()).toEqual([...new Set(await evidenceOf(team))].sort());
});
