import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { applyTurnEvent, startTurn } from "../../contracts/apply-event.ts";
import { Turn } from "../../contracts/case.ts";
import { isInvention } from "../../contracts/is-invention.ts";
import { streamTurn } from "../../graphs/run-turn.ts";
import { reopenTurn } from "../../graphs/stop-turn.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { findTeam } from "../../team-files/find-team.ts";
import { costlyRuns } from "../support/costly-runs.ts";
import { ask, promptsOf, reviewModel, smallTeam } from "../support/small-team.ts";

const sometimes = (oneIn) => fc.func(fc.integer({ min: 1, max: oneIn }).map((roll) => roll === 1));
const reviews = fc.record({
  size: fc.integer({ min: 1, max: 5 }),
  critic: fc.boolean(),
  rounds: fc.integer({ min: 1, max: 5 }),
  stances: fc.constantFrom([], ["yes", "no"]),
  objects: fc.constantFrom(2, 5, 30).chain(sometimes),
  fails: fc.constantFrom(6, 1000).chain(sometimes),
  holds: sometimes(2),
  invents: fc.constantFrom(3, 1000).chain(sometimes),
  dissents: sometimes(12),
});

async function setUp({ size, critic, rounds, stances, dissents, ...plan }) {
  const names = ["a", "b", "c", "d", "e"].slice(0, size);
  const team = await smallTeam([...names, ...(critic ? [{ name: "z", critic: true }] : [])], {
    review: true,
    rounds,
    stances,
  });
  return { team, plan: { ...plan, stance: (...args) => (dissents(...args) ? "no" : "yes") } };
}

test("review ends within its bound, loses no objection, and agrees only when all is well", async () => {
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(reviews, async (drawn) => {
      const { team, plan } = await setUp(drawn);
      const failures = [];
      const raised = [];
      const model = reviewModel(team, {
        ...plan,
        fails: (...args) => plan.fails(...args) && failures.push(args) > 0,
        objects: (...args) => plan.objects(...args) && raised.push(args) > 0,
      });
      const { turn, events } = await ask(team, model);
      Turn.parse(turn);
      const count = (type) => events.filter((event) => event.type === type).length;
      expect(count("task.finished")).toBe(count("task.started"));
      expect(turn.error?.code).not.toBe("internal");
      expect(turn.review === null).toBe(team.specialists.length === 1);
      if (!turn.review) return;

      const { rounds, outcome, critiques, dissent } = turn.review;
      outcomes.add(outcome);
      expect(rounds).toBeLessThanOrEqual(drawn.rounds);
      expect(count("round.finished")).toBe(rounds);
      expect(model.calls.length).toBeLessThanOrEqual(team.specialists.length * (2 + 3 * drawn.rounds) + 2);
      expect(critiques.filter(({ verdict, byCode }) => verdict === "object" && !byCode)).toHaveLength(raised.length);
      for (const [from, to, round] of raised) {
        const samePair = (critique) => critique.from === from && critique.to === to;
        const settled = critiques.some(
          (critique) => samePair(critique) && critique.verdict === "agree" && critique.round > round,
        );
        expect(dissent.some((critique) => samePair(critique) && critique.round === round)).toBe(!settled);
        if (!settled) expect(turn.answer).toContain(`${from} on ${to} in round ${round}.`);
      }
      const invented = turn.opinions.filter(({ flags }) => flags.some(isInvention)).map(({ agent }) => agent);
      expect([...new Set(dissent.filter(({ byCode }) => byCode).map(({ to }) => to))].sort()).toEqual(invented);
      if (invented.length) expect(outcome).not.toBe("agreed");
      const oneStance = new Set(turn.opinions.map(({ stance }) => stance)).size === 1;
      expect(outcome).toBe(failures.length ? "incomplete" : dissent.length === 0 && oneStance ? "agreed" : "split");
    }),
    { seed: 7, numRuns: costlyRuns(80) },
  );
  expect(outcomes.size).toBe(3);
}, 180_000);

async function carryOn(team, model, turn) {
  const events = [];
  for await (const event of streamTurn({ team, models: () => model, turn })) events.push(event);
  return { turn: events.reduce(applyTurnEvent, turn), events };
}

test("a turn that is cut off anywhere ends the same, and repeats no finished work", async () => {
  await fc.assert(
    fc.asyncProperty(reviews, fc.nat(), async (drawn, position) => {
      const { team, plan } = await setUp({ ...drawn, rounds: Math.min(drawn.rounds, 2) });
      const whole = await ask(team, reviewModel(team, plan));
      const before = whole.events.slice(0, 1 + (position % (whole.events.length - 1)));
      const { turn, events } = await carryOn(
        team,
        reviewModel(team, plan),
        before.reduce(applyTurnEvent, startTurn(before[0])),
      );
      expect(turn.answer).toBe(whole.turn.answer);
      expect(turn.usage).toEqual(whole.turn.usage);
      const marks = (list) =>
        list
          .filter(({ type }) => /started|finished|decided/.test(type))
          .map(({ type, taskId, round }) => `${type} ${taskId} ${round}`)
          .sort();
      expect(marks([...before, ...events])).toEqual(marks(whole.events));
    }),
    { seed: 11, numRuns: costlyRuns(30) },
  );
}, 180_000);

