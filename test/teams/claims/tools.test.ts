import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lookupDeadlines, payout } from "../../../teams/claims/tools.ts";

const file = (name, text) => ({ name, pages: null, unreadPages: [], passages: [{ source: name, text }] });
const run = async (tool, args, request = "", attachments = []) => {
  const [finding] = await tool.run(tool.schema.parse(args), {
    request,
    earlierRequests: [],
    attachments,
    date: "2026-07-10",
  });
  return finding;
};

describe("payout", () => {
  const pay = (items, terms, ...rest) =>
    run(payout, { items, deductible: 1000, policy: "policy.md", ...terms }, ...rest);
  const repairs = (amount) => ({ kind: "repairs", amount, limitForKind: 0 });
  const burglary = [
    { kind: "Jewelry", amount: 3000, limitForKind: 1500 },
    { kind: "jewelry", amount: 1200, limitForKind: 0 },
    { kind: "laptop", amount: 1300, limitForKind: 0 },
  ];

  test.each([
    [[repairs(8400)], {}, 7400],
    [[repairs(600)], {}, 0],
    [[repairs(1000.1), repairs(0.2)], {}, 0.3],
    [[repairs(400_000)], { wholePolicyLimit: 350_000 }, 350_000],
    [[repairs(8400)], { wholePolicyLimit: 0 }, 7400],
    [burglary, {}, 2800],
  ])("%j with %j pays %d", async (items, terms, payable) => {
    expect((await pay(items, terms)).data.payable).toBe(payable);
  });

  test("it names where each term came from, and their order", async () => {
    const schedule = file("schedule.pdf", "Deductible: ¥20,000");
    const { text } = await pay(
      [{ kind: "jewelry", amount: 420_000, limitForKind: 150_000 }],
      { deductible: 20_000 },
      "A ¥420,000 ring",
      [schedule],
    );
    expect(text).toContain("Payable if covered: ¥150,000.");
    expect(text).toContain("deductible ¥20,000 (a figure in schedule.pdf)");
    expect(text).toContain("special limit ¥150,000 (as read from policy.md)");
    expect(text).toContain("The deductible came off before the limits.");
  });

  test("it has no deductible of its own", () => {
    expect(payout.schema.safeParse({ items: [repairs(5)], policy: "any" }).success).toBe(false);
  });

  test("it is exact to the cent", async () => {
    const cents = fc.nat(1e10);
    await fc.assert(
      fc.asyncProperty(cents, cents, cents, async (a, b, deductible) => {
        const { data } = await pay([repairs(a / 100), repairs(b / 100)], { deductible: deductible / 100 });
        expect(data.payable).toBe(Math.max(0, a + b - deductible) / 100);
      }),
      { seed: 1 },
    );
  });
});

describe("lookup_deadlines", () => {
  const timeline = async (...rest) => (await run(lookupDeadlines, {}, ...rest)).text;

  test.each([
    "A pipe burst on March 3, 2026 and was reported on May 5, 2026.",
    "On March 3, 2026, a pipe burst, and on May 5 we reported the leak.",
    "We notified the insurer on 5 May 2026 of the fire of 3 March 2026.",
    "The insured reported that a tree fell on 2026-03-03. She called us on 2026-05-05.",
    "Policy period: January 1, 2026 to January 1, 2027\n**Date of loss:** March 3, 2026\n**Date reported:** May 5, 2026",
    "I reported a theft that happened on March 3, 2026 to the police at once, and to you on May 5, 2026.",
    "2026年3月3日に配管が破裂し、2026年5月5日に保険会社へ連絡しました。",
    "事故日：2026年3月3日　受付日：2026年5月5日",
    "2026년 3월 3일에 배관이 터졌고 2026년 5월 5일에 보험사에 신고했습니다.",
  ])("%s", async (request) => {
    expect(await timeline(request)).toContain("The notice (2026-05-05) came 63 days after the loss (2026-03-03).");
  });

  test("it names the file and what it assumed, and takes no relative date from a file", async () => {
    const text = await timeline("It was reported yesterday.", [
      file("form.md", "Date of loss: June 30. I called you today."),
    ]);
    expect(text).toContain('Date of loss: 2026-06-30 (from "June 30" in form.md, year assumed)');
    expect(text).toContain("counted from today, 2026-07-10");
    expect(text.match(/came \d+ days/g)).toEqual(["came 9 days"]);
  });

  test("it counts nothing from an ambiguous date", async () => {
    const text = await timeline("The fire was on 03/04/2026. It was reported on April 20, 2026.");
    expect(text).toContain("unclear, 2026-03-04 or 2026-04-03");
    expect(text).not.toContain("days after");
  });

  test("it points out missing and conflicting dates", async () => {
    expect(await timeline("My ceiling is wet.")).toBe(
      "No date of loss was found, so no time limit can be checked yet.\nNo date of notice to the insurer was found. That does not make it late.",
    );
    const text = await timeline("The fire was on May 1, 2026, reported May 2, 2026.", [
      file("form.md", "Date of loss: May 9, 2026"),
    ]);
    expect(text).toContain("more than one date of loss");
    expect(text).toContain("is dated before the loss (2026-05-09)");
  });

  test.each([
    ["2024-03-01", "is 2024-03-01, counting calendar days. Done on 2024-03-01: in time."],
    ["2024-03-02", "1 day late"],
    [undefined, "861 days past"],
  ])("a time limit met on %s", async (doneOn, words) => {
    const { text } = await run(lookupDeadlines, { period: { from: "2024-01-31", days: 30, clause: "8", doneOn } });
    expect(text).toContain(words);
  });

  test("a time limit with no day given is held against the claim's own notice", async () => {
    const request = "The pipe burst on March 3, 2026, and it was reported to us on March 4, 2026.";
    const { text } = await run(lookupDeadlines, { period: { from: "2026-03-03", days: 30, clause: "8" } }, request);
    expect(text).toContain("The notice (2026-03-04) would be in time.");
  });
});

test("a policy's own dates are no dates of loss", async () => {
  const policy = "We cover flood damage to homes built after June 1, 2020, if insured against loss since May 5, 1980.";
  const { data } = await run(lookupDeadlines, {}, "It flooded on July 1, 2026.", [file("policy.txt", policy)]);
  expect(data.dates).toEqual([{ event: "loss", days: ["2026-07-01"], source: "the request" }]);
});
