import { describe, expect, test } from "vitest";
import { valuesOf } from "../../../contracts/fact-values.ts";
import { statementsIn } from "../../../graphs/route/reading-prompt.ts";
import { settleFacts } from "../../../graphs/route/settle-facts.ts";
import { placesNamed } from "../../../teams/travel/data/gazetteer.ts";
import { Asked } from "../../../teams/travel/facts/asked.ts";
import { EXAMPLES } from "../../../teams/travel/facts/examples.ts";
import { facts as schema } from "../../../teams/travel/tools.ts";

/** Files each entry under the subject that takes it, as the model does. */
const formOf = (entries) =>
  Object.fromEntries(
    Object.entries(Asked.shape).map(([subject, list]) => [
      subject,
      subject === "places" ? null : entries.filter((one) => list.safeParse([one]).success),
    ]),
  );

/** `entries` are the model's, and null reads without a model. */
async function read(request, entries, known = {}, places = {}) {
  const before = {
    facts: Object.fromEntries(Object.entries(known).map(([name, value]) => [name, { value, by: "model" }])),
  };
  const unread = [{ request, attachments: [] }];
  const { facts, unreadFacts } = await settleFacts(
    { schema, before, unread, readRequests: [], given: {}, date: "2026-06-10" },
    entries && statementsIn({ ...formOf(entries), places }),
  );
  return { ...valuesOf(facts), ...(unreadFacts.length && { unreadFacts }) };
}
/** The request is the quotes themselves. */
const stated = (statements, known) => read(statements.map(({ quote }) => quote).join(", "), statements, known);

test("every worked example labels the places that code finds", () => {
  for (const { request, facts } of EXAMPLES)
    expect(Object.keys(facts.places ?? {})).toEqual(schema.meta().mentions(request).places);
});

test("every worked example passes the checks", async () => {
  for (const { request, facts } of EXAMPLES)
    expect(
      (await read(request, Object.values(facts).filter(Array.isArray).flat(), { budget: 4000 }, facts.places))
        .unreadFacts,
      request,
    ).toBeUndefined();
});