test("reopening a turn redoes the failed task and what came after it, and nothing else", async () => {
  const team = await smallTeam(["a", "b", "c"], { review: true });
  const first = await ask(team, reviewModel(team, { fails: (agent, step) => agent === "c" && step === "critique" }));
  const model = reviewModel(team);
  const { turn } = await carryOn(team, model, applyTurnEvent(first.turn, reopenTurn(first.turn)));
  expect(model.calls.map(({ caller }) => caller)).toEqual(["c", "supervisor"]);
  expect(turn.review).toMatchObject({ outcome: "agreed", rounds: 1 });
  expect(turn.attention).toEqual([]);
});

test("a reviewer reads what a peer cited, under ids of its own, and nothing that the peer did not cite", async () => {
  const team = await smallTeam(["a", "b"], { review: true });
  const model = scriptedModel({
    a: [
      "A costs $9,999 [e1].",
      { json: { b: { verdict: "agree", reason: "Fine." } } },
      "A is free [e1].",
      { json: { action: "revise", reply: "Mended." } },
    ],
    b: [
      "B holds [e1].",
      { json: { a: { verdict: "object", reason: "See [e2]." } } },
      { json: { a: { verdict: "agree", reason: "Good." } } },
    ],
    supervisor: ["Both hold."],
  });
  const { turn } = await ask(team, model);
  model.assertDone();
  const [draft, critique, again] = promptsOf(model, "b");
  expect(draft).not.toContain("fact of a");
  expect(critique).toContain("[e3] (a_facts: a.md)\nPublic fact of a.");
  expect(critique).toContain("A costs $9,999 [e3].");
  expect(critique).toMatch(/Checks on it found:\n- .*9,999/);
  expect(critique).not.toContain("Private note of a");
  expect(again).toContain("a replied: Mended.");
  // b's objection cited its private note, which a now has under a new id: e3 went to b's fact when a reviewed it.
  expect(promptsOf(model, "a")[2]).toContain("- b: See [e4].");
  expect(turn.review.outcome).toBe("agreed");
});

test("an objection that repeats an invented sum does not make it supported", async () => {
  const team = await smallTeam(["a", { name: "z", critic: true }], { review: true, rounds: 1 });
  const model = scriptedModel({
    a: ["It is $9,999.", "It is still $9,999.", { json: { action: "hold", reply: "I am sure." } }],
    z: [{ json: { a: { verdict: "object", reason: "Nothing says $9,999." } } }],
  });
  const { turn } = await ask(team, model);
  expect(turn.opinions).toMatchObject([{ unreviewed: true, flags: [{ kind: "unsupported_amount" }] }]);
  expect(turn.review.dissent).toMatchObject([
    { from: "z", reply: "I am sure." },
    { from: "checks", byCode: true },
  ]);
});

test("a failed revision keeps the version before", async () => {
  const team = await smallTeam(["a", "b"], { review: true });
  const { turn } = await ask(
    team,
    reviewModel(team, { objects: (from) => from === "a", fails: (_agent, step) => step === "revise" }),
  );
  expect(turn.opinions[1]).toMatchObject({ status: "answered", text: "Version 0 by b. [e1]" });
  expect(turn.review).toMatchObject({ outcome: "incomplete", rounds: 1, dissent: [{ from: "a", to: "b" }] });
  expect(turn.answer).toContain("The revision of b failed, so its previous version is kept. The server broke.");
});

test("opinions that do not fit one review prompt are reviewed whole, in several calls", async () => {
  const names = ["a", "b", "c", "d", "e"];
  const team = await smallTeam(names, { review: true });
  const long = (name) => `${`${name} 의견입니다. `.repeat(60)}End of ${name}.`;
  const agree = ({ properties }) =>
    Object.fromEntries(Object.keys(properties).map((to) => [to, { verdict: "agree", reason: "Fine." }]));
  const play = (name) => [name, ({ schema }) => (schema ? { json: agree(schema) } : long(name))];
  const model = scriptedModel({ supervisor: ["Short."], ...Object.fromEntries(names.map(play)) }, { window: 2500 });
  const { turn } = await ask(team, model);
  expect(turn.review).toMatchObject({ outcome: "agreed", critiques: { length: 20 } });
  expect(promptsOf(model, "a").length).toBeGreaterThan(2);
  for (const peer of names.slice(1)) expect(promptsOf(model, "a").join()).toContain(long(peer));
  expect(turn.summary).toBe("Short.");
  expect(turn.attention.map(({ kind }) => kind)).toEqual(["agreement_without_evidence"]);
});

