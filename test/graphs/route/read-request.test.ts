import { expect, test } from "vitest";
import { z } from "zod";
import { valuesOf } from "../../../contracts/fact-values.ts";
import { planTurn } from "../../../graphs/plan-turn.ts";
import { recallRequest } from "../../../graphs/recall.ts";
import { readRequest } from "../../../graphs/route/read-request.ts";
import { replySchema, statementsIn } from "../../../graphs/route/reading-prompt.ts";
import { scriptedModel } from "../../../model/scripted-model.ts";
import { smallTeam } from "../../support/small-team.ts";

const Facts = z.object({
  guests: z.int().min(1).default(2).describe("How many come."),
  budget: z.number().optional(),
  outdoors: z.boolean().optional(),
  code: z.string().optional(),
  items: z.array(z.object({ name: z.string(), price: z.number() })).optional(),
});

/** Reads one request. `reply` is the model's, and without it there is no model. `next` goes on from this turn. */
async function read(request, { reply, facts = Facts, given, earlier = [], attachments = [], route = "all" } = {}) {
  const team = await smallTeam([{ name: "bakery", examples: ["bread"] }, "garage"], {
    facts: facts ?? undefined,
    route,
  });
  const model = reply ? scriptedModel({ supervisor: [{ json: reply }] }) : null;
  const plan = planTurn({ team, models: () => model, request, facts: given, attachments });
  const result = await readRequest({ team, plan, earlier, attachments, model, call: { caller: "supervisor" } });
  const turn = { ...recallRequest(request), ...result.understanding, agents: result.route.agents };
  return {
    ...result.understanding,
    route: result.route,
    values: valuesOf(turn.facts),
    calls: model?.calls,
    next: (request, options) => read(request, { facts, route, earlier: [...earlier, turn], ...options }),
  };
}
const says = (...facts) => ({ reply: { facts } });
const file = (name, texts) => ({
  name,
  pages: null,
  unreadPages: [],
  passages: texts.map((text) => ({ source: name, text })),
});

test("one call gives the route and the facts, each with its words", async () => {
  const reply = { agents: ["garage"], facts: [{ quote: "Six of us", guests: 6 }] };
  const { route, facts, calls } = await read("six  of us, please", { reply, route: "auto" });
  expect(route).toEqual({ agents: ["garage"], by: "model" });
  expect(facts).toEqual({ guests: { value: 6, by: "model", quote: "six  of us" } });
  expect(calls).toHaveLength(1);
});

test("a specialist that the facts call for is asked, although the model's route left it out", async () => {
  const facts = Facts.meta({ agentsFor: (statements) => (statements.some(({ guests }) => guests) ? ["bakery"] : []) });
  const routeFor = async (quote) => {
    const reply = { agents: ["garage"], facts: [{ quote, guests: 6 }] };
    return (await read("Six of us", { reply, facts, route: "auto" })).route.agents;
  };
  expect(await routeFor("Six of us")).toEqual(["bakery", "garage"]);
  expect(await routeFor("words that are not there")).toEqual(["garage"]);
});

test("the model is told where keywords point, but only in a team that has some, and its own route stands", async () => {
  const lastWords = async (bakery) => {
    const team = await smallTeam([{ name: "bakery", examples: ["bread"], ...bakery }, "garage"], { route: "auto" });
    const model = scriptedModel({ supervisor: [{ json: { agents: ["garage"] } }] });
    const plan = planTurn({ team, models: () => model, request: "Any bread?" });
    const { route } = await readRequest({
      team,
      plan,
      earlier: [],
      attachments: [],
      model,
      call: { caller: "supervisor" },
    });
    expect(route.agents).toEqual(["garage"]);
    return model.calls[0].messages.at(-1).content;
  };
  expect(await lastWords({ keywords: ["bread"] })).toBe("Request: Any bread?\n\nKeywords suggest: bakery");
  expect(await lastWords({})).toBe("Request: Any bread?");
});

test("no call is made when nothing is needed, and a reply may leave the facts out", async () => {
  expect((await read("Hi", { reply: {}, facts: null })).calls).toEqual([]);
  const { route, facts, readingNotices } = await read("Hi", { reply: { agents: ["bakery"] }, route: "auto" });
  expect([route.by, facts, readingNotices]).toEqual(["model", {}, []]);
});

