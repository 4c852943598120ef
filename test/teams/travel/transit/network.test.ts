import { expect, test } from "vitest";
import { passages } from "../../../../teams/travel/transit/interchanges.ts";
import { lines } from "../../../../teams/travel/transit/lines.ts";
import { stations } from "../../../../teams/travel/transit/stations.ts";

test.each([
  ["Ginza Line", 19, 14.2],
  ["Marunouchi Line", 25, 24.2],
  ["Hibiya Line", 22, 20.3],
  ["Tozai Line", 23, 30.8],
  ["Chiyoda Line", 19, 21.9],
  ["Yurakucho Line", 24, 28.3],
  ["Hanzomon Line", 14, 16.8],
  ["Namboku Line", 19, 21.3],
  ["Fukutoshin Line", 16, 20.2],
  ["Toei Asakusa Line", 20, 18.3],
  ["Toei Mita Line", 27, 26.5],
  ["Toei Shinjuku Line", 21, 23.5],
  ["Toei Oedo Line", 38, 40.7],
  ["JR Yamanote Line", 30, 34.5],
])("the %s has %i stations over %d km", (name, count, km) => {
  const { stops } = lines.find((line) => line.name === name);
  expect([new Set(stops.map((stop) => stop.station)).size, stops.at(-1).km]).toEqual([count, km]);
});

test("neighbouring subway stations are between 0.3 and 3 km apart", () => {
  const subways = lines.filter(({ operator }) => operator === "metro" || operator === "toei");
  const gaps = subways.flatMap(({ stops }) => stops.slice(1).map((stop, index) => stop.km - stops[index].km));
  expect(gaps.filter((km) => !(km > 0.29 && km < 3))).toEqual([]);
});

test("lines, passages and names speak of the same stations", () => {
  const served = new Set(lines.flatMap(({ stops }) => stops.map((stop) => stop.station)));
  expect(stations.map(({ name }) => name).sort()).toEqual([...served].sort());
  expect(passages.flatMap(({ ends }) => ends).filter((end) => !served.has(end))).toEqual([]);
});

test("each station is named in three scripts, and no name means two stations", () => {
  for (const { name, ja, ko } of stations)
    expect(`${name}|${ja}|${ko}`).toMatch(/^[A-Za-z -]+\|[^ -~가-힣]+\|[가-힣]+$/);
  const names = stations.flatMap(({ name, ja, ko, aliases }) => [name, ja, ko, ...aliases]);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
