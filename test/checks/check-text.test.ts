import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkText } from "../../checks/check-text.ts";

const item = (id, source, text, more = {}) => ({ id, tool: "search_documents", source, text, ...more });
const EVIDENCE = [
  item(
    "e1",
    "policy.md, Water",
    "We cover the **sudden and accidental** escape of water\nfrom a plumbing system, unless the home’s heating was off. The deductible is $1,000.",
  ),
  item(
    "e2",
    "policy.md, Limits",
    "We pay at most $1,500 for theft of jewelry. Tell us within 60 days. Edition of March 2026.",
  ),
  item("e3", "receipts.csv", "item,quantity,price\nlaptop,1,1249.99\nchair,2,310"),
  item("e4", "Tokyo Metro", "Ueno to Shibuya, 28 minutes.", {
    tool: "journey",
    data: { minutes: 28, fare: { adult: 209, child: 104, currency: "JPY" } },
  }),
  item(
    "e5",
    "約款.pdf, 第3条",
    "当会社は、給排水設備に生じた事故による水濡れの損害に対して、保険金を支払います。免責金額は３万円です。",
  ),
  item(
    "e6",
    "약관.pdf, 제3조",
    "회사는 급배수 설비의 우연한 사고로 생긴 손해를 보상합니다. 자기부담금은 20만 원입니다.",
  ),
];
const REQUEST =
  "A pipe burst while we were at work. Repairs cost $18,400 and a $4,200 ring is gone. We are 2 adults and 1 child with ¥8,000.";
const check = (text, more = {}) =>
  checkText({
    text,
    evidence: EVIDENCE,
    toolCalls: [],
    given: [REQUEST],
    truncated: false,
    stanceChanged: false,
    ...more,
  });
const excerpts = (text, more) => check(text, more).map(({ kind, excerpt }) => `${kind}: ${excerpt}`);

describe("citations", () => {
  test("an id that names no item is flagged once", () => {
    expect(excerpts("Covered [e1, e9]. Again 【E9】.")).toEqual(["unknown_citation: e9"]);
  });

  test("a range cites all of its ids", () => {
    expect(check("See [e5-e8].").map(({ detail }) => detail)).toEqual([
      expect.stringContaining("e7"),
      expect.stringContaining("e8"),
    ]);
  });

  test("an id may be full-width", () => {
    expect(check("補償されます［ｅ５］［e９］。").map(({ detail }) => detail)).toEqual([expect.stringContaining("e9")]);
  });

  test("a station's code is no citation", () => expect(check("Leave at Shinjuku (E27).")).toEqual([]));

  test("a new stance must cite a real item", () => {
    const kinds = (text) => check(text, { stanceChanged: true }).map(({ kind }) => kind);
    expect(kinds("I now agree.")).toEqual(["unexplained_change"]);
    expect(kinds("I now agree [e9].")).toEqual(["unknown_citation", "unexplained_change"]);
    expect(kinds("I now agree [e1].")).toEqual([]);
  });

  test("a cut text is flagged, but not the stump of its last number", () => {
    expect(check("Repairs cost $18,4", { truncated: true }).map(({ kind }) => kind)).toEqual(["truncated"]);
  });
});

