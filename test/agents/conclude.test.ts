import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { readDocument } from "../../documents/read-document.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { tool } from "../../tools/tool.ts";
import { ask, smallTeam } from "../support/small-team.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const EXAMPLE = { request: "A cat bit Ken.", quote: "animal bites", reason: "A cat is an animal.", answer: "yes" };
const QUESTION = { ask: "Is it covered?", no: "deny", examples: [EXAMPLE] };
const panel = (specialists, settings = {}) =>
  smallTeam(specialists, { stances: ["pay", "deny", "ask"], questions: [QUESTION], summary: "leads", ...settings });

/** `answerOf(agent, prompt)` answers the question. An opinion repeats the conclusion that it was told to explain. */
function playing(team, answerOf, quote = "") {
  const play =
    (agent) =>
    ({ messages, schema }) => {
      const last = messages.at(-1).content;
      if (!schema) return `${agent} says ${/conclusion is: (\w+)/.exec(last)[1]}.`;
      const keys = Object.keys(schema.properties);
      if (keys.includes("quote")) return { json: { quote, reason: "Because.", answer: answerOf(agent, last) } };
      if (keys.includes("action")) return { json: { action: "revise", reply: "I looked again." } };
      return { json: Object.fromEntries(keys.map((peer) => [peer, { verdict: "agree", reason: null }])) };
    };
  const scripts = Object.fromEntries(team.specialists.map(({ name }) => [name, play(name)]));
  return scriptedModel({ ...scripts, supervisor: () => ({ json: { answer: "no" } }) });
}
const callsOf = (model, caller) => model.calls.filter((call) => call.caller === caller);
const policy = async () => [
  await readDocument("policy.txt", Buffer.from("We do not cover flood, whatever its cause.")),
];

