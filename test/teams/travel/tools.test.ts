import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Finding } from "../../../contracts/opinion.ts";
import { splitBudget } from "../../../teams/travel/advice/split-budget.ts";
import { sights } from "../../../teams/travel/data/sights.ts";
import { WEEKDAYS } from "../../../teams/travel/language.ts";
import { budget, packing, facts as schema, sightseeing, transport } from "../../../teams/travel/tools.ts";
import { stations } from "../../../teams/travel/transit/stations.ts";

const TOOLS = [sightseeing, packing, transport, budget];
const DEFAULTS = schema.parse({});

function run(tool, facts, { request = "Hello", args = {} } = {}) {
  const assumed = Object.keys(DEFAULTS).filter((name) => !(name in facts));
  const task = { request, earlierRequests: [], date: "2026-06-10", facts: { ...DEFAULTS, ...facts }, assumed };
  return tool.run(tool.schema.parse(args), task).map((finding) => Finding.parse(finding));
}
const first = (...given) => run(...given)[0];
const stopsOf = (facts) => first(sightseeing, facts).data.stops;
const namesOf = (facts) => stopsOf(facts).map(({ name }) => name);
const sum = (items) => Object.values(items).reduce((total, value) => total + value);

test.each(["Kyoto", "Ljubljana"])("every tool says first that it has no facts on %s", (to) => {
  for (const tool of TOOLS) {
    const findings = run(tool, { to, budget: 9000, days: 2 });
    expect(findings[0].caveat).toBe(`This team has no facts on ${to}.`);
    expect(findings.filter(({ data }) => data)).toEqual([]);
  }
});

test("every tool says what the team cannot answer", () => {
  for (const tool of TOOLS) {
    const { caveat } = first(tool, { from: "Ueno", to: "Ginza", cannotAnswer: ["restaurant"] });
    expect(caveat).toBe("This team cannot answer about restaurants or food.");
  }
});

describe("sightseeing", () => {
  test("every sight is in Tokyo, at real stations or off the network, and has hours", () => {
    const known = stations.map(({ name }) => name);
    for (const sight of sights) {
      expect(known).toEqual(expect.arrayContaining(sight.stations));
      expect(sight.stations.length === 0).toBe(Boolean(sight.area.railway));
      expect(Math.hypot(sight.latitude - 35.68, sight.longitude - 139.75)).toBeLessThan(0.2);
      expect(sight.closes - sight.opens).toBeGreaterThanOrEqual(sight.minutes);
    }
  });

  test("a sight that is asked for is in its own plan", () => {
    for (const { names, opens } of sights) {
      expect(namesOf({ to: names.en, startHour: Math.max(10, opens / 60) }), names.en).toContain(names.en);
    }
  });

  test("no stop is closed, outside its hours, wet, unfit for children or made twice", () => {
    const trips = fc.record({
      to: fc.constantFrom(...sights.map(({ area }) => area.names.en), "Tokyo", "Nerima"),
      days: fc.integer({ min: 1, max: 5 }),
      weekday: fc.constantFrom(...WEEKDAYS),
      startHour: fc.integer({ min: 6, max: 22 }),
      rain: fc.boolean(),
      children: fc.nat(1),
    });
    const holds = (facts) => {
      const stops = stopsOf(facts);
      expect(new Set(stops.map(({ name }) => name)).size).toBe(stops.length);
      for (const { name, day, at, minutes } of stops) {
        const sight = sights.find(({ names }) => names.en === name);
        const [hour, minute] = at.split(":").map(Number);
        expect(sight.closedOn).not.toContain((WEEKDAYS.indexOf(facts.weekday) + day - 1) % 7);
        expect(hour * 60 + minute).toBeGreaterThanOrEqual(Math.max(sight.opens, day === 1 ? facts.startHour * 60 : 0));
        expect(hour * 60 + minute + minutes).toBeLessThanOrEqual(sight.closes);
        expect(sight.indoor || !facts.rain).toBe(true);
        expect(sight.suitsChildren || !facts.children).toBe(true);
      }
    };
    fc.assert(fc.property(trips, holds), { seed: 1, numRuns: 100 });
  });

  test("says first that a sight is closed, and moves it to a day when it is open", () => {
    const monday = { to: "Ueno Zoo", weekday: "Monday" };
    expect(first(sightseeing, monday).caveat).toBe("Usually closed on Monday: Ueno Zoo.");
    expect(stopsOf({ ...monday, days: 2 }).find(({ name }) => name === "Ueno Zoo").day).toBe(2);
    expect(first(sightseeing, { to: "Ueno", weekday: "Monday", likes: ["museums"] }).caveat).toContain(
      "Tokyo National Museum",
    );
    expect(first(sightseeing, { to: "Ueno Zoo", startHour: 19 }).caveat).toContain(
      "Not open at that time: Ueno Zoo (9:30–17:00)",
    );
    expect(first(sightseeing, { to: "Ueno Zoo", date: "2026-12-31" }).caveat).toContain("New Year");
  });

  test("is indoors for the wet half of a day", () => {
    const stops = stopsOf({ to: "Asakusa", rain: true, rainTime: "afternoon" });
    expect(stops[0].name).toBe("Senso-ji");
    expect(stops.filter(({ at }) => at >= "12:00").map(({ indoor }) => indoor)).not.toContain(false);
  });

  test("plans five days of a longer trip, and says so", () => {
    const { data, caveat, figure } = first(sightseeing, { days: 7 });
    expect([...new Set(data.stops.map(({ day }) => day))]).toEqual([1, 2, 3, 4, 5]);
    expect(caveat).toBe("Only the first 5 of the 7 days are planned.");
    expect(figure.steps[0]).toMatchObject({ at: "Day 1 10:00", label: "Senso-ji" });
  });

  test("heeds likes and what to leave out, and says when it chose the area", () => {
    expect(namesOf({ to: "Oshiage", likes: ["animals"], hours: 3 })).toContain("Sumida Aquarium");
    expect(namesOf({ to: "Asakusa", skip: ["Senso-ji"] })).not.toContain("Senso-ji");
    expect(first(sightseeing, {}).caveat).toContain("Asakusa in Tokyo is assumed");
  });
});

