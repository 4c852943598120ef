import assert from "node:assert/strict";
import { test } from "node:test";
import { z } from "zod";
import { countTokens, decide, RULES } from "../lib/rules.mjs";

const NAMES = ["sightseeing", "packing", "transport", "budget"];
const ANSWERS = `[[packing-abc123 ${"day ".repeat(245)}a]]\n[[budget-abc123 ${"day ".repeat(245)}ab]]`;
const tool = (name) => ({ type: "function", function: { name, parameters: { type: "object", properties: {} } } });
const ask = (system, user, extra, rules) =>
  decide(
    {
      messages: [
        { role: "system", content: system },
        { role: "user", content: user },
      ],
      ...extra,
    },
    { ...RULES, ...rules },
  );
const choose = (schema, user, rules) => {
  const format = { type: "json_schema", json_schema: { schema: z.toJSONSchema(schema, { reused: "ref" }) } };
  return schema.parse(JSON.parse(ask(NAMES.join(), user, { response_format: format }, rules).text));
};

test("grounding is called only when the conversation lacks its result", () => {
  const tools = [tool("lookup_packing_grounding"), tool("check_budget")];
  assert.equal(ask("Cite as [e1].", "What is the budget?", { tools }).kind, "ground");
  assert.equal(ask("", "[e1] rain\nWhat is the budget?", { tools }).kind, "answer");
  assert.equal(ask("", "GROUNDING: rain\nWhat is the budget?", { tools }).kind, "answer");
});

test("a word limit sets the length of a merge, and never of an answer", () => {
  const expected = {
    "at most 60 words": 80,
    "150 words or fewer": 200,
    "Under 90 words": 120,
    "at most 10 words": 80,
    "be brief": 400,
  };
  for (const [limit, tokens] of Object.entries(expected))
    assert.equal(countTokens(ask(limit, ANSWERS).text), tokens, limit);
  assert.equal(countTokens(ask("You are the packing specialist. At most 20 words.", "Hello").text), 250);
});

test("a revision is an answer, and a summary that sees evidence is a merge", () => {
  const evidence = "[e1] lookup_packing_grounding: rain\n";
  assert.deepEqual(ask("At most 60 words.", evidence + ANSWERS).topics, ["packing"]);
  assert.equal(ask("", `${evidence}[e2] lookup_budget_grounding: yen\n${ANSWERS}`).kind, "merge");
});

test("a specialist keeps its topic when its prompt mentions others", () => {
  const system = "Leave sightseeing and transport to others.";
  assert.deepEqual(ask(system, "[e1] a", { tools: [tool("lookup_budget_grounding")] }).topics, ["budget"]);
  assert.deepEqual(ask(system, "[e1] lookup_budget_grounding: transport fares").topics, ["budget"]);
  assert.deepEqual(ask(`${system} You are the budget specialist.`, "Hello").topics, ["budget"]);
  assert.deepEqual(ask(system, "Hello", { model: "sim-budget" }).topics, ["budget"]);
});

test("a route follows the request alone", () => {
  const route = z.object({ agents: z.array(z.enum(NAMES)) });
  const menu = NAMES.map((name) => `- ${name}: what it costs`).join("\n");
  assert.deepEqual(choose(route, `Pick from ${NAMES}.\nRequest: (0123abcd) What to bring?\n${menu}`).agents, [
    "packing",
  ]);
  assert.deepEqual(choose(route, `${menu}\nWhat to bring?`).agents, ["packing"]);
  assert.deepEqual(choose(route, "Hello").agents, []);
});

test("each fact that the request states is quoted once, in the list that has a field for it", () => {
  const list = (...fields) => z.array(z.union(fields.map((field) => z.object({ quote: z.string(), ...field }))));
  const form = z.object({
    places: z.object({ Asakusa: z.enum(["from", "to"]) }),
    people: list({ adults: z.int() }, { children: z.int() }),
    money: list({ budget: z.number() }),
  });
  assert.deepEqual(choose(form, "Take two adults and a child to Asakusa."), {
    places: { Asakusa: "to" },
    people: [
      { quote: "two adults", adults: 2 },
      { quote: "a child", children: 1 },
    ],
    money: [],
  });
});

test("a review has one verdict for each name offered", () => {
  for (const peers of [NAMES.slice(1), ["legal", "customer"], ["legal"]]) {
    for (const verdict of ["agree", "object"]) {
      const critique = z.object({ verdict: z.enum(["object", "agree"]), reason: z.string().nullable() });
      const { list } = choose(z.object({ list: z.array(critique.extend({ to: z.enum(peers) })) }), ANSWERS, {
        verdict,
      });
      assert.deepEqual(
        list.map((entry) => [entry.to, entry.verdict]),
        peers.map((peer) => [peer, verdict]),
      );
      assert.equal(list[0].reason === null, verdict === "agree");
      for (const schema of [
        z.record(z.enum(peers), critique),
        z.object(Object.fromEntries(peers.map((peer) => [peer, critique.optional()]))),
      ]) {
        const entries = Object.entries(choose(schema, ANSWERS, { verdict }));
        assert.deepEqual(
          entries.map(([peer, entry]) => [peer, entry.verdict]),
          peers.map((peer) => [peer, verdict]),
        );
      }
    }
  }
});

test("unknown and null fields are ignored", () => {
  assert.equal(
    ask("", "Hello", { tools: null, response_format: null, cache_prompt: true, chat_template_kwargs: {} }).kind,
    "answer",
  );
});
