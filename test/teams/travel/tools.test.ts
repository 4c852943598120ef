import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitBudget } from "../../../teams/travel/advice/split-budget.ts";
import { sights } from "../../../teams/travel/data/sights.ts";
import * as tools from "../../../teams/travel/tools.ts";
import { stations } from "../../../teams/travel/transit/stations.ts";

const { budget, packing, sightseeing, transport } = tools;
const run = (tool, request, args = {}, earlierRequests = []) =>
  tool.run(tool.schema.parse(args), { request, earlierRequests, date: "2026-06-10" });
const textOf = (findings) => findings.map(({ text }) => text).join("\n");
const sum = (items) => Object.values(items).reduce((total, value) => total + value);

describe("a place that the team lacks", () => {
  test.each([
    "Half a day in Paris with kids",
    "How do I get from Kyoto Station to the Imperial Palace in Kyoto?",
    "London with kids: is the science museum good?",
    "what should i do in ljubljana with a toddler",
    "Reykjavik itinerary please",
    "We're in Porto. What should we see?",
    "A trip to Tokyo, and now a day trip to Takayama",
    "大阪の日本橋で何を見る？",
    "Is Helsinki cold in March?",
    "a rainy afternoon in buenos aires with my son",
    "フィレンツェ半日プラン",
    "프랑크푸르트 3월 옷차림",
    "松本で半日観光したい",
    "清水寺を観光したい",
    "부산에서 아이랑 갈 만한 곳",
    "여수 여행 준비물",
    "雨の会津若松、子連れで楽しめるところは？",
    "萩の見どころ",
    "津和野を半日ぶらぶらしたい",
    "2月の網走、服装どうする",
    "비 오는 군산, 아이랑 갈 만한 곳",
    "best museums in basel",
    "is it cold in oslo in march",
    "tampere packing list",
    "Kakunodate",
    "What's Tbilisi like in May?",
    "hey so galway tomorrow, what do i wear",
    "Two days in Nice",
    "Science museum in denver?",
    "Zermatt day trip from Tokyo",
    "網走 子連れ",
    "伊賀上野で半日",
    "来週ペルー行くんだけど何着ればいい",
    "行き先は指宿です。持ち物は？",
    "담양 뭐 입어",
    "노보리베쓰",
    "류블랴나 수족관",
    "크로아티아는 아이랑 가도 괜찮아?",
  ])("is unknown to every tool: %s", (request) => {
    for (const tool of Object.values(tools)) {
      const findings = run(tool, request);
      expect(findings[0].text).toContain("unknown");
      expect(findings.filter(({ data }) => data)).toEqual([]);
      expect(textOf(findings)).not.toContain("°C");
    }
  });
});

test.each([
  "sightseing ideas",
  "Can I wear a kimono in summer?",
  "where to eat tempura and okonomiyaki",
  "My daughter Hana loves trains. Where to go?",
  "Going with Sarah and Tom, what should we see?",
  "恐竜 博物館",
  "佐藤と山本と3人で観光",
  "両国 観光",
  "뭐 가지고 가야하나요",
  "여자친구랑 데이트하기 좋은 미술관",
  "만 오천 엔으로 4인 가족 가능?",
])("an ordinary word is no town: %s", (request) => {
  expect(textOf(run(sightseeing, request))).not.toContain("unknown");
});