test("packing follows the month, the rain and the children", () => {
  const summer = first(packing, { to: "Ueno", month: 8 }).text;
  expect(summer).toMatch(/sunscreen.*24 to 31°C[\s\S]*Small-bag rule/);
  expect(summer).not.toMatch(/umbrella|child|Assumed/);
  expect(first(packing, { date: "2027-01-10", rain: true, childAges: [1] }).text).toMatch(
    /warm coat.*umbrella.*raincoat.*nappies/,
  );
  expect(first(packing, { to: "Ueno" }).text).toMatch(/June.*Assumed: the current month/);
});

describe("transport", () => {
  test.each([
    ["Hello", "445 yen one way, 890 yen return"],
    ["運賃を教えて", "片道445円、往復890円"],
    ["요금은요?", "편도 445엔, 왕복 890엔"],
  ])("prices the party in the language of %s", (request, fares) => {
    const best = first(
      transport,
      { from: "Ueno", to: "Asakusa", adults: 2, children: 2, childAges: [4, 7] },
      { request },
    );
    expect(best.text).toContain(fares);
    expect(best.data.fare).toEqual({ adult: 178, child: 89, currency: "JPY", estimated: false });
  });

  test.each([
    [{ to: "Asakusa" }, "Assumed start: Tokyo Station"],
    [{}, "destination is unknown"],
    [{ from: "akihabra", to: "Ginza" }, "did you mean Akihabara?"],
    [{ from: "Shinjuku", to: "Shibamata" }, "Keisei lines"],
    [{ from: "Kaminarimon", to: "Senso-ji" }, "walk"],
    [
      { from: "Haneda", to: "Shinagawa" },
      "Keikyu Line from Haneda Airport to Shinagawa, about 20 min with no changes, for 327 yen (estimate)",
    ],
    [{ from: "Narita", to: "Ueno" }, "Keisei Skyliner"],
    [{ from: "Shinjuku", to: "Disneyland" }, "JR Keiyo Line to Maihama"],
    [{ from: "Shimbashi", to: "Odaiba" }, "Yurikamome"],
    [
      { from: "Shinjuku", to: "Asakusa", children: 1 },
      "It is best because it is the cheapest and has the fewest changes. Another way saves 9 min but costs 20 yen more.",
    ],
  ])("%j: %s", (facts, words) => {
    const { caveat = "", text } = first(transport, facts);
    expect(caveat + text).toContain(words);
  });

  test("a second journey takes a call with arguments", () => {
    const facts = { from: "Ueno", to: "Ginza", thenFrom: "Shibuya", also: ["Roppongi"] };
    expect(first(transport, facts).incomplete).toBe(true);
    const second = first(transport, facts, { args: { from: "Shibuya", to: "Roppongi" } });
    expect([second.incomplete, second.data.legs[0].from]).toEqual([false, "Shibuya"]);
  });
});

describe("budget", () => {
  test("has the fares that transport gives, also from an assumed start and over several days", () => {
    const station = fc.constantFrom(...stations.map(({ name }) => `${name} Station`));
    const party = { adults: fc.integer({ min: 1, max: 4 }), children: fc.nat(3) };
    const trips = fc.record({
      from: fc.option(station, { nil: undefined }),
      to: station,
      days: fc.constantFrom(1, 3),
      ...party,
    });
    const holds = (facts) => {
      const [, fare = "0"] =
        /([\d,]+) yen return/.exec(first(transport, facts).text) ??
        /party about ([\d,]+)/.exec(first(transport, facts).text) ??
        [];
      expect(first(budget, { ...facts, budget: 200_000 }).data.items.transport).toBe(Number(fare.replace(",", "")));
    };
    fc.assert(fc.property(trips, holds), { seed: 3, numRuns: 30 });
  });

  test("is spread over the days, and multiplied where it is for each person or day", () => {
    expect(first(budget, { budget: 30_000, days: 3 }).text).toMatch(/for 3 days.*about 10,000 yen a day/);
    expect(first(budget, { budget: 2000, budgetPer: "person and day", adults: 3, days: 2 }).data.total).toBe(12_000);
  });

  test("estimates when there is no total", () => {
    const items = { transport: 712, meals: 3000, snacks: 1000, reserve: 988 };
    const { data, figure } = first(budget, { from: "Ueno", to: "Asakusa", adults: 2, hours: 4 });
    expect(data).toEqual({ total: 5700, currency: "JPY", items });
    expect(figure.bars.map(({ value }) => value)).toEqual(Object.values(items));
  });

  test("calls out a total below the fares", () => {
    const { text } = first(budget, { from: "Ueno", to: "Asakusa", adults: 2, budget: 500 });
    expect(text).toContain("cannot cover the fares of 712 yen. It is 212 yen short");
  });

  test("never takes another currency for yen", () => {
    const { data, caveat } = first(budget, { budget: 100, currency: "USD" });
    expect(data).toMatchObject({ total: 100, currency: "USD", items: { transport: 25 } });
    expect(caveat).toContain("cannot say whether 100 USD is enough");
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
});
