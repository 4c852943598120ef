import { expect, test } from "vitest";
import { z } from "zod";
import { readDocument } from "../../documents/read-document.ts";
import { scriptedModel } from "../../model/scripted-model.ts";
import { tool } from "../../tools/tool.ts";
import { ask, failure, promptsOf, reviewModel, smallTeam } from "../support/small-team.ts";

const panel = (settings = {}, specialists = ["a", "b", "c"]) =>
  smallTeam(specialists, { review: true, stances: ["pay", "deny", "need_information"], summary: "leads", ...settings });

test("it is settled when the specialists agree and a check that saw no opinion does too", async () => {
  const team = await panel();
  const model = reviewModel(team);
  const { turn } = await ask(team, model);
  expect(turn.recommendation).toEqual({ stance: "pay", settled: true, doubts: [] });
  expect(turn.answer).toMatch(/^\*\*Recommendation: pay\*\*, settled/);
  const [check, ...others] = promptsOf(model, "supervisor");
  expect(others).toEqual([]);
  expect(check).toContain("Public fact of c.");
  expect(check).not.toContain("Version");
});

test.each([
  [
    "the check differs",
    { stance: (agent) => (agent === "supervisor" ? "deny" : "pay") },
    "pay",
    /independent check.*deny/,
  ],
  ["one specialist differs", { stance: (agent) => (agent === "a" ? "pay" : "deny") }, "deny", /a says pay/],
  ["an objection is open", { objects: (from) => from === "a" }, "pay", /a still objects/],
  ["an invention is open", { invents: (agent) => agent === "b" }, "pay", /b: \$7,999/],
  ["a specialist failed", { fails: (agent) => agent === "c" }, "pay", /opinion of c failed/],
  ["a fact is missing", { stance: () => "need_information" }, "need_information", /Ask: When\?/],
])("it is not settled when %s, and says so", async (_name, plan, stance, doubt) => {
  const team = await panel();
  const { turn } = await ask(team, reviewModel(team, plan));
  expect(turn.recommendation).toMatchObject({ stance, settled: false });
  expect(turn.recommendation.doubts.join("\n")).toMatch(doubt);
  expect(turn.answer.split("**Stances")[0]).toMatch(doubt);
});

test("a page that was not read keeps it unsettled, in later turns too", async () => {
  const team = await panel();
  const attachments = [{ ...(await readDocument("scan.txt", Buffer.from("A leak."))), pages: 2, unreadPages: [2] }];
  const first = await ask(team, reviewModel(team), { attachments });
  const second = await ask(team, reviewModel(team), { attachments, earlier: [first.turn] });
  for (const { turn } of [first, second])
    expect(turn.recommendation).toMatchObject({ settled: false, doubts: [expect.stringContaining("scan.txt")] });
});

test("a failed check costs no opinion, and settles nothing", async () => {
  const team = await panel();
  const { turn } = await ask(team, scriptedModel({ ...reviewModel(team).scripts, supervisor: failure }));
  expect(turn).toMatchObject({ error: null, review: { outcome: "agreed" }, recommendation: { settled: false } });
});

test("there is none without stances, and no stance without a model", async () => {
  const plain = await smallTeam(["a"]);
  expect((await ask(plain, reviewModel(plain))).turn.recommendation).toBeNull();
  expect((await ask(await panel(), null)).turn.recommendation).toMatchObject({ stance: null, settled: false });
});

test.each([
  [["unknown"], "no", "need_information"],
  [["no"], "yes", "deny"],
  [["yes"], "yes", "pay_in_part"],
  [["yes"], "no", "pay"],
])("questions answered %j by the model and %s by a tool lead to %s", async (answers, answer, stance) => {
  const run = () => [{ source: "sums", text: "Worked out.", answer }];
  const grounding = [tool({ name: "limit", description: "Limits.", schema: z.object({}), run })];
  const questions = [
    { ask: "Is it covered?", no: "deny", unknown: "need_information" },
    { tool: "limit", yes: "pay_in_part" },
  ];
  const stances = ["pay", "pay_in_part", "deny", "need_information"];
  const team = await panel({ stances, questions, review: false }, [{ name: "a", grounding }]);
  const replies = answers.map((answer) => ({ json: { answer } }));
  const model = scriptedModel({ a: ["Mine.", ...replies], supervisor: [...replies, { json: { question: "When?" } }] });
  const { turn } = await ask(team, model);
  expect([turn.opinions[0].stance, turn.blindCheck.stance]).toEqual([stance, stance]);
});

test("a question that names no stance of the team is refused", async () => {
  await expect(panel({ questions: [{ ask: "Is it?", no: "refuse" }] })).rejects.toThrow(/unknown stance "refuse"/);
});

test("a specialist's output is validated, and code fills in its stance", async () => {
  const output = z.object({ stance: z.string(), risk: z.int().max(5) });
  const team = await panel({ review: false }, [{ name: "a", output }]);
  const play = (risk) =>
    ask(team, scriptedModel({ a: ["Mine.", { json: { stance: "deny" } }, { json: { risk } }], supervisor: failure }));
  const { turn } = await play(3);
  expect(turn.opinions[0].output).toEqual({ stance: "deny", risk: 3 });
  expect(turn.answer).toContain("- **risk:** 3");
  expect((await play(9)).turn.opinions[0]).toMatchObject({ text: "Mine.", error: { code: "model_invalid_reply" } });
});

test("a specialist that cites nothing has its documents listed once each", async () => {
  const run = () =>
    ["1. Fire", "2. Theft"].map((heading) => ({ source: `policy.md, Policy › ${heading}`, text: heading }));
  const grounding = [tool({ name: "policy", description: "The policy.", schema: z.object({}), run })];
  const { turn } = await ask(await smallTeam([{ name: "a", grounding }]), scriptedModel({ a: ["It is covered."] }));
  expect(turn.answer).toMatch(/It was given: policy\.md, Policy$/);
});

test("leads are each specialist's opening sentence, and take no call", async () => {
  const model = scriptedModel({
    a: ["## Plan\n\nTake line 2.5 km north [e1]. Then walk."],
    b: ["**費用:**\n- 合計は安いです。次に電車です。"],
  });
  const { turn } = await ask(await smallTeam(["a", "b"]), model, { summary: "leads" });
  model.assertDone();
  expect(turn.summary).toBe("- **a**: Take line 2.5 km north.\n- **b**: **費用:** 合計は安いです。");
});

test("specialists with models of their own are not told that no model is set", async () => {
  const own = (name) => ({ name, model: scriptedModel({ [name]: ["Mine."] }) });
  const whole = await ask(await smallTeam([own("a"), own("b")]), null);
  expect(whole.turn).toMatchObject({ attention: [], opinions: [{ text: "Mine." }, { text: "Mine." }] });
  const mixed = await ask(await smallTeam([own("a"), "b"]), null);
  expect(mixed.turn.attention).toMatchObject([{ kind: "no_model", params: { agent: "b" } }]);
});
