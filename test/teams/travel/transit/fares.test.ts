import fc from "fast-check";
import { expect, test } from "vitest";
import { fareDistance } from "../../../../teams/travel/transit/fare-distance.ts";
import { fareFor } from "../../../../teams/travel/transit/fares.ts";
import { lines } from "../../../../teams/travel/transit/lines.ts";

/** The fare for rides written as "Ginza: Asakusa > Ueno; Hibiya: Ueno > Iriya". */
function fareOf(journey) {
  const rides = journey.split("; ").map((ride) => {
    const [name, from, to] = ride.split(/: | > /);
    const line = lines.find((candidate) => candidate.name.endsWith(`${name} Line`));
    return { from: { station: from, line }, to: { station: to, line } };
  });
  const { adult, child, estimated } = fareFor(rides);
  return [adult, child, estimated];
}

test.each([
  ["a short ride", "Ginza: Asakusa > Ueno", 178, 89],
  ["a whole line", "Ginza: Asakusa > Shibuya", 252, 126],
  ["the top band", "Tozai: Nakano > Nishi-funabashi", 324, 162],
  ["a child's half, rounded down", "Marunouchi: Tokyo > Shinjuku", 209, 104],
  ["the shortest way, not the one ridden", "Marunouchi: Ikebukuro > Shinjuku", 178, 89],
  ["a change out of the gates", "Ginza: Asakusa > Ueno; Hibiya: Ueno > Akihabara", 178, 89],
  ["two stations that count as one", "Hibiya: Hatchobori > Hibiya; Yurakucho: Yurakucho > Kojimachi", 178, 89],
  ["Toei", "Asakusa: Nishi-magome > Oshiage", 325, 162],
  ["Toei's one passage", "Asakusa: Asakusa > Higashi-nihombashi; Shinjuku: Bakuro-yokoyama > Shinjuku", 272, 136],
])("is sure of %s", (_, journey, adult, child) => {
  expect(fareOf(journey)).toEqual([adult, child, false]);
});

test.each([
  ["JR", "Yamanote: Shinjuku > Shibuya", 199, 99],
  ["JR, measured across the loop", "Yamanote: Tokyo > Shinjuku", 253, 126],
  ["JR and the Metro, with no discount", "Yamanote: Tokyo > Kanda; Ginza: Kanda > Asakusa", 333, 166],
  ["the Metro and Toei, less 70 yen", "Ginza: Ueno > Asakusa; Asakusa: Asakusa > Oshiage", 286, 143],
  [
    "one discount for three tickets",
    "Ginza: Ueno > Asakusa; Asakusa: Asakusa > Oshiage; Hanzomon: Oshiage > Kinshicho",
    464,
    232,
  ],
  [
    "the cheapest interchange, not the one ridden",
    "Yurakucho: Ikebukuro > Tsukishima; Oedo: Tsukishima > Tsukijishijo",
    317,
    158,
  ],
  ["an airport train", "Keikyu: Haneda Airport > Shinagawa", 327, 163],
  ["the section shared with JR", "Chiyoda: Kita-senju > Ayase", 155, 77],
  ["the section shared with Toei", "Namboku: Meguro > Shirokanedai", 178, 89],
  ["a distance at a band's edge", "Hibiya: Higashi-ginza > Hiroo", 178, 89],
  [
    "a gate that is dearer than the destination",
    "Yurakucho: Tsukishima > Iidabashi; Tozai: Iidabashi > Takebashi",
    209,
    104,
  ],
])("estimates %s", (_, journey, adult, child) => {
  expect(fareOf(journey)).toEqual([adult, child, true]);
});

test.each(["metro", "toei", "jr"])(
  "%s's fare distances are the same both ways, and never beaten by a detour",
  (operator) => {
    const served = lines.filter((line) => line.operator === operator).flatMap(({ stops }) => stops);
    const station = fc.constantFrom(...served.map((stop) => stop.station));
    const metres = (from, to) => fareDistance(operator, from, to);
    fc.assert(
      fc.property(station, station, station, (a, b, via) => {
        expect(metres(a, b)).toBeLessThan(46_000);
        expect(metres(a, b)).toBe(metres(b, a));
        expect(metres(a, b)).toBeLessThanOrEqual(metres(a, via) + metres(via, b));
      }),
      { seed: 1 },
    );
  },
);