describe("sightseeing", () => {
  test("knows at least 80 sights, each in Tokyo and at real stations or off the network", () => {
    const known = stations.map(({ name }) => name);
    expect(sights.length).toBeGreaterThanOrEqual(80);
    for (const sight of sights) {
      expect(known).toEqual(expect.arrayContaining(sight.stations));
      expect(sight.stations.length === 0).toBe(Boolean(sight.area.railway));
      expect(Math.hypot(sight.latitude - 35.68, sight.longitude - 139.75)).toBeLessThan(0.2);
    }
  });

  test("every sight is in its own plan, by each of its three names", () => {
    for (const { names } of sights) {
      // Two sights share their Japanese name with a station, which stands for the district.
      for (const place of Object.values(names).filter((name) => !stations.some(({ ja }) => ja === name))) {
        expect(
          run(sightseeing, "", { place })[0].data.stops.map(({ name }) => name),
          place,
        ).toContain(names.en);
      }
    }
  });

  test("every station gets half a day that suits children, with a rest and an indoor switch", () => {
    for (const { name } of stations) {
      const findings = run(sightseeing, "with my 5-year-old", { place: `${name} Station` });
      const { stops, minutes } = findings[0].data;
      expect(
        stops.every(({ suitsChildren }) => suitsChildren),
        name,
      ).toBe(true);
      expect(minutes, name).toBeLessThanOrEqual(240);
      expect(textOf(findings), name).toMatch(/Rest in a café[\s\S]*Indoor switch/);
    }
  });

  test.each([
    ["rain in the afternoon", [false, false, true, true]],
    ["rain in the morning", [true, true, false, false]],
  ])("is indoors for %s", (rain, indoor) => {
    expect(run(sightseeing, `Asakusa with a child, ${rain}`)[0].data.stops.map((stop) => stop.indoor)).toEqual(indoor);
  });

  test("stays indoors on a wet day", () => {
    const { stops } = run(sightseeing, "雨の日の上野")[0].data;
    expect(stops.length).toBeGreaterThan(1);
    expect(stops.every(({ indoor, area }) => indoor && area === "Ueno")).toBe(true);
  });

  const stopsOf = (request) => run(sightseeing, request)[0].data.stops.map(({ name }) => name);

  test("an area with little shelter keeps its best-known sight in the rain, unless indoors is asked for", () => {
    const indoors = ["Asakusa Culture Tourist Information Center", "Drum Museum"];
    expect(stopsOf("Asakusa with a child, and it may rain")).toEqual(["Senso-ji", ...indoors]);
    expect(stopsOf("Indoor places in rainy Asakusa")).not.toContain("Senso-ji");
  });

  test.each([
    ["an aquarium for a toddler", "Sumida Aquarium"],
    ["のんびり散歩できる庭園", "Imperial Palace East Gardens"],
    ["롯폰기 미술관", "Mori Art Museum"],
  ])("has the kind of sight asked for: %s", (request, sight) => {
    expect(stopsOf(request)).toContain(sight);
  });

  test.each(["We already did Senso-ji. What else is in Asakusa?", "浅草寺はもう行ったので、浅草の他のところ"])(
    "leaves out what they have seen: %s",
    (request) => {
      expect(stopsOf(request)).toContain("Nakamise Street");
      expect(stopsOf(request)).not.toContain("Senso-ji");
    },
  );

  test("says when it chose the area", () => {
    expect(textOf(run(sightseeing, "What should I see?"))).toContain("assumed");
  });
});

describe("packing", () => {
  test("follows the month, the rain and the children", () => {
    const summer = textOf(run(packing, "Ueno in August, no rain"));
    expect(summer).toMatch(/24 to 31°C.*sunscreen[\s\S]*Small-bag rule/);
    expect(summer).not.toMatch(/umbrella|child|Assumed/);
    expect(textOf(run(packing, "A rainy January day with a baby"))).toMatch(
      /warm coat[\s\S]*umbrella.*raincoat.*nappies/,
    );
  });

  test("takes the task's month, and says so", () => {
    expect(run(packing, "Ueno")[0].text).toMatch(/June.*Assumed: the current month/);
  });
});

describe("transport", () => {
  test.each([
    ["2 adults and kids aged 4 and 7, from Ueno to Asakusa", "445 yen one way, 890 yen return"],
    ["大人2人と4歳と7歳の子どもで上野から浅草まで", "片道445円、往復890円"],
    ["어른 2명, 4살과 7살 아이, 우에노에서 아사쿠사까지", "편도 445엔, 왕복 890엔"],
  ])("prices the party in its language: %s", (request, fares) => {
    const [best] = run(transport, request);
    expect(best.text).toContain(fares);
    expect(best.data).toMatchObject({
      legs: [{ line: "Ginza Line", from: "Ueno", to: "Asakusa" }],
      fare: { adult: 178, child: 89, currency: "JPY", estimated: false },
    });
  });

  test.each([
    ["How do I get to Asakusa?", "Assumed start: Tokyo Station"],
    ["Which train?", "destination is unknown"],
    ["akihabra to ginza", "Did you mean Akihabara?"],
    ["秋葉腹から銀座への行き方", "「秋葉原」のことですか"],
    ["아키하바러에서 긴자 가는 길", "혹시 아키하바라"],
    ["from Shinjuku to the Ghibli Museum", "JR Chuo Line"],
    ["from Kaminarimon to Senso-ji", "walk"],
    ["from Ueno to Ginza, and from Shibuya to Roppongi", "Not looked up: from Shibuya to Roppongi"],
  ])("says what it could not settle: %s", (request, note) => {
    expect(run(transport, request)[0].text).toContain(note);
  });
});

