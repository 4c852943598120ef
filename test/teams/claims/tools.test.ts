import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readDocument } from "../../../documents/read-document.ts";
import { facts, lookupDeadlines, Payment, payout } from "../../../teams/claims/tools.ts";

const POLICY = "The deductible is $1,000. Jewelry: $1,500. The dwelling: $350,000. Report a loss within 30 days.";

/** `read` is what the model copies from the policy. Null stands for no model. */
async function run(tool, known, read, policy = POLICY) {
  const passages = [{ source: "policy.md", text: policy }];
  const task = {
    facts: known,
    unread: [],
    passages,
    request: "",
    earlierRequests: [],
    read: async (schema, question) =>
      read && schema.parse({ ...read, limit: read.limits?.[/"(.*?)"/.exec(question)[1]] ?? null }),
  };
  return (await tool.run({}, task))[0];
}

describe("payout", () => {
  const pay = (amounts, limits = {}, { deductible = 1000, currency = "USD", policy } = {}) => {
    const items = Object.entries(amounts).map(([kind, amount]) => ({ kind, amount }));
    return run(payout, { items, currency }, { deductible, limits }, policy);
  };

  test.each([
    [{ repairs: 8400 }, {}, 7400, "no"],
    [{ repairs: 600 }, {}, 0, "no"],
    [{ floor: 1000.1, wall: 0.2 }, {}, 0.3, "no"],
    [{ repairs: 400_000 }, { repairs: 350_000 }, 350_000, "yes"],
    [{ repairs: 8400 }, { repairs: 0 }, 7400, "no"],
    [{ repairs: 8400 }, { repairs: 35_000 }, 7400, "no"],
    [{ ring: 3000, necklace: 1200, laptop: 1300 }, { ring: 1500, necklace: 1500 }, 2800, "yes"],
  ])("%j under the limits %j pays %d", async (amounts, limits, payable, answer) => {
    expect(await pay(amounts, limits)).toMatchObject({ answer, output: { payable, currency: "USD" } });
  });

  test("it shows its workings", async () => {
    expect((await pay({ jewelry: 4200, laptop: 1300 }, { jewelry: 1500 })).output.workings).toEqual([
      "Claimed for jewelry: $4,200, over the limit of $1,500.",
      "Claimed for laptop: $1,300.",
      "$5,500 less the deductible of $1,000 leaves $4,500.",
      "The limits allow at most $2,800. The deductible came off before the limits.",
    ]);
  });

  test.each([
    ["a figure that is not in the policy", () => pay({ roof: 5000 }, {}, { deductible: 333 }), /could not be read/],
    [
      "a claim in another currency",
      () => pay({ ring: 4_000_000 }, { ring: 1500 }, { currency: "KRW" }),
      /Nothing is converted/,
    ],
    ["a limit that is not in the policy", () => pay({ roof: 5000 }, { roof: 5000 }), /could not be read/],
    ["no model", () => run(payout, { items: [{ kind: "roof", amount: 5 }] }, null), /No model/],
  ])("it names no amount on %s", async (_name, attempt, reason) => {
    expect(await attempt()).toMatchObject({ text: expect.stringMatching(reason), output: { payable: null } });
  });

  test.each([
    ["an item's own sum as its limit", { deductible: 250, limits: { washer: 600 } }, 3000],
    ["another item's sum as a limit", { deductible: 250, limits: { floor: 600 } }, null],
    ["a claimed sum as the deductible", { deductible: 600 }, null],
    ["a deductible that equals a claimed sum", { deductible: 250 }, 3000],
  ])("with the case's own policy, when the model copies %s", async (_name, read, payable) => {
    const items = Object.entries({ floor: 2400, washer: 600, rug: 250 }).map(([kind, amount]) => ({ kind, amount }));
    const text = "Leaks are covered, less an excess of $250. The floor is $2,400, the washer $600 and the rug $250.";
    const { output } = await run(payout, { items, currency: "USD", ownPolicy: true }, read, text);
    expect(output.payable).toBe(payable);
  });

  test("nothing is payable on a denied claim", async () => {
    const { output } = await pay({ repairs: 8400 });
    expect(["pay", "deny", "need_information"].map((stance) => Payment.parse({ ...output, stance }).payable)).toEqual([
      7400,
      0,
      null,
    ]);
  });

  test("it is exact to the cent", async () => {
    const cents = fc.integer({ min: 1, max: 1e10 });
    await fc.assert(
      fc.asyncProperty(cents, cents, cents, async (a, b, deductible) => {
        const terms = { deductible: deductible / 100, policy: `The deductible is $${(deductible / 100).toFixed(2)}.` };
        const { output } = await pay({ a: a / 100, b: b / 100 }, {}, terms);
        expect(output.payable).toBe(Math.max(0, a + b - deductible) / 100);
      }),
      { seed: 1 },
    );
  });
});

