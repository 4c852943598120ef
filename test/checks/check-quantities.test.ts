import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkText } from "../../checks/check-text.ts";

const EVIDENCE = [
  "The deductible is $1,000. We pay at most $1,500 for jewelry, and 80% of a fence. The overall limit is $250,000. Tell us within 60 days.",
  "Ueno to Shibuya: 28 minutes, 14 stops, 1 change. Then walk 12 minutes (1,230 m). The museum is open 9:30-17:00, and a visit takes 90 minutes.",
].map((text, at) => ({ id: `e${at + 1}`, tool: "lookup", source: "Section 7.2", text }));
const REQUEST =
  "On 3 March 2026 we lost a $4,200 ring and a $1,300 laptop, and repairs cost $18,400. We rang on April 12. We are 2 adults and 2 children.";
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
const excerpts = (text, more) => check(text, more).map(({ excerpt }) => excerpt);
const fill = (frame, words) => frame.replace("#", () => words);

describe("arithmetic", () => {
  test.each([
    ["$18,400 - $1,000 = #", "$17,400", "$19,400"],
    ["$18,400 - $1,000 = #", "$17,400", "$4,200"],
    ["# = $18,400 − $1,000", "$17,400", "$19,400"],
    ["Payable: # ($18,400 - $1,000).", "$17,400", "$19,400"],
    ["($18,400 + $1,300 − $1,000) × 80% = #", "$14,960", "$15,760"],
    ["$18,400 (repairs) + $1,300 (laptop) - $1,000 (deductible) = **#**", "$18,700", "$20,700"],
    ["$18,400 + $1,300 = $19,700 - $1,000 = #", "$18,700", "$20,700"],
    ["- $18,400 - $1,000\n= #", "$17,400", "$19,400"],
    ["$1,300 + 80% = #", "$2,340", "$1,380"],
    ["Repairs of $18,400 less the $1,000 deductible leave #.", "$17,400", "$19,400"],
    ["Repairs are $18,400 and the deductible is $1,000, so we pay #.", "$17,400", "$17,900"],
    ["We pay #: repairs of $18,400 minus the deductible of $1,000.", "$17,400", "$19,400"],
    ["The ring ($4,200), the laptop ($1,300) and repairs ($18,400) total #.", "$23,900", "$19,700"],
    ["The ring ($4,200), the laptop ($1,300) and repairs ($18,400) total #.", "$23,900", "$5,500"],
    ["The ring ($4,200), the laptop ($1,300) and repairs ($18,400) total #.", "$23,900", "$22,600"],
    ["The ring is $4,200, the laptop $1,300 and repairs $18,400. The total is #.", "$23,900", "$19,700"],
    ["The total is #.", "$23,900", "$5,500"],
    ["The ring ($4,200) and the laptop ($1,300) total #.", "$5,500", "$5,600"],
    ["- Ring: $4,200\n- Laptop: $1,300\n- Repairs: $18,400\n\nTotal: #", "$23,900", "$19,700"],
    ["- Ring: $4,200\n- Laptop: $1,300\n- Repairs: $18,400\n- **Total: #**", "$23,900", "$5,500"],
    ["Ring: $4,200\nLaptop: $1,300\nRepairs: $18,400\nTotal: #", "$23,900", "$22,600"],
    ["The total is #:\n1. Ring, $4,200\n2. Laptop, $1,300\n3. Repairs, $18,400", "$23,900", "$5,500"],
    ["- Repairs: $18,400\n- Deductible: $1,000\n- Limit: $250,000\n- Total payable: #", "$17,400", "$17,900"],
    ["- Ring: $4,200, capped at $1,500\n- Laptop: $1,300\n- Less $1,000\n- Total: #", "$1,800", "$2,800"],
    ["| Ring | $4,200 |\n| Laptop | $1,300 |\n| Repairs | $18,400 |\n| Total | # |", "$23,900", "$19,700"],
    ["修理費18,400ドル－免責1,000ドル＝#", "17,400ドル", "19,400ドル"],
    ["修理費18,400ドルから免責1,000ドルを差し引くと#です。", "17,400ドル", "17,900ドル"],
    ["・指輪：4,200ドル\n・パソコン：1,300ドル\n・修理：18,400ドル\n合計：#", "23,900ドル", "19,700ドル"],
    ["수리비 18,400달러에서 자기부담금 1,000달러를 빼면 #입니다.", "17,400달러", "17,900달러"],
    ["반지 4,200달러, 노트북 1,300달러, 수리비 18,400달러로 합계 #입니다.", "23,900달러", "19,700달러"],
    [
      "- Ring: $4,200\n- Laptop: $1,300\n- Loss: $4,200 + $1,300 = $5,500\n- Deductible: $1,000\n- Net: #",
      "$4,500",
      "$3,200",
    ],
    ["- Ring: $4,200\n- Laptop: $1,300\n- Deductible: $1,000\n\nPayable: #", "$4,500", "$3,200"],
    ["- $1,300 - 28 minutes\n- $1,500 - 12 minutes\n\nTotal: #", "$2,800", "$2,760"],
    ["- Repairs: $18,400\n- Deductible: −$1,000\n- Net: #", "$17,400", "$19,400"],
    ["| Repairs | $18,400 |\n| Paid | -$1,300 |\n| Deductible | -$1,000 |\n| Net | # |", "$16,100", "$18,700"],
    ["After the $1,000 deductible, we pay #.", "$22,900", "$24,900"],
    ["28 minutes + 12 minutes = #", "40 minutes", "50 minutes"],
  ])("%j gives %s, not %s", (frame, right, wrong) => {
    expect(excerpts(fill(frame, right))).toEqual([]);
    expect(excerpts(fill(frame, wrong))).toEqual([wrong]);
  });

  test.each(["$19,400", "$17,400"])("where no operator is stated, a total and a difference both pass: %s", (sum) => {
    expect(check(`Repairs are $18,400 and the deductible is $1,000, so we pay ${sum}.`)).toEqual([]);
  });

  test.each([
    ["Repairs are $18,400 and the deductible is $1,000, so we pay #.", "$17,400", "$19,400"],
    ["- Repairs: $18,400\n- Deductible: $1,000\n- Limit: $250,000\n- Total payable: #", "$17,400", "$19,400"],
    ["修理費18,400ドルから免責1,000ドルを差し引くと#です。", "17,400ドル", "19,400ドル"],
    ["수리비 18,400달러에서 자기부담금 1,000달러를 빼면 #입니다.", "17,400달러", "19,400달러"],
  ])("where a tool has worked out the difference, the total is flagged: %s", (frame, right, wrong) => {
    const payout = { id: "e3", tool: "payout", source: "Sums", text: "$17,400 is payable.", data: { payable: 17_400 } };
    const evidence = [...EVIDENCE, payout];
    expect(excerpts(fill(frame, right), { evidence })).toEqual([]);
    expect(excerpts(fill(frame, wrong), { evidence })).toEqual([wrong]);
  });

  test("a list's total passes only with every row", () => {
    const rows = fc.shuffledSubarray([110, 1230, 3470, 2590, 4610, 1870], { minLength: 3 });
    fc.assert(
      fc.property(rows, fc.nat(), (values, at) => {
        const list = values.map((value) => `- Item: $${value}`).join("\n");
        const total = values.reduce((a, b) => a + b);
        const flagsOn = (sum) => check(`${list}\n\nTotal: $${sum}`, { evidence: [], given: [list] });
        expect(flagsOn(total)).toEqual([]);
        expect(flagsOn(total - values[at % values.length])).toHaveLength(1);
      }),
      { seed: 7, numRuns: 50 },
    );
  });

  test("a wrong equation's flag gives the right result", () => {
    expect(check("So $18,400 - $1,000 = $19,400.")).toEqual([
      {
        kind: "unsupported_amount",
        params: { cause: "miscalculated", stated: "$19,400", workings: "$18,400 - $1,000", result: 17400 },
        detail: "$18,400 - $1,000 comes to 17,400, not $19,400.",
        excerpt: "$19,400",
      },
    ]);
  });

  test("right arithmetic on a made-up number supports nothing", () => {
    expect(excerpts("$18,400 - 700 = $17,700")).toEqual(["$17,700"]);
  });

  test("an equation passes exactly when it is right", () => {
    const step = fc.tuple(fc.constantFrom("+", "-", "−"), fc.integer({ min: 1, max: 900 }));
    fc.assert(
      fc.property(fc.array(step, { minLength: 1, maxLength: 6 }), fc.integer({ min: -3, max: 3 }), (steps, error) => {
        const left = `$9000 ${steps.map(([sign, value]) => `${sign} $${value}`).join(" ")}`;
        const result = steps.reduce((sum, [sign, value]) => (sign === "+" ? sum + value : sum - value), 9000);
        expect(check(`${left} = $${result + error}`, { given: [left] })).toHaveLength(error ? 1 : 0);
      }),
      { seed: 6, numRuns: 50 },
    );
  });
});