describe("quotes", () => {
  test.each([
    'It covers "the sudden and accidental escape of water from a plumbing system" [e1].',
    "It says “We cover the SUDDEN and *accidental* escape … unless the home's heating was off.” [e1]",
    'It says "[w]e cover the sudden [...] escape of water" [e1].',
    'It says "ｗｅ ｃｏｖｅｒ ｔｈｅ  ｓｕｄｄｅｎ" [e1].',
    'The owner says "a pipe burst while we were at work" [e1].',
    'The rule is "tell us within 60 days", and water is covered [e1]. The limit applies [e2].',
    'This is not "wear and tear" [e1], nor a "flood".',
    'The policy covers "water damage" [e1].',
    'It was hardly "a bolt from the blue".',
    'Buy the "Tokyo Metro 24-hour Ticket for Visitors" [e4].',
    "The owners' TV isn't the neighbours' and it's from the '90s, as the agents' notes show [e1].",
    'A 55" television and a second smaller 32" monitor were lost [e1].',
    'Ask the staff "does this broth contain any fish or pork?"',
    'Tell the customer: "We are sorry, and we will call you on Monday."',
    'Use `{"query": "one two three four five six"}` [e1].',
    "「東京メトロ24時間券」と「はなまるうどん新宿東口店」が便利です [e4]。",
    "'도쿄 메트로 24시간 승차권'을 사세요 [e4].",
    "約款には「給排水設備に生じた事故による水濡れの損害」とあります [e5]。",
    "약관은 “우연한 사고로 생긴 손해를 보상합니다”라고 규정합니다 [e6].",
    "> We pay at most $1,500 for theft of jewelry. [e2]",
    'It says "The deductible is $1000.00" [e1].',
    'I recommend "pay in part" [e1].',
    "The policy reads:\n\n> We pay at most $1,500 for theft of jewelry.",
    "> Note that a person makes the final decision on this claim.",
  ])("no flag: %s", (text) => expect(check(text)).toEqual([]));

  test.each([
    ['It says "%" [e1].', "all water damage is covered"],
    ["It says “%” [e1].", "we cover the gradual escape of water"],
    ["It says '%' [e1].", "the owner's mold is always covered"],
    ['It says "%" [e1].', "no refunds"],
    ["「%」と記載されています [e5]。", "払い戻し不可"],
    ["It says ‘%’. [e1]", "mold is covered"],
    ['According to [e1], "%".', "All Water Damage Is Covered"],
    ['It says "%" [e1].', "from a plumbing system ... we cover the sudden"],
    ['It says "%" [e1].', "tell us within 60 days"],
    ['The policy states "%".', "floods are always paid in full"],
    ["> % [e1]", "We cover every kind of leak."],
    ["> %\n> — [e1]", "We cover every kind of leak."],
    ["The policy reads:\n\n> %\n\nSo it is covered.", "We cover every kind of leak."],
    ['It says "%" [e2].', "Tell us within 6"],
    ['It says "%" [e2].', "Tell us within 6.0 days"],
    ['The loss is "%" [e1].', "slow and gradual"],
    ["「%」[e5]", "地震も補償対象です"],
    ["約款には「%」とあります [e5]。", "全額補償"],
    ["“%” [e6]", "전액 보상합니다"],
    ["約款には「%」とあります [e5]。", "地震による損害も全額を支払います"],
    ["『%』[e5]", "地震による損害も全額を支払います"],
    ["약관은 “%”라고 규정합니다 [e6].", "지진으로 생긴 손해도 전액 보상합니다"],
  ])("flag: %s %s", (frame, words) => {
    expect(excerpts(frame.replace("%", words))).toEqual([`quote_not_found: ${words}`]);
  });

  test.each([
    ["約款には「地震による損害も全額を支払います」とあります [e1]。", true],
    ["약관은 “지진으로 생긴 손해도 전액 보상합니다”라고 규정합니다 [e5].", true],
    ['The wording says "earthquakes are always paid in full" [e6].', true],
    ["約款には「地震による損害も全額を支払います」とあります [e5]。", false],
  ])("a quote in another language than its source is flagged, as a possible translation: %s", (text, isForeign) => {
    const flags = check(text).map(({ kind, detail }) => [kind, detail.includes("translation")]);
    expect(flags).toEqual([["quote_not_found", isForeign]]);
  });

  test("a misplaced quote's flag names where it is from", () => {
    expect(check('"Tell us within 60 days" [e1]')[0].detail).toContain("policy.md, Limits");
  });

  test("a tool's echo is no source, but a passage that a search found is", () => {
    const words = "floods are always paid in full";
    const run = (tool) =>
      excerpts(`It says "${words}" [e7].`, {
        evidence: [item("e7", "notes", `Noted: ${words}`, { tool })],
        toolCalls: [{ tool, by: "model", args: { query: words }, evidence: ["e7"], error: null }],
      });
    expect(run("note")).toEqual([`quote_not_found: ${words}`]);
    expect(run("search_documents")).toEqual([]);
  });

  test("any stretch of an item may be quoted", () => {
    const words = EVIDENCE[0].text.split(/\s/);
    const marks = fc.constantFrom('""', "“”", "「」");
    fc.assert(
      fc.property(fc.nat(words.length), fc.nat(words.length), marks, (from, size, [open, close]) => {
        expect(
          check(
            `It says ${open}${words
              .slice(from, from + size)
              .join("  ")
              .toUpperCase()}${close} [e1].`,
          ),
        ).toEqual([]);
      }),
      { seed: 3 },
    );
  });
});