describe("lookup_deadlines", () => {
  test.each([
    [{ lossDate: "2024-01-31", noticeDate: "2024-03-01" }, 30, "so it was in time"],
    [{ lossDate: "2024-01-31", noticeDate: "2024-03-02" }, 30, "so it was 1 day late"],
    [
      { lossDate: "2024-01-01", discoveryDate: "2024-03-01", noticeDate: "2024-03-05" },
      30,
      "4 days after the discovery",
    ],
    [{ lossDate: "2024-01-31", noticeDate: "2024-03-02" }, 45, /31 days after the loss \(2024-01-31\)\.$/],
    [{ lossDate: "2024-03-02", noticeDate: "2024-03-01" }, 30, "is dated before the loss"],
    [{ lossDate: "2024-03-02" }, 30, "does not make it late"],
  ])("%j, with %d days read from the policy", async (known, days, words) => {
    expect((await run(lookupDeadlines, known, { days })).text).toMatch(words);
  });
});

describe("facts", () => {
  const resolve = async (...statements) =>
    (await facts.meta().resolve(statements, { request: "", known: {}, attachments: [], date: "2027-01-02" })).map(
      ({ quote: _, ...fact }) => fact,
    );

  test.each([
    ["March 3, 2026", "May 5"],
    ["2026年3月3日", "5月5日"],
    ["2026년 3월 3일", "5월 5일"],
  ])("code reads the dates %s and %s, and a missing year is that of the date before", async (loss, notice) => {
    expect(await resolve({ quote: loss, lossDate: loss }, { quote: notice, noticeDate: notice })).toEqual([
      { lossDate: "2026-03-03" },
      { noticeDate: "2026-05-05" },
    ]);
  });

  test("an ambiguous date is unread, and words with no date state none", async () => {
    expect(
      await resolve({ quote: "03/04/2026", lossDate: "03/04/2026" }, { quote: "soon after", noticeDate: "soon after" }),
    ).toEqual([{ lossDate: null }]);
  });

  test("code totals a table whose columns the model names, and counts neither its total nor a row twice", async () => {
    const csv = 'Item,Bought,Value\nRing,2024-01-01,"3,000"\nLaptop,2024-02-02,1300\nTotal,,4300\n';
    const attachments = [await readDocument("list.csv", Buffer.from(csv))];
    const statements = [
      { quote: "Item", kindColumn: "Item" },
      { quote: "Value", costColumn: "Value" },
      { quote: "Laptop,2024-02-02,1300", claimedSums: [{ for: "Laptop" }] },
      { quote: "$4,300", claimedSums: [{ for: "all of it" }] },
    ];
    const read = await facts.meta().resolve(statements, { request: "", known: {}, attachments, date: "2027-01-02" });
    expect(read.flatMap(({ items }) => items)).toEqual([
      { kind: "Ring", amount: 3000 },
      { kind: "Laptop", amount: 1300 },
    ]);
  });

  test.each([
    ["$23,000 for the furnace and walls", ["furnace", "walls"], [[{ kind: "furnace, walls", amount: 23_000 }]]],
    ["The estimate is $23,000", [], [[{ kind: "the loss", amount: 23_000 }]]],
    ["$23,000 for walls and $900 for a rug", ["walls"], [[{ kind: "walls", amount: 23_000 }], null]],
  ])("in %j, no sum counts twice or is passed over in silence", async (request, kinds, items) => {
    const statements = kinds.map((kind) => ({ quote: "$23,000", claimedSums: [{ for: kind }] }));
    const read = await facts.meta().resolve(statements, { request, known: {}, attachments: [], date: "2027-01-02" });
    expect(read.filter((one) => "items" in one).map((one) => one.items)).toEqual(items);
  });

  test("a total beside its items is not counted twice, and two currencies are never added", async () => {
    const sums = (...quotes) => resolve(...quotes.map((quote) => ({ quote, claimedSums: [{ for: "thing" }] })));
    expect((await sums("$200", "$300", "$500")).flatMap(({ items = [] }) => items).map(({ amount }) => amount)).toEqual(
      [200, 300],
    );
    expect(await sums("-$45.00", "($45.00)")).toEqual([{ items: null }, { items: null }]);
    expect(await sums("$200", "3만 원")).toEqual([{ items: null }, { items: null }]);
  });
});
