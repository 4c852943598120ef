import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { applyTurnEvent, startTurn } from "../../contracts/apply-event.ts";
import { Turn } from "../../contracts/case.ts";
import { opinionsOf } from "../../graphs/report.ts";
import { critiquesOf, latestVersion, openObjections } from "../../graphs/review-rules.ts";
import { streamTurn } from "../../graphs/run-turn.ts";
import { closeTurn, reopenTurn } from "../../graphs/stop-turn.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { tool } from "../../tools/tool.ts";
import { costlyRuns } from "../support/costly-runs.ts";
import { ask, failure, reviewModel, smallTeam } from "../support/small-team.ts";

/** Resumes a turn. After `stopAfter` events it is stopped, as a hold or a cancel stops it. Gives each state on the way. */
async function retry(team, model, before, stopAfter = Infinity) {
  const states = [applyTurnEvent(before, reopenTurn(before))];
  for await (const event of streamTurn({ team, models: () => model, turn: states[0], caseId: "one" })) {
    if (states.length > stopAfter) break;
    states.push(applyTurnEvent(states.at(-1), event));
  }
  const closing = closeTurn(states.at(-1), { code: "canceled", message: "Held." });
  return [...states, closing.reduce(applyTurnEvent, states.at(-1))];
}

test("a retry while the model is still down keeps the revisions, the dissent and the summary", async () => {
  const team = await smallTeam(["a", "b", "c"], { review: true, stances: ["yes", "no"] });
  const { turn } = await ask(team, reviewModel(team, { objects: () => true, fails: (agent) => agent === "a" }));
  expect(turn.review.dissent).toHaveLength(4);
  const down = scriptedModel({ a: failure, b: failure, c: failure, supervisor: failure });
  const after = (await retry(team, down, turn)).at(-1);
  expect(after.answer).toBe(turn.answer);
  expect(down.calls.map(({ caller }) => caller)).toEqual(["a"]);
});

test("a retry that works adds the missing opinion and its verdicts, and keeps the rest", async () => {
  const team = await smallTeam(["a", "b", "c"], { review: true });
  const objects = (from, to, round) => from === "b" && to === "c" && round === 1;
  const { turn } = await ask(team, reviewModel(team, { objects, fails: (agent) => agent === "a" }));
  const after = (await retry(team, reviewModel(team), turn)).at(-1);
  expect(after.opinions.map(({ text }) => text.slice(0, 9))).toEqual(["Version 0", "Version 0", "Version 1"]);
  expect(after.review).toMatchObject({ outcome: "agreed", rounds: 2 });
  const added = after.review.critiques.filter(({ from, to }) => from === "a" || to === "a");
  expect(added.map(({ from, to, round }) => `${from}>${to} ${round}`)).toEqual(["a>b 1", "b>a 1", "c>a 1", "a>c 2"]);
  expect(new Set(after.tasks.map(({ id }) => id)).size).toBe(after.tasks.length);
});

test("a draft whose stance failed keeps its text, and only the stance is asked for again", async () => {
  const team = await smallTeam(["a"], { stances: ["yes", "no"] });
  const { turn } = await ask(team, scriptedModel({ a: ["Mine.", failure()] }));
  const model = scriptedModel({ a: [{ json: { stance: "no" } }], supervisor: [{ json: { stance: "no" } }] });
  const after = (await retry(team, model, turn)).at(-1);
  model.assertDone();
  expect(after).toMatchObject({ opinions: [{ text: "Mine.", stance: "no" }], recommendation: { settled: true } });
});

const sometimes = (oneIn) => fc.func(fc.integer({ min: 1, max: oneIn }).map((roll) => roll === 1));
const attempt = fc.record({
  objects: sometimes(2),
  fails: fc.constantFrom(1, 3, 8).chain(sometimes),
  summaryFails: fc.boolean(),
  stopAfter: fc.oneof(fc.constant(Infinity), fc.nat(30)),
});

test("over failures, retries, holds and cancels, a result goes only when a newer one takes its place", async () => {
  const team = await smallTeam(["a", "b", "c"], { review: true, stances: ["yes", "no"] });
  await fc.assert(
    fc.asyncProperty(attempt, fc.array(attempt, { minLength: 1, maxLength: 3 }), async (first, retries) => {
      const states = [(await ask(team, reviewModel(team, first))).turn];
      for (const plan of retries)
        states.push(...(await retry(team, reviewModel(team, plan), states.at(-1), plan.stopAfter)));

      for (const [at, after] of states.slice(1).entries()) {
        const before = states[at];
        for (const { agent, text } of opinionsOf(before, null).filter(({ status }) => status === "answered")) {
          const [was, is] = [latestVersion(before, agent), latestVersion(after, agent)];
          expect(is.round > was.round || is.opinion.text === text).toBe(true);
        }
        const verdicts = critiquesOf(after);
        for (const { from, to, round } of openObjections(critiquesOf(before))) {
          const isSamePair = (other) => other.from === from && other.to === to;
          const isOpen = openObjections(verdicts).some((other) => isSamePair(other) && other.round === round);
          expect(isOpen || verdicts.some((other) => isSamePair(other) && other.round > round)).toBe(true);
        }
        if (before.summary) expect(after.summary).toBeTruthy();
        if (after.finishedAt && after.review) expect(after.review.dissent).toEqual(openObjections(verdicts));
      }
      expect(Turn.parse(states.at(-1)).review.rounds).toBeLessThanOrEqual(2);
    }),
    { seed: 3, numRuns: costlyRuns(25) },
  );
}, 180_000);

test("an identical tool call runs once in a turn, through review, a retry and a crash", async () => {
  const keys = [];
  const ticket = tool({
    name: "ticket",
    description: "Files a ticket.",
    schema: z.object({ title: z.string(), urgent: z.boolean() }),
    run: (_args, { key }) => [{ source: "desk", text: `Ticket number ${keys.push(key)}.` }],
  });
  const team = await smallTeam(
    ["a", "b"].map((name) => ({ name, tools: [ticket] })),
    { review: true },
  );
  const filing = (isDown) => {
    const usual = reviewModel(team, { objects: () => true });
    const play = (args) => async (call) => {
      if (!call.schema && call.messages.at(-1).role !== "tool") return { calls: [{ name: "ticket", args }] };
      return isDown ? failure() : usual.scripts[call.caller](call);
    };
    const [a, b] = [play({ title: "Leak", urgent: true }), play({ urgent: true, title: "Leak" })];
    return scriptedModel({ a, b, supervisor: () => "Both." });
  };

  const { turn, events } = await ask(team, filing(true), { caseId: "one" });
  const retried = (await retry(team, filing(false), turn)).at(-1);
  expect(retried.tasks.flatMap(({ toolCalls }) => toolCalls).filter(({ by }) => by === "model")).toHaveLength(6);
  const crashAt = events.findIndex(({ type, findings }) => type === "tool.returned" && findings[0].source === "desk");
  const crashed = events.slice(0, crashAt + 1).reduce(applyTurnEvent, startTurn(events[0]));
  const model = filing(false);
  for await (const _ of streamTurn({ team, models: () => model, turn: crashed, caseId: "one" }));
  expect(keys).toHaveLength(1);

  await ask(team, filing(true), { caseId: "one", earlier: [retried] });
  expect(new Set(keys).size).toBe(2);
});