describe("currencies", () => {
  test.each(["₩1,500", "1,500원", "€1,500"])("$1,500 is not %s", (sum) => {
    expect(check(`The limit is ${sum} [e1].`)).toMatchObject([{ params: { cause: "other_currency" }, excerpt: sum }]);
  });

  test("a bare $ may be any dollar, but a named one is no other", () => {
    expect(excerpts("It is $70.", { given: ["A$70"] })).toEqual([]);
    expect(excerpts("It is US$70.", { given: ["A$70"] })).toEqual(["US$70"]);
  });

  test("a bare cell is in its table's currency", () => {
    expect(excerpts("It is ₩2,500.", { given: ["Limits in USD\nCash | 2500"] })).toEqual(["₩2,500"]);
  });

  test("dollars are not taken off won", () => {
    expect(excerpts("₩900,000 - $1,000 = ₩899,000", { given: ["₩900,000"] })).toEqual(["₩899,000"]);
  });

  test.each([{ currency: "KRW" }, {}])("nor does a tool turn dollars into won, given %j", (currency) => {
    const flags = check("Pay ₩1,500 [e3].", {
      given: ["반지 3,000,000원"],
      evidence: [
        ...EVIDENCE,
        { id: "e3", tool: "payout", source: "payout", text: "Payable: ₩1,500", data: { payable: 1500 } },
      ],
      toolCalls: [
        { tool: "payout", by: "model", args: { amount: 3e6, limit: 1500, ...currency }, evidence: ["e3"], error: null },
      ],
    });
    expect(flags.map(({ params }) => [params.cause, params.stated])).toEqual([
      ["argument", "1,500 KRW"],
      ["from_tool", "₩1,500"],
    ]);
  });
});

