import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { readDocument } from "../../documents/read-document.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { tool } from "../../tools/tool.ts";
import { ask, promptsOf, reviewModel, smallTeam } from "../support/small-team.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

test("with no evidence and no peers, nothing competes with the specialist's own prompt", async () => {
  const model = scriptedModel({ a: ["Done."] });
  await ask(await smallTeam([{ name: "a", grounding: [] }]), model);
  expect(model.calls[0].messages[1].content).toBe("Request:\nWhat now?");
});

test("a revision goes on from the draft's conversation, and the same text again is a hold", async () => {
  const model = scriptedModel({
    a: ["Mine [e1].", "Mine [e1].", { json: { reply: "Changed.", action: "revise" } }],
    b: [{ json: { a: { reason: "Too short.", verdict: "object" } } }],
  });
  const { turn } = await ask(await smallTeam(["a", { name: "b", critic: true }], { review: true, rounds: 1 }), model);
  const [draft, revision] = model.calls.filter(({ caller }) => caller === "a");
  expect(revision.messages).toEqual([
    ...draft.messages,
    { role: "assistant", content: "Mine [e1]." },
    { role: "user", content: expect.stringContaining("- b: Too short.") },
  ]);
  expect(turn.tasks.at(-1).output.reply.action).toBe("hold");
});

test("prompts share their start, the role comes after it, and later calls continue the conversation", async () => {
  const folder = temporaryFolder({ "policy.md": "# Policy\n\nIce is covered." });
  const documents = [join(folder, "policy.md")];
  const team = await smallTeam(
    ["a", "b"].map((name) => ({ name, documents, grounding: [] })),
    { review: true, stances: ["yes", "no"], summary: "leads" },
  );
  const model = reviewModel(team);
  await ask(team, model, { attachments: [await readDocument("claim.txt", Buffer.from("Ice broke the gutter."))] });

  const start = promptsOf(model, "a")[0].split("You are a.")[0];
  expect(start).toMatch(/Ice is covered.*Ice broke the gutter.*What now\?/s);
  for (const caller of ["a", "b", "supervisor"])
    for (const prompt of promptsOf(model, caller)) expect(prompt.startsWith(start)).toBe(true);
  const [draft, ...later] = model.calls.filter(({ caller }) => caller === "a");
  expect(later).toHaveLength(2);
  for (const { messages } of later) expect(messages.slice(0, 2)).toEqual(draft.messages);
});

test("an echo of the instructions goes, from the stream too, and a tool's caveat comes first", async () => {
  const run = () => [{ source: "guide", text: "The temple opens early.", caveat: "I know no restaurants." }];
  const grounding = [tool({ name: "guide", description: "Knows sights.", schema: z.object({}), run })];
  const model = scriptedModel({ a: ["See the temple [e1]. Add no fact or sum of your own."] });
  const { turn, events } = await ask(await smallTeam([{ name: "a", grounding }]), model);
  const streamed = events.slice(events.findLastIndex(({ type }) => type === "text.reset"));
  expect(turn.opinions[0].text).toBe("I know no restaurants.\n\nSee the temple [e1].");
  expect(streamed.find(({ type }) => type === "text.delta").text).toBe(turn.opinions[0].text);
});

test("findings that are final are the answer, and the model writes nothing", async () => {
  const run = () => [{ source: "guide", text: "Kamakura is unknown.", final: true }];
  const grounding = [tool({ name: "guide", description: "Knows sights.", schema: z.object({}), run })];
  const { turn } = await ask(await smallTeam([{ name: "a", grounding }]), scriptedModel({}));
  expect(turn.opinions[0]).toMatchObject({
    status: "answered",
    flags: [],
    text: "**guide** [e1]\n\nKamakura is unknown.",
  });
});

test.each([
  ["Go to Ueno first.", "Go to Ueno first.\n\nSee two sights today. Start in Ueno. [e1]"],
  ["See two", "See two sights today. Start in Ueno. [e1]"],
  ["Yes. See two sights today.", "Yes. See two sights today.\n\nStart in Ueno. [e1]"],
])("a verbatim finding follows the model's words %j, and its tool is not offered again", async (words, text) => {
  const run = () => [{ source: "guide", text: "See two sights today. Start in Ueno.", verbatim: true }];
  const schema = z.object({ place: z.string().optional() });
  const grounding = [tool({ name: "guide", description: "Knows sights.", schema, run })];
  const model = scriptedModel({ a: [words] });
  const { turn, events } = await ask(await smallTeam([{ name: "a", grounding }]), model);
  expect(turn.opinions[0]).toMatchObject({ text, flags: [] });
  expect(events.flatMap((event) => (event.type === "text.delta" ? event.text : [])).join("")).toBe(text);
  expect(model.calls[0].tools).toEqual([]);
});

const NORTH = "| Pier | Leaves |\n| --- | --- |\n| North | 07:15 |";
const SOUTH = "| Pier | Leaves |\n| --- | --- |\n| South | 09:40 |";

test.each([
  ["two tables with one header", [NORTH, SOUTH], "Go early.", `Go early.\n\n${NORTH}\n\n[e1]\n\n${SOUTH}\n\n[e2]`],
  ["a code block", ["```\nN 07:15\n```"], "Go early.", "Go early.\n\n```\nN 07:15\n```\n\n[e1]"],
  ["a row that the model mentions", ["Pier A\nPier B"], "Pier A is near.", "Pier A is near.\n\nPier A\nPier B [e1]"],
  ["a numbered list", ["1. Pay.\n2. Board."], "See step 1.", "See step 1.\n\n1. Pay.\n2. Board. [e1]"],
])("verbatim findings stay whole, and are no sentence to start with: %s", async (_name, texts, words, text) => {
  const run = () => texts.map((text) => ({ source: "office", text, verbatim: true }));
  const schema = z.object({ pier: z.string().optional() });
  const grounding = [tool({ name: "times", description: "Knows times.", schema, run })];
  const model = scriptedModel({ a: [words] });
  const { turn } = await ask(await smallTeam([{ name: "a", grounding }]), model);
  expect(turn.opinions[0].text).toBe(text);
  expect(model.calls[0].messages.at(-1).content).not.toMatch(/Start with|use a tool/);
});

test("a team with facts is reminded only of tools that code has not run", async () => {
  const schema = z.object({ place: z.string().optional() });
  const guide = tool({
    name: "guide",
    description: "Knows sights.",
    schema,
    run: () => [{ source: "guide", text: "Open." }],
  });
  const lastWords = async (specialist) => {
    const model = scriptedModel({ supervisor: [{ json: {} }], a: ["Open [e1]."] });
    await ask(
      await smallTeam([{ name: "a", ...specialist }], { facts: z.object({ day: z.string().optional() }) }),
      model,
    );
    return model.calls.at(-1).messages.at(-1).content;
  };
  expect(await lastWords({ grounding: [guide] })).not.toContain("use a tool");
  expect(await lastWords({ grounding: [guide], tools: [{ ...guide, name: "map" }] })).toContain("use a tool");
});
