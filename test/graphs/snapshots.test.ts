import { describe, expect, test } from "vitest";
import { buildGraph } from "../../graphs/build-graph.ts";
import { describeGraph, drawMermaid } from "../../graphs/describe-graph.ts";
import { readScenarios } from "../../scenarios/read-scenarios.ts";
import { findTeam } from "../../team-files/find-team.ts";
import { chat, pathOf } from "../support/graph-path.ts";
import { ask, reviewModel, smallTeam } from "../support/small-team.ts";

describe("drawings", () => {
  for (const name of ["travel", "claims", "emoji"]) {
    test.each([false, true])(`${name}, review %s`, async (review) => {
      expect(await drawMermaid(await findTeam(name), review)).toMatchSnapshot();
    });
  }

  test("xray opens each consult node", async () => {
    expect(await drawMermaid(await findTeam("emoji"), true, true)).toMatchSnapshot();
  });

  test("review adds an edge for every ordered pair, and for no pair that `reviews` rules out", async () => {
    const mesh = async (team, review) =>
      (await describeGraph(team, review)).edges
        .filter(({ source, target }) => source.startsWith("consult_") && target.startsWith("consult_"))
        .map(({ source, target }) => `${source.split("_")[1]}>${target.split("_")[1]}`)
        .sort();
    expect(await mesh(await smallTeam(["a", "b", "c"]), false)).toEqual([]);
    expect(await mesh(await smallTeam(["a", "b", "c"]), true)).toEqual(["a>b", "a>c", "b>a", "b>c", "c>a", "c>b"]);
    const narrowed = await smallTeam(["a", { name: "b", reviews: [] }, { name: "c", critic: true, reviews: ["b"] }]);
    expect(await mesh(narrowed, true)).toEqual(["b>a", "b>c"]);
  });
});

describe("each travel scenario's path, with no model", async () => {
  const scenarios = await readScenarios(["scenarios/travel"]);
  test.each(scenarios.filter(({ expect }) => expect.agents))("$name", async ({ team, request, review }) => {
    expect(
      await pathOf(buildGraph(await findTeam(team), { models: () => null, review }), chat(request)),
    ).toMatchSnapshot();
  });
});

describe("paths through review", () => {
  const aToB = (from, to) => from === "a" && to === "b";
  test.each([
    ["agreement at once", {}, { rounds: 1, outcome: "agreed", dissent: 0, calls: 7 }],
    [
      "agreement in round two",
      { objects: (from, to, round) => aToB(from, to) && round === 1 },
      { rounds: 2, outcome: "agreed", dissent: 0, calls: 11 },
    ],
    ["no agreement", { objects: () => true }, { rounds: 2, outcome: "split", dissent: 12, calls: 22 }],
    [
      "an author who holds",
      { objects: aToB, holds: () => true },
      { rounds: 2, outcome: "split", dissent: 2, calls: 13 },
    ],
    [
      "a failed reviewer",
      { fails: (agent, step) => agent === "c" && step === "critique" },
      { rounds: 1, outcome: "incomplete", dissent: 0, calls: 7 },
    ],
  ])("%s", async (_name, plan, expected) => {
    const team = await smallTeam(["a", "b", "c"], { review: true });
    const model = reviewModel(team, plan);
    expect(await pathOf(buildGraph(team, { models: () => model }), chat("What now?"))).toMatchSnapshot("path");
    const { turn } = await ask(team, reviewModel(team, plan));
    const { rounds, outcome, dissent } = turn.review;
    expect({ rounds, outcome, dissent: dissent.length, calls: turn.usage.calls }).toEqual(expected);
    expect(turn.answer).toMatchSnapshot("answer");
  });

  test("one specialist only", async () => {
    const team = await smallTeam(["a", "b", "c"], { review: true });
    const model = reviewModel(team);
    expect(
      await pathOf(buildGraph(team, { models: () => model }), { ...chat("What now?"), only: ["b"] }),
    ).toMatchSnapshot();
    const { turn } = await ask(team, reviewModel(team), { only: ["b"] });
    expect(turn).toMatchObject({ review: null, summary: null, usage: { calls: 1 } });
  });
});