test("every request starts with the same messages", async () => {
  const options = { reply: { agents: [] }, route: "auto", facts: null };
  const [first, second] = await Promise.all(["Bread?", "Tyres?"].map((request) => read(request, options)));
  expect(first.calls[0].messages.slice(0, -1)).toEqual(second.calls[0].messages.slice(0, -1));
  expect(first.calls[0].messages.at(-1).content).toBe("Request: Bread?");
});

test("a fact with invented words or a bad value is unread, and costs only itself", async () => {
  const { values, unreadFacts } = await read(
    "Nobody comes. We have 16,000 and sit outside.",
    says({ quote: "Nobody", guests: 0 }, { quote: "6,000", budget: 6000 }, { quote: "outside", outdoors: true }, 7),
  );
  expect(values).toEqual({ outdoors: true });
  expect(unreadFacts).toEqual(["guests", "budget"]);
});

test("the items of a list are joined, and a lost one is reported", async () => {
  const item = (quote, name, price) => ({ quote, items: [{ name, price }] });
  const { values, unreadFacts } = await read(
    "A cake for $30 and tea for $5.",
    says(item("cake for $30", "cake", 30), item("tea for $5", "tea", 5), item("wine", "wine", 9)),
  );
  expect(values.items.map(({ name }) => name)).toEqual(["cake", "tea"]);
  expect(unreadFacts).toEqual(["items"]);
});

test("a follow-up changes only what it speaks of", async () => {
  const first = await read("Six, for 900", says({ quote: "Six", guests: 6 }, { quote: "900", budget: 900 }));
  const second = await first.next("Try 600", says({ quote: "600", budget: 600 }, { quote: "Six", guests: 7 }));
  expect([second.values, second.unreadFacts]).toEqual([{ guests: 6, budget: 600 }, []]);
});

test("a person's fact wins and is kept, until new words change it with a notice", async () => {
  const misread = says({ quote: "of us", guests: 5 });
  const first = await read("Six of us", { ...misread, given: { guests: "6" } });
  const again = await first.next("Six of us, as I said", misread);
  expect(again.facts.guests).toEqual({ value: 6, by: "user" });
  const changed = await again.next("Now eight", says({ quote: "eight", guests: 8 }));
  expect(changed.values.guests).toBe(8);
  expect(changed.readingNotices).toMatchObject([{ kind: "fact_changed", params: { before: "6", after: "8" } }]);
  expect((await changed.next("And?", { ...says(), given: { guests: null } })).values).toEqual({});
});

const Computed = Facts.meta({
  asked: z.object({ budget: z.number(), percentOff: z.number() }),
  examples: [{ request: "10% less", earlier: "Spend 50", facts: [{ quote: "10% less", percentOff: 10 }] }],
  resolve: (statements, { known }) =>
    statements.map(({ quote, budget, percentOff }) => ({
      quote,
      budget: budget ?? known.budget * (1 - percentOff / 100),
    })),
  readWithoutModel: ({ request }) => (request.match(/\d+/g) ?? []).map((quote) => ({ quote, budget: Number(quote) })),
});

test("the team's code computes from what the model read, and once only when a fact is corrected", async () => {
  const cut = says({ quote: "20%", percentOff: 20 });
  const first = await read("We have 1000", { facts: Computed, ...says({ quote: "1000", budget: 1000 }) });
  const second = await first.next("Cut it by 20%", cut);
  expect(second.facts.budget).toEqual({ value: 800, by: "model", quote: "20%" });
  expect((await second.next("Cut it by 20%", { ...cut, given: { guests: 3 } })).values).toEqual({
    guests: 3,
    budget: 800,
  });
});

test("a chat's earlier requests are read too, in order", async () => {
  const reply = says({ quote: "1000", budget: 1000 }, { quote: "20%", percentOff: 20 });
  const earlier = [recallRequest("We have 1000")];
  expect((await read("Cut it by 20%", { facts: Computed, earlier, ...reply })).values).toEqual({ budget: 800 });
});

test("without a valid reply the team's code reads, and the reader is told", async () => {
  const invalid = await read("Bread for 70", { facts: Computed, route: "auto", reply: { agents: ["nobody"] } });
  expect(invalid.route).toEqual({ agents: ["bakery"], by: "search" });
  expect(invalid.facts.budget).toEqual({ value: 70, by: "code", quote: "70" });
  expect(invalid.readingNotices).toMatchObject([{ params: { cause: "invalid_reply" } }]);
  expect((await invalid.next("Make it half")).readingNotices).toMatchObject([{ params: { names: ["budget"] } }]);
  expect((await read("Six of us")).unreadFacts).toEqual(["budget", "outdoors", "code", "items"]);
});

