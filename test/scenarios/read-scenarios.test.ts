import { join } from "node:path";
import { expect, test } from "vitest";
import { pickScenarios, readScenarios } from "../../scenarios/read-scenarios.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const line = (more = {}) => JSON.stringify({ team: "travel", request: "何を持っていく?", ...more });
const read = (files) => readScenarios([temporaryFolder(files)]);
const namesOf = (scenarios) => scenarios.map(({ name }) => name);

test("a data set gives one scenario a line, named after its line unless it has a name", async () => {
  const lines = [line({ name: "first" }), "", line({ attach: "a.txt", review: null, expect: { agents: "packing" } })];
  const folder = temporaryFolder({ "set.jsonl": lines.join("\n") });
  expect(await readScenarios([folder])).toMatchObject([
    { name: "first", attach: [], expect: {} },
    { name: "set:3", attach: [join(folder, "a.txt")], expect: { agents: ["packing"] } },
  ]);
});

test.each([
  ["a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
])("a data set saved with %s reads the same", async (_name, save) => {
  const text = `${line()}\n${line()}\n`;
  expect(await read({ "set.jsonl": save(text) })).toEqual(await read({ "set.jsonl": text }));
});

test.each([
  ['{"team": "travel",', /set\.jsonl, line 3 is not valid JSON/],
  [line({ expect: { outcome: "won" } }), /set\.jsonl, line 3: expect\.outcome.*Use one of: agreed, split/],
  [line({ request: " " }), /set\.jsonl, line 3: request: must not be empty/],
  ["null", /set\.jsonl, line 3/],
])("the bad line %s is named", async (bad, message) => {
  await expect(read({ "set.jsonl": `${line()}\n\n${bad}` })).rejects.toThrow(message);
});

test("an empty data set is refused", async () => {
  await expect(read({ "set.jsonl": "\n" })).rejects.toThrow("No scenario is in");
});

test("the travel scenarios start with the three main ones", async () => {
  const first = namesOf(await readScenarios(["scenarios/travel"])).slice(0, 3);
  expect(first).toEqual(["family_rainy_sightseeing", "transport_and_budget_only", "full_trip_plan"]);
});

test("scenarios are picked by whole name, with * for anything", () => {
  const all = ["rain", "rain_ja", "a.b (c)", "axb"].map((name) => ({ name }));
  expect(namesOf(pickScenarios(all, ["rain"]))).toEqual(["rain"]);
  expect(namesOf(pickScenarios(all, ["a.b*", "*_ja", "rain*"]))).toEqual(["rain", "rain_ja", "a.b (c)"]);
  expect(() => pickScenarios(all, ["rain", "snow"])).toThrow(/named "snow".*rain, rain_ja/);
});