describe("times, distances, shares and counts", () => {
  test.each([
    "It takes 28 minutes, or about half an hour, with fourteen stops and one change.",
    "A visit takes 1.5 hours, that is 1 hour 30 minutes, or an hour and a half.",
    "Tell us within sixty days, or two months.",
    "The walk is 1.2 km, or about 0.8 miles.",
    "It opens at 9:30 am and closes at 5 p.m.",
    "The ride is 28 minutes and the walk 12 minutes, 40 minutes in all.",
    "Leave at 9:30, ride for 28 minutes, and arrive at 9:58.",
    "It takes 25-30 minutes.",
    "Visit the museum 9:30-11:00. The 3 items are covered.",
    "六本木へ。3点の家財は21日に届きました。",
    "만일 천장이 새면 21일에 오세요.",
    "The loss was on March 3, 2026 (2026-03-03), and notice came 40 days later, on 12 April.",
    "1. See Section 7.2, clause 9 and page 44.\n2. Step 6 follows, on Day 3, at Exit A4.",
    "All 4 people can go, for three reasons.",
    "We pay 80 percent of the fence, and you pay 20%.",
    "所要時間は２８分、徒歩は約1.2キロ、見学は1時間半です。午後5時に閉まります。3月3日の事故は第7条により六十日以内に通知します。十分な時間があります。",
    "28분 걸리고 관람은 1시간 30분입니다. 오후 5시에 닫습니다. 2026년 3월 3일 사고는 제7조에 따라 60일 이내에 알려야 합니다. 네 명입니다.",
  ])("no flag: %s", (text) => expect(check(text)).toEqual([]));

  test.each([
    ["The ride takes # [e2].", "45 minutes"],
    ["The ride takes # [e2].", "28 hours"],
    ["The ride takes about # [e2].", "50 minutes"],
    ["Tell us within # [e1].", "ninety days"],
    ["Tell us within # [e1].", "30 business days"],
    ["Tell us within # [e1].", "3 days"],
    ["The walk is #.", "3 km"],
    ["The walk is #.", "500m"],
    ["It closes at #.", "18:00"],
    ["It closes at #", "8 p.m."],
    ["We pay # of a fence.", "75%"],
    ["It is # away.", "9 stops"],
    ["There were #.", "17 witnesses"],
    ["徒歩#です。", "２５分"],
    ["#に閉まります。", "午後8時"],
    ["# 이내에 알려야 합니다.", "14일"],
    ["# 걸립니다.", "두 시간"],
  ])("flag: %s %s", (frame, excerpt) => {
    expect(check(fill(frame, excerpt))).toMatchObject([{ kind: "unsupported_number", excerpt }]);
  });
});

describe("what models wrote earlier", () => {
  const opinion = 'The policy says "spills are always paid in full" [e1], so pay $7,777 within 9 days [e8].';
  const objection = {
    from: "business",
    text: 'Nothing says "spills are always paid in full" [e1]. The $7,777 and the 9 days of [e8] are made up out of thin air.',
  };

  test("a critique may repeat an invention to refute it, but not add one", () => {
    const more = { quotable: [opinion], refuting: true };
    expect(excerpts(objection.text, more)).toEqual([]);
    expect(excerpts(`${objection.text} Pay $6,666.`, more)).toEqual(["$6,666"]);
  });

  test("neither an objection nor the author's own past clears an invention", () => {
    expect(check(opinion, { quotable: [opinion, objection] })).toEqual(check(opinion));
    expect(check(opinion)).toHaveLength(4);
  });

  test.each([
    ['Business says they "are made up out of thin air".', 0],
    ['Business says the terms "are made up out of thin air" [e1].', 1],
    ['The policy says they "are made up out of thin air".', 1],
    ['As business says, "spills are always paid in full".', 1],
  ])("a peer's own words may be quoted as that peer's: %s", (text, count) => {
    expect(check(text, { quotable: [objection] })).toHaveLength(count);
  });

  test("a summary may repeat an opinion's figures, except those that were flagged", () => {
    const text = `${opinion} Or $18,400 - $1,000 = $17,400.`;
    expect(excerpts("Pay $17,400 or $7,777.", { checked: [{ text, flags: check(text) }] })).toEqual(["$7,777"]);
  });
});