test.each(["as a family", "fewest transfers", "乗り換え少なめで", "환승 적게"])(
  "%s puts fewer changes first",
  (wish) => {
    const changes = (request) => run(transport, request, { from: "Shibuya", to: "Akihabara" })[0].data.changes;
    expect([changes(""), changes(wish)]).toEqual([1, 0]);
  },
);

describe("budget", () => {
  test("refuses a negative total, and estimates instead", () => {
    const [{ text, data }] = run(budget, "My budget is -3000 yen");
    expect(text).toContain("cannot be negative");
    expect(data.total).toBe(3200);
  });

  test("splits by shares when no journey is known", () => {
    const items = { transport: 2000, meals: 3520, snacks: 1040, reserve: 1440 };
    expect(run(budget, "8,000 yen in Asakusa")[0].data).toEqual({ total: 8000, currency: "JPY", items });
  });

  test("a follow-up keeps the journey and the party", () => {
    const [{ data }] = run(budget, "예산을 5천 엔으로 줄여줘", {}, [
      "어른 2명, 7살 아이, 우에노에서 아사쿠사까지, 8천 엔",
    ]);
    expect(data).toMatchObject({ total: 5000, items: { transport: 890 } });
  });

  test("estimates when there is no total", () => {
    const items = { transport: 712, meals: 3000, snacks: 1000, reserve: 988 };
    expect(run(budget, "2 adults from Ueno to Asakusa")[0].data).toEqual({ total: 5700, currency: "JPY", items });
  });

  test("calls out a total below the fares", () => {
    const [{ text, data }] = run(budget, "2 adults from Ueno to Asakusa with 500 yen");
    expect(text).toContain("cannot cover the fares of 712 yen. It is 212 yen short");
    expect(data.items).toEqual({ transport: 500, meals: 0, snacks: 0, reserve: 0 });
  });

  test("multiplies a sum for each person", () => {
    expect(run(budget, "3 adults, 2,000 yen per person")[0].data.total).toBe(6000);
  });

  test("never takes another currency for yen", () => {
    const [split, comparison] = run(budget, "$100, from Ueno to Asakusa");
    expect(split.data).toMatchObject({ total: 100, currency: "USD", items: { transport: 25 } });
    expect(comparison.text).toContain("356 yen");
  });

  test("items are never negative and add up to the total", () => {
    fc.assert(
      fc.property(fc.nat(10_000_000), fc.option(fc.nat(20_000), { nil: undefined }), (total, fares) => {
        const items = splitBudget(total, fares);
        expect(sum(items)).toBe(total);
        expect(Math.min(...Object.values(items))).toBeGreaterThanOrEqual(0);
      }),
      { seed: 1 },
    );
  });

  test("transport is the return fare that the transport tool gives", () => {
    const station = fc.constantFrom(...stations.map(({ name }) => `${name} Station`));
    const party = { adults: fc.integer({ min: 1, max: 4 }), childAges: fc.array(fc.nat(17), { maxLength: 4 }) };
    fc.assert(
      fc.property(fc.record({ from: station, to: station, ...party }), (args) => {
        const [{ data }] = run(budget, "100,000 yen", args);
        const [, fare = "0"] = /([\d,]+) yen return/.exec(run(transport, "", args)[0].text) ?? [];
        expect(data.items.transport).toBe(Number(fare.replace(",", "")));
        expect(sum(data.items)).toBe(100_000);
      }),
      { seed: 3, numRuns: 50 },
    );
  });
});

test("a further place that the team lacks adds no stop to the plan", () => {
  const stopsFor = (request) => run(sightseeing, request)[0].data.stops;
  expect(stopsFor("We will visit Ueno, and then go to Paris.")).toEqual(stopsFor("We will visit Ueno."));
});

test.each([{ adults: 1.5 }, { adults: 100 }, { childAges: [-1] }, { totalYen: -1 }])("%j is refused", (args) => {
  expect(budget.schema.safeParse(args).success).toBe(false);
});

test("까지 before a word of asking names no place", () => {
  for (const tool of [sightseeing, packing, transport, budget]) {
    expect(textOf(run(tool, "신주쿠에서 우에노 가요. 가는 법, 예산 배분까지 알려 주세요."))).not.toContain("배분");
  }
});