describe("code computes", () => {
  test.each([
    ["two adults and a child", "a child", 3, { adults: 2, children: 1 }],
    ["大人3人と子ども1人", "子ども1人", 4, { adults: 3, children: 1 }],
    ["어른 2명과 아이 1명", "아이 1명", 3, { adults: 2, children: 1 }],
    ["two adults and a child", "a child", 5, { children: 1, unreadFacts: ["adults"] }],
  ])("the adults of %s, with %s, from a group of %d", async (quote, child, wholeGroup, expected) => {
    const entries = [
      { quote, wholeGroup },
      { quote: child, children: 1, ages: [] },
    ];
    expect(await read(quote, entries)).toEqual(expected);
  });

  test("the party", async () => {
    expect(
      await stated([
        { quote: "my wife", companions: 1 },
        { quote: "her two sisters", companions: 2 },
      ]),
    ).toEqual({ adults: 4 });
    expect(await stated([{ quote: "my husband", adults: 1 }])).toEqual({ adults: 2 });
    expect(await stated([{ quote: "a friend", companions: 1 }], { adults: 3 })).toEqual({ adults: 4 });
    expect(
      await stated([
        { quote: "five of us", wholeGroup: 5 },
        { quote: "4 and 7", children: 2, ages: [4, 7] },
      ]),
    ).toEqual({ adults: 3, children: 2, childAges: [4, 7] });
  });

  test.each([
    [
      { quote: "8 months old", children: 1, ages: [8] },
      { children: 1, childAges: [0] },
    ],
    [
      { quote: "生後18か月と5歳", children: 2, ages: [18, 5] },
      { children: 2, childAges: [1, 5] },
    ],
    [
      { quote: "아홉 살", children: 1, ages: [9] },
      { children: 1, childAges: [9] },
    ],
    [{ quote: "my wife and our 4-year-old", wholeGroup: 3 }, { unreadFacts: ["adults"] }],
    [{ quote: "trois adultes", adults: 3 }, { unreadFacts: ["adults"] }],
  ])("the people of %j", async (entry, expected) => {
    expect(await stated([entry])).toEqual(expected);
  });

  test("that the party is unread, when the model passes over a count of people", async () => {
    expect(await read("What can four adults see?", [])).toEqual({ unreadFacts: ["adults"] });
    expect(await read("What does it cost for one person?", [])).toEqual({});
  });

  test("a sum, from its words and not from the model's number", async () => {
    expect(await stated([{ quote: "2万5千円", budget: 2500 }])).toEqual({ budget: 25000, currency: "JPY" });
    expect(await stated([{ quote: "50만 원", budget: 50 }])).toEqual({ budget: 500000, currency: "KRW" });
    expect(await stated([{ quote: "cheap", budget: 3000 }])).toEqual({ unreadFacts: ["budget"] });
  });

  test("a change of budget", async () => {
    const known = { budget: 10000 };
    expect((await stated([{ quote: "by 20%", percentChange: -20 }], known)).budget).toBe(8000);
    expect((await stated([{ quote: "2,000 more", added: 2000 }], known)).budget).toBe(12000);
    expect(
      (
        await stated(
          [
            { quote: "10,000 yen", budget: 10000 },
            { quote: "6,000 yen", budget: 6000 },
          ],
          known,
        )
      ).budget,
    ).toBe(6000);
    expect(await stated([{ quote: "half", percentChange: -50 }])).toEqual({ unreadFacts: ["budget"] });
  });

  test.each([
    ["What about tomorrow?", { date: "2026-06-11" }],
    ["We arrive the day after tomorrow.", { date: "2026-06-12" }],
    ["모레 가요", { date: "2026-06-12" }],
    ["3월 5일에 가요", { date: "2027-03-05" }],
    ["9月21日に行きます", { date: "2026-09-21" }],
    ["We come on 03/04/2027.", { unreadFacts: ["date"] }],
    ["来週の火曜に", { weekday: "Tuesday" }],
    ["is it open on sundays in late june", { weekday: "Sunday", month: 6 }],
    ["12月に行きます", { weekday: "Monday", month: 12 }],
    ["来月です", { weekday: "Monday", month: 7 }],
    ["It may rain. May I bring a dog?", { weekday: "Monday" }],
  ])("the day of %s, after a request for a Monday", async (request, facts) => {
    expect(await read(request, [], { weekday: "Monday" })).toEqual(facts);
  });

  test("a longer trip", async () => {
    expect(await stated([{ quote: "two more days", daysAdded: 2 }], { days: 3 })).toEqual({ days: 5 });
    expect(await stated([{ quote: "2泊3日", lengthInDays: 2 }])).toEqual({ days: 3 });
    const stretches = [
      { quote: "four days", lengthInDays: 4 },
      { quote: "one day of it", lengthInDays: 1 },
    ];
    expect(await stated(stretches)).toEqual({ days: 4 });
  });

  test("no fact that its words do not bear out", async () => {
    expect(await stated([{ quote: "午前中に", lengthInHours: 8 }])).toEqual({});
    expect(await stated([{ quote: "rainy season", lengthInDays: 0 }])).toEqual({});
    expect(await stated([{ quote: "반나절", lengthInDays: 0.5 }])).toEqual({ hours: 4 });
    expect(await stated([{ quote: "4 days in town", adults: 4 }])).toEqual({});
    expect(await stated([{ quote: "August", rain: "yes" }])).toEqual({ month: 8 });
    expect(await stated([{ quote: "late August", rain: "morning" }])).toEqual({ month: 8 });
    expect(await read("토요일에 가요", [{ quote: "요일", timeOfDay: "evening" }])).toEqual({ weekday: "Saturday" });
    expect(await stated([{ quote: "what will the day cost", budget: 0 }])).toEqual({});
    expect(await stated([{ quote: "1日案内", budget: 1 }])).toEqual({});
    expect(await stated([{ quote: "students", companions: 3 }])).toEqual({});
    const party = [
      { quote: "大人3人", adults: 3 },
      { quote: "2万5千円", adults: 3 },
    ];
    expect((await stated(party)).adults).toBe(3);
  });

  test.each([
    [{ quote: "Friday evening", date: true }, 18],
    [{ quote: "토요일 저녁", clock: "Saturday evening" }, 18],
    [{ quote: "日曜の午後", clock: "15:00" }, 13],
    [{ quote: "Sunday at 7pm", clock: "19:00" }, 19],
    [{ quote: "木曜の18時以降", clock: "Thu 18" }, 18],
    [{ quote: "indoors", timeOfDay: "morning" }, undefined],
  ])("the start, from the words of %j", async (entry, startHour) => {
    expect((await stated([entry])).startHour).toBe(startHour);
  });

  test("a question about the forecast, unless its words say that it will rain", async () => {
    const withRain = (rain) =>
      stated([
        { quote: "forecast", topic: "forecast" },
        { quote: "the forecast", rain },
      ]);
    expect((await withRain("no")).cannotAnswer).toEqual(["forecast"]);
    expect(await withRain("yes")).toEqual({ rain: true });
  });

  test("no length from a part of a date", async () => {
    const entries = [
      { quote: "July 7", date: true },
      { quote: "7", daysAdded: 7 },
    ];
    expect(await stated(entries)).toEqual({ date: "2026-07-07" });
  });

  test("no time of day from words about the rain", async () => {
    const entries = [
      { quote: "rain in the afternoon", rain: "afternoon" },
      { quote: "afternoon", timeOfDay: "afternoon" },
    ];
    expect(await read("There is rain in the afternoon.", entries)).toEqual({ rain: true, rainTime: "afternoon" });
  });

  test("a trip to Tokyo and another city", async () => {
    expect(await read("Kyoto, then Tokyo", [], {}, { Kyoto: "to", Tokyo: "to" })).toEqual({
      to: "Tokyo",
      also: ["Kyoto"],
    });
  });

  test("the places, from the label on each listed name and from unlisted ones", async () => {
    const request = "A friend in Osaka says: go from Ueno to Ginza and Ljubljana, but not to Senso-ji.";
    const places = { Osaka: "other", Ueno: "from", Ginza: "to", "Senso-ji": "skip" };
    const others = [
      { quote: "to Ginza", is: "from" },
      { quote: "Ljubljana", is: "to" },
    ];
    expect(await read(request, others, {}, places)).toEqual({
      from: "Ueno",
      to: "Ginza",
      also: ["Ljubljana"],
      skip: ["Senso-ji"],
    });
  });

  test("no change with no sum in its words", async () => {
    const quarter = [{ quote: "a quarter off", added: 25 }];
    expect(await stated(quarter, { budget: 8000 })).toEqual({ budget: 8000, unreadFacts: ["budget"] });
  });

  test("what could not be answered is forgotten at the next request", async () => {
    expect(await read("Thanks", [], { to: "Ueno", cannotAnswer: ["timetable"] })).toEqual({ to: "Ueno" });
  });
});

