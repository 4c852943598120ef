import { expect, test } from "vitest";
import { readDocument } from "../../documents/read-document.ts";
import { ask, reviewModel, smallTeam } from "../support/small-team.ts";
import { answered, consultAt, deadAddress, startAgent } from "./foreign-agent.ts";

const guestAt = (url) => ({ name: "guest", url, prompt: "", grounding: [] });
const AGREE = '{"ann": {"reason": "Sound.", "verdict": "agree"}}';

/** Ann is ours. The guest answers each kind of message as `replies` says. */
async function review(replies, { plan = {}, settings = {} } = {}) {
  const kindOf = (text) =>
    /Review the opinion/.test(text)
      ? "critique"
      : /Answer in JSON/.test(text)
        ? "position"
        : /Objections to it/.test(text)
          ? "revise"
          : "draft";
  const all = { draft: "Version 0 by guest.", revise: "Version 1 by guest.", critique: AGREE, ...replies };
  const agent = await startAgent({
    answer({ text }) {
      const reply = all[kindOf(text)];
      return answered(typeof reply === "function" ? reply(text) : reply);
    },
  });
  const team = await smallTeam(["ann", guestAt(agent.url)], { review: true, ...settings });
  const { turn } = await ask(team, reviewModel(team, plan));
  return { turn, sent: (kind) => agent.calls.map(({ text }) => text).filter((text) => kindOf(text) === kind) };
}

test("it drafts from the user's own words, reviews with the cited evidence, and revises", async () => {
  const position = 'Sure:\n```json\n{"reply": "Mended.", "action": "revise", "stance": "yes"}\n```';
  const plan = { objects: (_from, to, round) => to === "guest" && round === 1 };
  const { turn, sent } = await review({ position }, { plan, settings: { stances: ["yes", "no"] } });
  expect(turn.review).toMatchObject({ outcome: "agreed", rounds: 2 });
  expect(turn.review.critiques).toContainEqual(
    expect.objectContaining({ to: "guest", verdict: "object", reply: "Mended." }),
  );
  expect(turn.opinions[1]).toMatchObject({ text: "Version 1 by guest.", stance: "yes" });
  expect(sent("draft")).toEqual(["What now?"]);
  expect(sent("critique")[0]).toMatch(/What now\?.*Version 0 by guest.*Public fact of ann.*Version 0 by ann/s);
  expect(sent("critique")[0]).not.toContain("Private note");
  expect(sent("revise")[0]).toMatch(/Version 0 by guest.*ann on guest in round 1/s);
});

test.each([
  ["a data part", { data: { ann: { reason: "Too dear.", verdict: "object" } } }],
  ["JSON without the peer's name", 'I think {"reason": "Too dear.", "verdict": "object"}'],
  ["JSON after reasoning", `<think>${AGREE}</think>{"ann": {"reason": "Too dear.", "verdict": "object"}}`],
])("a verdict is read from %s", async (_, critique) => {
  const { turn } = await review({ critique }, { settings: { rounds: 1 } });
  expect(turn.review.dissent).toMatchObject([{ from: "guest", to: "ann", text: "Too dear." }]);
});

test.each([
  ["prose", "I agree with ann. Verdict: agree."],
  ["another word", '{"ann": {"reason": "Fine.", "verdict": "approve"}}'],
  ["another peer", '{"bob": {"reason": "Fine.", "verdict": "agree"}}'],
  ["cut-off JSON", AGREE.slice(0, -12)],
  ["two verdicts", `${AGREE} or rather ${AGREE.replace("agree", "object")}`],
  ["an echo", (text) => text],
])("%s is a failed critique, never agreement", async (_, critique) => {
  const { turn, sent } = await review({ draft: `Version 0 by guest. ${critique.call ? AGREE : ""}`, critique });
  expect(turn.review.outcome).toBe("incomplete");
  expect(turn.review.critiques.filter(({ from }) => from === "guest")).toEqual([]);
  expect(turn.answer).toContain("The review of guest failed.");
  expect(sent("critique")).toHaveLength(2);
});

test("a stance that cannot be read keeps the text, and the review is incomplete", async () => {
  const { turn } = await review({ position: "Yes, I suppose." }, { settings: { stances: ["yes", "no"] } });
  expect(turn.opinions[1]).toMatchObject({
    text: "Version 0 by guest.",
    stance: null,
    error: { code: "agent_failed" },
  });
  expect(turn.review.outcome).toBe("incomplete");
});

test("one that is down costs only its own opinion", async () => {
  const url = await deadAddress();
  const team = await smallTeam(["ann", guestAt(url)]);
  const { turn } = await ask(team, reviewModel(team));
  expect(turn.error).toBeNull();
  expect(turn.opinions.map(({ status }) => status)).toEqual(["answered", "failed"]);
  expect(turn.answer).toContain(`of guest failed. The agent at ${url} failed: it cannot be reached (ECONNREFUSED).`);
});

test("it is sent its memory and the attachments, never the context, and its text is checked", async () => {
  const agent = await startAgent({ answer: () => answered("The roof cost $900 [e1], and the door $77 [e9].") });
  const { turn: first } = await consultAt(agent.url);
  const attachments = [await readDocument("bill.txt", Buffer.from("The roof cost $900."))];
  const { flags } = await consultAt(agent.url, {
    request: "And now?",
    earlier: [first],
    attachments,
    context: "tenant-7",
  });
  expect(agent.calls[1].text).toMatch(/\[e1\].*bill\.txt.*Asked: What now\?\nYou answered: The roof.*And now\?/s);
  expect(JSON.stringify(agent.calls[1].params)).not.toContain("tenant-7");
  expect(flags.map(({ kind, excerpt }) => [kind, excerpt])).toEqual([
    ["unknown_citation", "e9"],
    ["unsupported_amount", "$77"],
  ]);
});

test("evidence in a data part comes through, under new ids", async () => {
  const evidence = [{ id: "e7", source: "fares.csv", text: "The fare is $5.", data: { fare: 5 } }];
  const agent = await startAgent({ answer: () => answered(["It is $5 [e7].", { data: { evidence } }]) });
  const text = "It is $5 [e1].";
  expect(await consultAt(agent.url)).toMatchObject({
    text,
    streamed: text,
    flags: [],
    evidence: [{ ...evidence[0], id: "e1" }],
  });
});

test("in a team whose question has examples, it is still told how to answer and cite", async () => {
  const example = { request: "A cat bit Ken.", quote: "animal bites", reason: "A cat is an animal.", answer: "yes" };
  const questions = [{ ask: "Is it covered?", no: "deny", examples: [example] }];
  const agent = await startAgent({ answer: () => answered("It is covered.") });
  const team = await smallTeam([guestAt(agent.url)], { stances: ["pay", "deny"], questions });
  await ask(team, reviewModel(team), { attachments: [await readDocument("bill.txt", Buffer.from("The roof leaks."))] });
  expect(agent.calls[0].text).toContain('cite the evidence ("According to [e1], ...")');
});
