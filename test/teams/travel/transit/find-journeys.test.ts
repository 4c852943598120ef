import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findJourneys, WALK } from "../../../../teams/travel/transit/find-journeys.ts";
import { passageBetween } from "../../../../teams/travel/transit/interchanges.ts";
import { lines } from "../../../../teams/travel/transit/lines.ts";
import { stations } from "../../../../teams/travel/transit/stations.ts";

const find = (from, to, fewestChanges = false) =>
  findJourneys([from].flat(), [to].flat(), fewestChanges ? "fewest changes" : undefined);
const told = ({ legs }) => legs.map(({ line, to }) => `${line} to ${to}`).join(", ");
const lineOf = (leg) => lines.find(({ name }) => name === leg.line);
const serves = (line, station) => line.stops.some((stop) => stop.station === station);
const ridesOf = ({ legs }) => legs.filter((leg) => leg.line !== WALK);
const allMetro = (journey) => ridesOf(journey).every((leg) => lineOf(leg).operator === "metro");

describe("well-known journeys", () => {
  test("Tokyo to Asakusa keeps to the Metro, with the quicker and dearer way by Kanda next", () => {
    const [first, second] = find("Tokyo", "Asakusa");
    expect(first).toEqual({
      legs: [
        { line: "Marunouchi Line", from: "Tokyo", to: "Ginza", minutes: 2 },
        { line: "Ginza Line", from: "Ginza", to: "Asakusa", minutes: 17 },
      ],
      minutes: 25,
      changes: 1,
      fare: { adult: 209, child: 104, currency: "JPY", estimated: false },
    });
    expect(told(second)).toBe("JR Chuo Line (rapid) to Kanda, Ginza Line to Asakusa");
  });

  test.each([
    ["Asakusa", "Shibuya", "Ginza Line to Shibuya", 33],
    ["Tokyo", "Shinjuku", "Marunouchi Line to Shinjuku", 18],
    ["Shibuya", "Ebisu", "JR Yamanote Line to Ebisu", 2],
    ["Tamachi", "Osaki", "JR Yamanote Line to Osaki", 8],
    ["Osaki", "Tamachi", "JR Yamanote Line to Tamachi", 8],
    ["Asakusa", "Oshiage", "Toei Asakusa Line to Oshiage", 3],
    ["Tokyo", "Shibuya", "Marunouchi Line to Akasaka-mitsuke, Ginza Line to Shibuya", 19],
    ["Hikarigaoka", "Roppongi", "Toei Oedo Line to Roppongi", 33],
    ["Hikarigaoka", "Iidabashi", "Toei Oedo Line to Tochomae, Toei Oedo Line to Iidabashi", 38],
    ["Harajuku", "Nezu", "Walk to Meiji-jingumae, Chiyoda Line to Nezu", 26],
  ])("%s to %s", (from, to, way, minutes) => {
    const [first] = find(from, to);
    expect(told(first)).toBe(way);
    expect(Math.abs(first.minutes - minutes)).toBeLessThanOrEqual(2);
  });

  test("a walk inside an interchange is a leg, and no change of its own", () => {
    const journey = find("Honjo-azumabashi", "Akebonobashi").find(({ legs }) => legs.length === 3);
    expect(told(journey)).toBe(
      "Toei Asakusa Line to Higashi-nihombashi, Walk to Bakuro-yokoyama, Toei Shinjuku Line to Akebonobashi",
    );
    expect(journey.changes).toBe(1);
  });

  test("fewest changes puts the direct train first, and still offers the quicker way", () => {
    const [first, second] = find("Tokyo", "Shibuya", true);
    expect(told(first)).toBe("JR Yamanote Line to Shibuya");
    expect(second.minutes).toBeLessThan(first.minutes);
  });

  test("takes the best of several stations", () => {
    expect(told(find("Asakusa", ["Tsukijishijo", "Higashi-ginza"])[0])).toBe("Toei Asakusa Line to Higashi-ginza");
  });

  test("one interchange needs no train, and one station no journey", () => {
    expect(find("Hibiya", "Yurakucho")).toMatchObject([{ legs: [{ line: WALK }], changes: 0, fare: { adult: 0 } }]);
    expect(find("Ueno", ["Nezu", "Ueno"])).toEqual([]);
    expect(find([], "Ueno")).toEqual([]);
  });

  test("names a station that it does not have", () => {
    expect(() => find("Tokyo", "Gare du Nord")).toThrow('Unknown station "Gare du Nord"');
  });
});

describe("any journey", () => {
  const names = stations.map(({ name }) => name);
  const near = (a, b) => a === b || passageBetween(a, b) !== undefined;
  const pairsOf = (list) =>
    fc.tuple(fc.constantFrom(...list), fc.constantFrom(...list)).filter(([a, b]) => !near(a, b));
  const holds = (pairs, check) => fc.assert(fc.property(pairs, fc.boolean(), check), { seed: 1, numRuns: 200 });

  test("every station can be reached", () => {
    expect(names.filter((name) => find("Tokyo", name).length === 0)).toEqual(["Tokyo"]);
  });

  test("legs connect, on lines and passages that exist", () => {
    holds(pairsOf(names), ([from, to], fewestChanges) => {
      const journeys = find(from, to, fewestChanges);
      expect([1, 2, 3]).toContain(journeys.length);
      expect(new Set(journeys.map(told)).size).toBe(journeys.length);
      for (const journey of journeys) {
        const { legs, minutes, changes } = journey;
        expect([...legs.map((leg) => leg.from), to]).toEqual([from, ...legs.map((leg) => leg.to)]);
        expect(changes).toBe(ridesOf(journey).length - 1);
        expect(minutes).toBeGreaterThanOrEqual(legs.reduce((sum, leg) => sum + leg.minutes, changes));
        for (const leg of legs) {
          const line = lineOf(leg);
          expect(line ? serves(line, leg.from) && serves(line, leg.to) : near(leg.from, leg.to)).toBe(true);
          expect(leg.minutes).toBeGreaterThan(0);
        }
      }
    });
  });

  test("between Metro stations one keeps to the Metro, and a sure fare is the same both ways", () => {
    const metro = names.filter((name) => lines.some((line) => line.operator === "metro" && serves(line, name)));
    holds(pairsOf(metro), ([from, to], fewestChanges) => {
      const [there, back] = [find(from, to, fewestChanges), find(to, from)].map((found) => found.find(allMetro).fare);
      if (!there.estimated && !back.estimated) expect(there).toEqual(back);
    });
  });

  test("fewest changes really comes first", () => {
    const touches = (line, station) => line.stops.some((stop) => near(stop.station, station));
    const meeting = new Map(
      lines.map((a) => [a, lines.filter((b) => a.stops.some((stop) => touches(b, stop.station)))]),
    );
    const fewest = (reached, to) =>
      reached.some((line) => touches(line, to))
        ? 0
        : 1 + fewest([...new Set(reached.flatMap((line) => meeting.get(line)))], to);
    holds(pairsOf(names), ([from, to]) => {
      const changes = find(from, to, true).map((journey) => journey.changes);
      expect(changes[0]).toBe(
        fewest(
          lines.filter((line) => touches(line, from)),
          to,
        ),
      );
      expect(changes).toEqual(changes.toSorted());
    });
  });
});
