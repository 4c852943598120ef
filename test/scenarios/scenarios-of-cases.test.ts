import { join } from "node:path";
import { expect, test } from "vitest";
import { readUploads } from "../../documents/read-text-file.ts";
import { readScenarios } from "../../scenarios/read-scenarios.ts";
import { scenariosOfCases } from "../../scenarios/scenarios-of-cases.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { collect, testCases } from "../support/test-cases.ts";

const file = (name, text) => ({ name, bytes: Buffer.from(text) });

test("a case with follow-ups and oddly named files reads back as one scenario, with every file", async () => {
  const { cases, run } = await testCases({ team: { stances: ["pay", "deny"], decision: true } });
  const files = [file("a.txt", "One"), file("../../.b?.txt", "Two"), file("notes.yaml", "team: other")];
  const { id } = await run({ request: "Claim #4471: [8,000]", files, context: { plan: null }, only: ["ann"] });
  await cases.followUp(id, { request: "And this?", files: [file("A.txt", "Three")] });
  await cases.settled(id);
  await cases.decide(id, { verdict: "deny", by: "kim", note: "A flood." });
  await run();

  const [exported, ...others] = await collect(scenariosOfCases(cases, {}, { onDamaged() {} }));
  expect(others).toEqual([]);
  const contents = await Promise.all(exported.files.map(async ({ path, read }) => [join("out", path), await read()]));
  const folder = temporaryFolder({ ...Object.fromEntries(contents), [join("out", exported.path)]: exported.text });
  const scenarios = await readScenarios([join(folder, "out")]);
  expect(scenarios).toMatchObject([
    {
      request: "Claim #4471: [8,000]\n\nAnd this?",
      context: { plan: null },
      only: ["ann"],
      expect: { recommendation: ["deny"] },
    },
  ]);
  const attached = await readUploads(scenarios[0].attach);
  expect(attached.map(({ name, bytes }) => `${name} ${bytes}`)).toEqual([
    "a.txt One",
    "__/__/_b_.txt Two",
    "A.txt Three",
  ]);
});