test.each([
  ["our hotel in Ginza", "Ginza"],
  ["品川のホテル", "Shinagawa"],
  ["涩谷", "Shibuya"],
  ["하네다 공항에서", "Haneda Airport"],
  ["SENSŌ JI", "Senso-ji"],
  ["the Imperial Palace in Kyoto", "Kyoto"],
  ["Tokyo Disneyland", "Tokyo Disneyland"],
  ["Ljubljana", "Ljubljana"],
])("%s is %s", (words, name) => {
  expect(placesNamed(words)[0].names.en).toBe(name);
});

test.each([
  [
    "From Tokyo Station to Asakusa for 8,000 yen",
    { from: "Tokyo Station", to: "Asakusa", budget: 8000, currency: "JPY" },
  ],
  ["羽田空港から品川のホテルまで", { from: "Haneda Airport", to: "Shinagawa" }],
  ["신주쿠에서 우에노까지 간다", { from: "Shinjuku", to: "Ueno" }],
  ["从新宿到浅草", { from: "Shinjuku", to: "Asakusa" }],
  ["아사쿠사에서 반나절", { to: "Asakusa" }],
  ["I doubt it will rain, with my wife and her two sisters", {}],
  ["We can't afford 10,000 yen. Try 6,000 yen.", { unreadFacts: ["budget"] }],
  ["I stay in Shinjuku. Is Ueno nice?", { also: ["Shinjuku", "Ueno"], unreadFacts: ["to"] }],
])("without a model, only what is plain is read: %s", async (request, facts) => {
  expect(await read(request, null)).toEqual(facts);
});