test("a long table does not crowd out a short account", async () => {
  const rows = Array.from({ length: 500 }, (_, row) => `Item ${row}, 100\n`.repeat(30));
  const attachments = [file("list.csv", rows), file("note.txt", ["Hello.", "Six will come."])];
  const result = await read("See the files", { attachments, ...says({ quote: "Six will come", guests: 6 }) });
  expect(result.calls[0].messages.at(-1).content).toContain("Six will come.");
  expect(result.values).toEqual({ guests: 6 });
  expect(result.readingNotices).toMatchObject([{ kind: "facts_from_part", params: { files: ["list.csv"] } }]);
});

test("text that a person gives is converted by the field's type", async () => {
  const items = '[{"name":"Tea","price":5}]';
  const given = { guests: " ３ ", budget: "8,000.5", outdoors: "No", code: "007", items };
  const values = { guests: 3, budget: 8000.5, outdoors: false, code: "007", items: JSON.parse(items) };
  expect((await read("Hi", { given })).values).toEqual(values);
  await expect(read("Hi", { given: { guests: "many" } })).rejects.toThrow(/The fact guests: must be a number/);
  await expect(read("Hi", { given: { guests: "0" } })).rejects.toThrow(/The fact guests: must be at least 1/);
  await expect(read("Hi", { given: { gests: 2 } })).rejects.toThrow(/no fact "gests". Its facts are: guests,/);
});

test("a long file asks for search terms, also of a team with no facts and no route to choose", async () => {
  const attachments = [file("manual.txt", Array(400).fill("Keep the oven door shut. ".repeat(20)))];
  const result = await read("Why is it cold?", { facts: null, attachments, reply: { searchTerms: " oven, heat " } });
  expect(result.searchTerms).toBe("oven, heat");
});

test("a corrected fact needs no call, and a follow-up that only changes one keeps the route", async () => {
  const first = await read("Bread for six", { route: "auto", reply: { agents: ["bakery"] } });
  const corrected = await first.next("Bread for six", { reply: {}, given: { guests: 6 } });
  expect([corrected.calls, corrected.route.agents, corrected.values]).toEqual([[], ["bakery"], { guests: 6 }]);
  const changed = await corrected.next("We sit outside", {
    reply: { agents: [], facts: [{ quote: "outside", outdoors: true }] },
  });
  expect(changed.route.agents).toEqual(["bakery"]);
  expect((await changed.next("Who won the match?", { reply: { agents: [] } })).route.agents).toEqual([]);
});

test("a number that its own words contradict is unread", async () => {
  const { values, unreadFacts } = await read("12 come, and the hall holds 30", says({ quote: "holds 30", guests: 12 }));
  expect([values, unreadFacts]).toEqual([{}, ["guests"]]);
});

test("the model must label each mention that code finds, and is not asked where there is none", () => {
  const facts = z.object({ rooms: z.enum(["ours", "theirs"]), note: z.string().nullable() }).meta({ form: true });
  const fieldsFor = (rooms) => z.toJSONSchema(replySchema({ facts }, { rooms })).properties.facts.properties;
  expect(fieldsFor(["attic", "cellar"]).rooms.required).toEqual(["attic", "cellar"]);
  expect(Object.keys(fieldsFor([]))).toEqual(["note"]);
  expect(statementsIn({ rooms: { attic: "ours" }, note: null })).toEqual([{ quote: "attic", rooms: "ours" }]);
});

test("the reader is told when a follow-up's list loses earlier items, unless the team's code decides that", async () => {
  const facts = z.object({ euros: z.array(z.number()).optional() });
  const stating = (...euros) => says(...euros.map((sum) => ({ quote: `${sum}`, euros: [sum] })));
  const first = await read("Hotel 180, taxi 45", { facts, ...stating(180, 45) });
  expect((await first.next("Also lunch, 30", stating(30))).readingNotices).toMatchObject([
    { kind: "list_replaced", params: { name: "euros", before: "[180,45]", after: "[30]" } },
  ]);
  expect((await first.next("180, 45 and 30", stating(180, 45, 30))).readingNotices).toEqual([]);
  const resolving = facts.meta({ resolve: (statements) => statements });
  expect((await first.next("Only 30", { facts: resolving, ...stating(30) })).readingNotices).toEqual([]);
});