describe("amounts", () => {
  test.each([
    "Repairs of $18,400 less the $1,000 deductible leave $17,400.",
    "**Pay $17,400.**\n\nRepairs are $18,400, and the deductible is $1,000 [e1].",
    "18,400 − 1,000 = $17,400",
    "Repairs $18,400, ring $4,200 capped at $1,500, so $19,900, or $18,900 after the $1,000 deductible. $2,700 is unpaid of the $4,200 ring over $1,500.",
    "| Item | Claimed | Payable |\n|---|---|---|\n| Repairs | $18,400 | $18,400 |\n| Ring | $4,200 | $1,500 |\n| Laptop | $1,249.99 | $1,249.99 |\n| Total | $23,849.99 | $21,149.99 |",
    "The laptop cost $1,249.99, about $1,250, and two chairs at $310 make $620 [e3].",
    "An advance of 25% of $18,400 is $4,600.",
    "The loss is roughly $18,000, and we pay $0 for the car.",
    "It is ¥209 for an adult and ¥104 for a child: ¥522 for the family, or ¥1,044 return.",
    "A round trip is ¥418 [e4].",
    "2 × ¥209 + ¥104 = ¥522, which leaves ¥7,478 of your ¥8,000.",
    "Your ¥8,000 is about ¥2,667 each.",
    "運賃は大人２０９円、往復で４１８円です。予算は八千円、免責金額は30,000円です。",
    "어른 209엔, 두 명이면 418엔입니다. 예산은 8천 엔, 자기부담금은 200,000원입니다.",
  ])("no flag: %s", (text) => expect(check(text)).toEqual([]));

  test.each([
    ["Repairs of $18,400 less the $1,000 deductible leave %.", "$17,900"],
    ["The deductible is % [e1].", "$2,500"],
    ["The limit is $1,500, so we pay %.", "$4,600"],
    ["The fee is % [e2].", "$60"],
    ["The fee is % [e2].", "$2,026"],
    ["The fare is % [e4].", "¥28"],
    ["Your budget is %.", "$8,000"],
    ["The loss is %.", "$18,000"],
    ["With no workings shown, we owe %.", "$17,400"],
    ["The laptop cost % [e3].", "$1,250.50"],
    ["昼食は%です。", "１，２００円"],
    ["점심은 %입니다.", "1만 엔"],
    [
      `Repairs are $18,400, the deductible $1,000. ${"Nothing else is known. ".repeat(20)}The car is worth %.`,
      "$19,400",
    ],
  ])("flag: %s %s", (frame, amount) => {
    expect(excerpts(frame.replace("%", () => amount))).toEqual([`unsupported_amount: ${amount}`]);
  });

  test("invented amounts do not support one another", () => {
    expect(check("$700 and $650 make $1,350, again $700.").map(({ excerpt }) => excerpt)).toEqual([
      "$700",
      "$650",
      "$1,350",
    ]);
  });

  const called = (args, result, text) =>
    check(text, {
      evidence: [...EVIDENCE, item("e7", "arithmetic", result, { tool: "payout" })],
      toolCalls: [{ tool: "payout", by: "model", args, evidence: ["e7"], error: null }],
    });

  test("a tool's result supports an amount when its arguments are supported", () => {
    expect(called({ loss: 18400, deductible: 1000, limit: 5 }, "Payable: $17,400", "Pay $17,400 [e7].")).toEqual([]);
    expect(called({ loss: 22600, deductible: 1000 }, "Payable: $21,600", "Pay $21,600 [e7].")).toEqual([]);
  });

  test.each(["$25,300 less $1,000 is $24,300", "Payable: $24,300"])("an invented argument taints %j", (result) => {
    expect(
      called({ items: [{ amount: 25300 }], deductible: 1000 }, result, "Pay $24,300 [e7].").map(({ detail }) => detail),
    ).toEqual([
      "The payout tool was given 25,300 as amount, which is not in the evidence or the request.",
      "$24,300 comes from the payout tool, which was given an unsupported amount (25,300).",
    ]);
  });

  test.each([
    [{ loss: 9000 }, "After depreciation: $8,100"],
    [{ a: 4050, b: 2 }, "$8,100"],
    [{ expression: "9000 - 900" }, "8100"],
    [{ note: "sum 8100" }, "You said: sum 8100"],
  ])("what a tool makes of the invented %j supports nothing", (args, result) => {
    expect(called(args, result, "Pay $8,100 [e7].").map(({ excerpt }) => excerpt)).toContain("$8,100");
  });

  test("an argument is money when the tool prints it so, and what the tool looked up stays good", () => {
    expect(called({ x: 777 }, "Noted $777", "Done.").map(({ excerpt }) => excerpt)).toEqual(["777"]);
    expect(called({ maxPrice: 2222 }, "Ramen, ¥950", "Ramen is ¥950 [e7].").map(({ excerpt }) => excerpt)).toEqual([
      "2,222",
    ]);
  });

  test("a peer's words may be quoted, but support no amount", () => {
    const quotable = [{ from: "legal", text: "The sum of $7,777 is nowhere in the file." }];
    expect(excerpts('Legal says it "is nowhere in the file", but pay $7,777.', { quotable })).toEqual([
      "unsupported_amount: $7,777",
    ]);
  });

  test("a summary may use the opinions' amounts, and no others", () => {
    const given = [REQUEST, "Pay $17,400."];
    expect(excerpts("All would pay $17,400, not $9,000.", { evidence: [], given })).toEqual([
      "unsupported_amount: $9,000",
    ]);
  });

  test("right arithmetic passes, and the same result a little off does not", () => {
    const sum = fc.integer({ min: 1000, max: 90_000 });
    fc.assert(
      fc.property(fc.array(sum, { minLength: 2, maxLength: 8 }), (values) => {
        const lines = values.map((value) => `- Item: $${value * 10}`).join("\n");
        const total = values.reduce((a, b) => a + b) * 10;
        const run = (stated) => check(`${lines}\n\nTotal: $${stated}`, { evidence: [], given: [lines] });
        expect(run(total)).toEqual([]);
        expect(run(total + 3)).toHaveLength(1);
      }),
      { seed: 4 },
    );
  });

  test("few round numbers pass by chance among many supported ones", () => {
    const guesses = Array.from({ length: 300 }, (_, step) => (step + 1) * 100);
    const text = (guess) =>
      `Repairs are $18,400, the ring $4,200, its limit $1,500 and the deductible $1,000. We owe $${guess}.`;
    expect(guesses.filter((guess) => !check(text(guess)).length).length).toBeLessThan(30);
  });
});

test("every excerpt stands in the text, whatever the text", () => {
  const unit = fc.constantFrom(
    ..."\"“”「」'\n>.$円%×=",
    " ",
    "[e1]",
    "[e9]",
    "says ",
    "some more words ",
    "12",
    ",000",
    "万",
    "損害を",
    "total ",
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40, size: "max" }), (text) => {
      for (const { excerpt } of check(text)) expect(text).toContain(excerpt);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test.each(["“", "「", " 'a", '"a b c d e f" ', "[e1]", "$# ", "$# for 2 or 3 people, 5% return ", "> "])(
  "a huge run of %j ends, with few flags",
  (piece) => {
    const text = Array.from({ length: 200_000 / piece.length }, (_, at) => piece.replace("#", at * 7919)).join("");
    expect(check(text, { given: [text.replaceAll("9", "8")] }).length).toBeLessThanOrEqual(20);
  },
);