test("the emoji critic sends the sentence back three times at most", async () => {
  const team = await findTeam("emoji");
  const { turn } = await ask(team, reviewModel(team, { objects: () => true }));
  expect(turn.tasks.map(({ agent, kind }) => `${agent} ${kind}`)).toEqual([
    "writer draft",
    ...Array(3).fill(["critic critique", "writer revise"]).flat(),
  ]);
  expect(turn.opinions).toMatchObject([{ agent: "writer", text: "Version 3 by writer.", unreviewed: true }]);
});

test("with no model there is no review, even for a team that asks for one", async () => {
  const { turn } = await ask(await smallTeam(["a", "b"], { review: true, stances: ["yes", "no"] }), null);
  expect(turn).toMatchObject({ review: null, summary: null, opinions: [{ stance: null }, { stance: null }] });
  expect(turn.answer).toContain("OPENAI_BASE_URL");
});

test("the largest team reviews in one call each, with no warning from Node", async () => {
  const warnings = vi.spyOn(process, "emitWarning");
  const team = await smallTeam(
    Array.from({ length: 32 }, (_, index) => `s${index}`),
    { review: true },
  );
  const { turn } = await ask(team, reviewModel(team));
  expect(turn.tasks.flatMap(({ error }) => error ?? [])).toEqual([]);
  expect(turn.review).toMatchObject({ outcome: "agreed", critiques: { length: 32 * 31 } });
  expect(turn.usage.calls).toBe(32 + 32 + 1);
  expect(warnings).not.toHaveBeenCalled();
});

test("a split that comes only from an opinion with no reviewer says so", async () => {
  const team = await smallTeam(
    [
      { name: "a", reviews: ["b"] },
      { name: "b", reviews: ["a"] },
      { name: "c", reviews: ["a"] },
    ],
    { review: true },
  );
  const { turn } = await ask(team, reviewModel(team));
  expect(turn.review).toMatchObject({ outcome: "split", dissent: [] });
  expect(turn.attention).toEqual([
    { kind: "unreviewed", params: { agent: "c" }, text: "Nobody has reviewed the last version by c." },
  ]);
});

test("a flag of invention is an objection, which the author must answer although every reviewer agrees", async () => {
  const team = await smallTeam(["a", "b"], { review: true });
  const { turn } = await ask(team, reviewModel(team, { invents: (agent, version) => agent === "a" && version === 0 }));
  expect(turn.opinions[0]).toMatchObject({ text: "Version 1 by a. [e1]", flags: [] });
  expect(turn.review).toMatchObject({ outcome: "agreed", rounds: 2 });
  expect(turn.review.critiques).toContainEqual(expect.objectContaining({ from: "checks", reply: "Reply 1 by a." }));
});

test("a revision that adds an invention does not replace the version before it", async () => {
  const team = await smallTeam(["a", "b"], { review: true, rounds: 1 });
  const plan = { objects: (_from, to) => to === "a", invents: (_agent, version) => version === 1 };
  const { turn } = await ask(team, reviewModel(team, plan));
  expect(turn.opinions[0]).toMatchObject({ text: "Version 0 by a. [e1]", flags: [] });
  expect(turn.attention).toContainEqual(expect.objectContaining({ kind: "rejected_revision", params: { agent: "a" } }));
});

test("an objection, a reply and a summary are checked, and repeating an invention clears nothing", async () => {
  const team = await smallTeam(["a", "b"], { review: true, rounds: 1 });
  const text = 'The policy says "all spills are paid in full" [e1], so we owe $9,999.';
  const agree = { json: { b: { verdict: "agree", reason: "Fine." } } };
  const model = scriptedModel({
    a: [text, agree, text, { json: { action: "hold", reply: "The cap is $4,444." } }],
    b: [
      "B holds.",
      { json: { a: { verdict: "object", reason: 'Not "all spills are paid in full": the cap is $1,234.' } } },
    ],
    supervisor: ["We owe $9,999."],
  });
  const { turn } = await ask(team, model);
  expect(turn.opinions[0].flags.map(({ kind }) => kind)).toEqual(["quote_not_found", "unsupported_amount"]);
  expect(turn.review.dissent[0]).toMatchObject({ flags: [{ excerpt: "$1,234" }], replyFlags: [{ excerpt: "$4,444" }] });
  expect(turn.summarizing.flags).toMatchObject([{ excerpt: "$9,999" }]);

  const again = await ask(
    team,
    scriptedModel({ a: [text.replace("e1", `e${turn.tasks.at(-1).output.nextEvidence}`)] }),
    {
      earlier: [turn],
      only: ["a"],
    },
  );
  expect(again.turn.opinions[0].flags.map(({ kind }) => kind)).toContain("quote_not_found");
  expect(again.turn.attention.map(({ kind }) => kind)).toContain("no_review");
});

test("an agreed review never stands under a summary that invents a sum", async () => {
  const team = await smallTeam(["a", "b"], { review: true });
  const { turn } = await ask(team, scriptedModel({ ...reviewModel(team).scripts, supervisor: ["We owe $500."] }));
  expect(turn.summary).toBe("- **a**: Version 0 by a.\n- **b**: Version 0 by b.");
  expect(turn.attention).toMatchObject([{ kind: "withdrawn_summary" }]);
});