test("the stance comes first, after the examples, and the opinion explains it", async () => {
  const team = await panel(["a"]);
  const model = playing(team, () => "no");
  const { turn } = await ask(team, model);
  expect(turn.opinions).toMatchObject([{ stance: "deny", text: "a says deny." }]);
  const [question, writing, ...others] = callsOf(model, "a").map(({ messages }) => messages);
  expect(others).toEqual([]);
  expect(question.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user"]);
  expect(JSON.parse(question[2].content)).toEqual({
    quote: "animal bites",
    reason: "A cat is an animal.",
    answer: "yes",
  });
  expect(question[3].content).toMatch(/What now\?\n\nIs it covered\?$/);
  expect(JSON.stringify(question)).not.toContain("Public fact");
  expect(JSON.stringify(writing)).toContain("Public fact");
  expect(JSON.stringify([writing, callsOf(model, "supervisor")[0].messages])).not.toContain("Ken");
});

test("the question is shown the facts that a person gave", async () => {
  const team = await panel(["a"], { facts: z.object({ vacantDays: z.int().optional() }) });
  const model = playing(team, () => "no");
  await ask(team, model, { facts: { vacantDays: 90 } });
  expect(callsOf(model, "a")[0].messages.at(-1).content).toContain("vacantDays: 90");
});

test.each([
  ["we do not cover FLOOD whatever its cause", true],
  ["We cover flood", false],
  ["", false],
])("the passage to cite is named only if it holds the quote %j", async (quote, isNamed) => {
  const team = await panel(["a"]);
  const model = playing(team, () => "no", quote);
  await ask(team, model, { attachments: await policy() });
  expect(callsOf(model, "a")[1].messages.at(-1).content.endsWith("[e1].")).toBe(isNamed);
});

test.each([
  ["We do not cover flood", true],
  ["what now", true],
  ["none", true],
  ["We never cover water", false],
])("with the deciding words %j, settled is %s", async (quote, settled) => {
  const team = await panel(["a"]);
  const { turn } = await ask(
    team,
    playing(team, () => "no", quote),
    { attachments: await policy() },
  );
  expect(turn.recommendation).toEqual({
    stance: "deny",
    settled,
    doubts: settled ? [] : [expect.stringContaining(quote)],
  });
});

test("a tool that decides the stance gives the reason, and the model is not asked", async () => {
  const run = () => [{ source: "The claim", text: "No cause is given.", answer: "no" }];
  const grounding = [tool({ name: "cause", description: "The cause.", schema: z.object({}), run })];
  const team = await panel([{ name: "a", grounding }], { questions: [{ tool: "cause", no: "ask" }, QUESTION] });
  const model = playing(team, () => "yes");
  const { turn } = await ask(team, model);
  expect(turn.opinions[0].stance).toBe("ask");
  expect(callsOf(model, "a").map(({ messages }) => messages.at(-1).content)).toEqual([
    expect.stringContaining("Your conclusion is: ask. No cause is given."),
  ]);
});

test("different stances are argued out, with both sides in the same order for everyone", async () => {
  const team = await panel(["a", "b"], { review: true });
  const model = playing(team, (agent, prompt) => (agent === "a" || prompt.includes("a says deny") ? "no" : "yes"));
  const { turn } = await ask(team, model);
  expect(turn.review.critiques.filter(({ round }) => round === 1)).toMatchObject([
    { from: "a", to: "b", verdict: "object", text: "a says deny." },
    { from: "b", to: "a", verdict: "object", text: "b says pay." },
  ]);
  const views = model.calls.flatMap(
    ({ messages }) => /Views so far:\n(.*\n.*)/.exec(messages.at(-1).content)?.[1] ?? [],
  );
  expect(views).toEqual(Array(2).fill("- b: b says pay.\n- a: a says deny."));
  expect(turn.review.outcome).toBe("agreed");
  const doubts = ["b first said pay, and changed that in review."];
  expect(turn.recommendation).toEqual({ stance: "deny", settled: false, doubts });
});

test.each([
  [{ tool: "a_facts", no: "deny", examples: [EXAMPLE] }, /examples only with ask/],
  [{ ...QUESTION, examples: [{ ...EXAMPLE, answer: "unknown" }] }, /needs the stance for that/],
])("examples that cannot be used are refused", async (question, problem) => {
  await expect(panel(["a"], { questions: [question] })).rejects.toThrow(problem);
});

/** A specialist that makes one tool call before it writes. It answers no only if it is shown the exclusion. */
function lookingUp(call) {
  return scriptedModel(
    {
      a({ messages, schema }) {
        const answer = JSON.stringify(messages).includes("Termites are excluded") ? "no" : "yes";
        if (schema) return { json: { quote: "", reason: "Because.", answer } };
        return messages.at(-1).role === "tool" ? "Done." : { calls: [call] };
      },
      supervisor: () => ({ json: { searchTerms: "pump", answer: "no" } }),
    },
    { window: 4000 },
  );
}

test("the stance is taken again with the passages that the specialist searched for", async () => {
  const clauses = Array.from({ length: 400 }, (_, at) => `Clause ${at} is about the pump in the cellar.`);
  const folder = temporaryFolder({ "policy.txt": [...clauses, "Termites are excluded."].join("\n\n") });
  const team = await panel([{ name: "a", documents: [join(folder, "policy.txt")] }]);
  const { turn } = await ask(team, lookingUp({ name: "search_documents", args: { query: "termites" } }));
  expect(turn.opinions[0].evidence.some(({ shared }) => shared)).toBe(true);
  expect(turn.opinions[0].stance).toBe("deny");
});

test("the question is not asked again after a tool result that it would not be shown", async () => {
  const model = lookingUp({ name: "a_facts", args: { topic: "rain" } });
  const { turn } = await ask(await panel(["a"]), model);
  expect(turn.opinions[0]).toMatchObject({ stance: "pay", text: "Done." });
  expect(callsOf(model, "a").map(({ schema }) => Boolean(schema))).toEqual([true, false, false]);
});

test("a quote that the server stopped in the middle of a word is still found", async () => {
  const clause = `We do not cover ${"storms, floods, ".repeat(20)}or fire.`;
  const team = await panel(["a"]);
  const model = playing(team, () => "no", clause.slice(3, 163));
  const { turn } = await ask(team, model, { attachments: [await readDocument("policy.txt", Buffer.from(clause))] });
  expect(callsOf(model, "a")[0].schema.properties.quote.maxLength).toBe(160);
  expect(turn.recommendation.settled).toBe(true);
});

test("one dissenter does not turn specialists who follow the view that they read last", async () => {
  const team = await panel(["a", "b", "c"], { review: true });
  const lastView = (prompt) => [...prompt.matchAll(/says (pay|deny)/g)].at(-1)?.[1];
  const model = playing(team, (agent, prompt) => {
    const stance = lastView(prompt) ?? (agent === "b" ? "deny" : "pay");
    return stance === "pay" ? "yes" : "no";
  });
  const { turn } = await ask(team, model);
  expect(turn.opinions.map(({ stance }) => stance)).toEqual(["pay", "pay", "pay"]);
  expect(turn.recommendation).toMatchObject({ stance: "pay", settled: false });
});
