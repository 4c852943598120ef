import { tool as langChainTool } from "@langchain/core/tools";
import { expect, test } from "vitest";
import { z } from "zod";
import { readDocument } from "../../documents/read-document.ts";
import { countMessageTokens } from "../../model/count-tokens.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { tool } from "../../tools/tool.ts";
import { ask, promptsOf, smallTeam } from "../support/small-team.ts";

const calls = (name, args) => ({ calls: [{ name, args }] });
const toolThat = (run, schema = z.object({})) => tool({ name: "own", description: "The test's tool.", schema, run });
const shown = (events) =>
  events.reduce(
    (text, event) => (event.type === "text.reset" ? "" : event.type === "text.delta" ? text + event.text : text),
    "",
  );

test("grounding runs first, and the model may look up more; what it said before the call is withdrawn", async () => {
  const model = scriptedModel({
    a: [{ text: "Let me look.", ...calls("a_facts", { topic: "ice" }) }, "Ice is cold [e3]."],
  });
  const { turn, events } = await ask(await smallTeam(["a"]), model);
  expect(promptsOf(model, "a")[0]).toContain("[e1] (a_facts: a.md)\nPublic fact of a.");
  expect(model.calls[1].messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool"]);
  expect(model.calls[1].messages[3].content).toMatch(
    /^\[e3\] \(a_facts: a.md, ice\)\nMore on ice.\n\nWhen you have what you need, answer the request/,
  );
  expect(turn.tasks[0].toolCalls).toMatchObject([
    { by: "code", args: {}, evidence: ["e1", "e2"] },
    { by: "model", args: { topic: "ice" }, evidence: ["e3"] },
  ]);
  expect(shown(events)).toBe("Ice is cold [e3].");
  expect(turn.attention).toEqual([]);
});

test("after four steps, or a step that only repeats, the model is offered no tools", async () => {
  const offered = async (steps) => {
    const model = scriptedModel({ a: [...steps.map((topic) => calls("a_facts", { topic })), "Done."] });
    await ask(await smallTeam(["a"]), model);
    return model.calls.map(({ tools }) => tools.length);
  };
  expect(await offered(["1", "2", "3", "4"])).toEqual([1, 1, 1, 1, 0]);
  expect(await offered(["1", "1"])).toEqual([1, 1, 0]);
});

test("the model is told of an unknown tool and of bad arguments, and null stands for an absent argument", async () => {
  const model = scriptedModel({
    a: [calls("b_facts", {}), calls("a_facts", { topic: 7 }), calls("a_facts", { topic: null }), "Done."],
  });
  await ask(await smallTeam(["a", "b"]), model, { only: ["a"] });
  expect(
    model.calls[3].messages.filter(({ role }) => role === "tool").map(({ content }) => content.split("\n")[0]),
  ).toEqual([
    "Failed: No such tool. You have: a_facts.",
    expect.stringMatching(/^Failed: Bad arguments: topic: /),
    "Nothing new: it is in the evidence above.",
  ]);
});

test.each([
  ["throws", () => Promise.reject(new Error("Disk gone")), "Disk gone"],
  ["returns a string", () => "text", "It must return { source, text }[]"],
  ["returns what JSON cannot hold", () => [{ source: "s", text: "t", data: 1n }], "BigInt"],
])("a tool that %s is that tool's failure", async (_name, run, cause) => {
  const team = await smallTeam([{ name: "a", grounding: [toolThat(run)] }]);
  const model = scriptedModel({ a: ["I could not look it up."] });
  const { turn } = await ask(team, model);
  expect(promptsOf(model, "a")[0]).toContain(cause);
  expect(turn).toMatchObject({
    error: null,
    attention: [{ kind: "tool_failed", text: expect.stringContaining(cause) }],
  });
  expect((await ask(team, null)).turn.error).toMatchObject({ code: "tool_failed" });
});

test("a sum that the model made up for a tool is flagged, although the tool echoes it", async () => {
  const echo = toolThat(
    ({ amount }) => [{ source: "sum", text: `The loss is $${amount}.` }],
    z.object({ amount: z.number() }),
  );
  const model = scriptedModel({ a: [calls("own", { amount: 4321 }), "The loss is $4321 [e3]."] });
  const { turn } = await ask(await smallTeam([{ name: "a", tools: [echo] }]), model);
  expect(turn.opinions[0].flags.map(({ kind }) => kind)).toContain("unsupported_amount");
});

test("a LangChain tool works as it is", async () => {
  const double = langChainTool(({ number }) => `Twice that is ${number * 2}.`, {
    name: "double",
    description: "Doubles.",
    schema: z.object({ number: z.number() }),
  });
  const model = scriptedModel({ a: [calls("double", { number: 4 }), "Eight [e3]."] });
  const { turn } = await ask(await smallTeam([{ name: "a", tools: [double] }]), model);
  expect(turn.opinions[0].evidence.at(-1)).toEqual({
    id: "e3",
    tool: "double",
    source: "double",
    text: "Twice that is 8.",
  });
});

test("evidence that does not fit goes lowest first, and the turn says so", async () => {
  const many = toolThat(() =>
    Array.from({ length: 20 }, (_, index) => ({ source: `s${index}`, text: "証拠です。".repeat(20) })),
  );
  const model = scriptedModel({ a: ["Fine [e1]."] }, { window: 1500 });
  const { turn } = await ask(await smallTeam([{ name: "a", grounding: [many] }]), model);
  expect(countMessageTokens(model.calls[0].messages)).toBeLessThanOrEqual(900);
  expect(turn.opinions[0].evidence.map(({ id }) => id)).toEqual(["e1", "e2", "e3", "e4"]);
  expect(turn.attention).toMatchObject([{ kind: "dropped_evidence", text: expect.stringContaining("16") }]);
});

test("a request that does not fit is refused, never cut", async () => {
  const model = scriptedModel({}, { window: 1500 });
  const { turn } = await ask(await smallTeam(["a"]), model, { request: "word ".repeat(2000) });
  expect(turn.error).toMatchObject({
    code: "context_exceeded",
    message: expect.stringContaining("PLENUM_CONTEXT_TOKENS"),
  });
  expect(model.calls).toEqual([]);
});

test("the whole team reads an attachment, and its unread pages are named once", async () => {
  const letter = {
    ...(await readDocument("letter.txt", Buffer.from("The pipe burst on Monday."))),
    pages: 3,
    unreadPages: [2],
  };
  const model = scriptedModel({ a: ["A."], b: ["B."], supervisor: ["Both."] });
  const { turn } = await ask(await smallTeam(["a", "b"]), model, { attachments: [letter] });
  for (const name of ["a", "b"]) expect(promptsOf(model, name)[0]).toContain("The pipe burst on Monday.");
  // All of it is in the prompt, so there is nothing to search for.
  expect(model.calls[0].tools.map(({ name }) => name)).not.toContain("search_documents");
  expect(turn.attention).toMatchObject([
    { kind: "unread_pages", text: expect.stringContaining("Page 2 of letter.txt") },
  ]);
});

test.each([
  ["浅草で雨の日に子どもと行ける場所は？", "Japanese"],
  ["Tokyo Station에서 아사쿠사까지 가는 법", "Korean"],
  ["What does おはよう mean, and where could we go to hear it said in the morning?", "the language of the request"],
])("the prompt names the language of %s", async (request, language) => {
  const model = scriptedModel({ a: ["A."] });
  await ask(await smallTeam(["a"]), model, { request });
  expect(promptsOf(model, "a")[0]).toContain(`Answer the request in ${language},`);
});

test.each([
  [true, "Reply only with a tool call for the part that is missing."],
  [false, "Only if the evidence lacks something"],
])("a finding with incomplete: %s ends the prompt on %j", async (incomplete, words) => {
  const schema = z.object({ part: z.string().optional() });
  const grounding = [toolThat(() => [{ source: "s", text: "One of two.", incomplete }], schema)];
  const model = scriptedModel({ a: ["One [e1]."] });
  await ask(await smallTeam([{ name: "a", grounding }]), model);
  expect(promptsOf(model, "a")[0].split("\n").at(-1)).toContain(words);
});

test("with no model, a passage's headings stay under its specialist's", async () => {
  const grounding = [toolThat(() => [{ source: "s", text: "# Playbook\n\n## Caps\n\nOne year's fees." }])];
  const { turn } = await ask(await smallTeam([{ name: "a", grounding }]), null);
  expect(turn.answer).toContain("## a\n\n**s** [e1]\n\n### Playbook\n\n#### Caps");
});

test("a file that does not fit whole can be searched again", async () => {
  const text = Array.from({ length: 400 }, (_, day) => `On day ${day} the cellar was dry and the pump ran.`).join(
    "\n\n",
  );
  const attachments = [await readDocument("log.txt", Buffer.from(`${text}\n\nThe valve cracked at last.`))];
  const model = scriptedModel(
    {
      a: [calls("search_documents", { query: "valve" }), "It cracked."],
      supervisor: [{ json: { searchTerms: "pump" } }],
    },
    { window: 4000 },
  );
  const { turn } = await ask(await smallTeam(["a"]), model, { attachments });
  expect(turn.error).toBeNull();
  expect(promptsOf(model, "a")[1]).toContain("The valve cracked at last.");
});
