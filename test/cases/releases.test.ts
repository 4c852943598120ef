// Every later release must open what is in releases/. Never change those files: add a pair for each new schema.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Case } from "../../contracts/case.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { expectSoundLog, testCases } from "../support/test-cases.ts";

const RELEASES = new URL("releases/", import.meta.url);
const ofType = (extension) => readdirSync(RELEASES).filter((name) => name.endsWith(extension));
const read = (name) => readFileSync(new URL(name, RELEASES));

async function expectDecidedCase(cases) {
  const [{ id }] = (await cases.list({ q: "roof 屋根" })).cases;
  expect(Case.parse(await cases.get(id)).turns).toMatchObject([
    {
      opinions: [{ text: "So says ann.", stance: "pay" }, { agent: "bob" }, { agent: "cat" }],
      review: { outcome: "agreed" },
      decision: { verdict: "pay", note: "Covered." },
    },
  ]);
  expect(String((await cases.attachment(id, 0)).bytes)).toBe("The roof leaks. The repair costs $900.");
  await cases.followUp(id, { request: "What does the repair cost?" });
  expect((await cases.settled(id)).turns[1].opinions[0].evidence[0].text).toContain("$900");
  await expectSoundLog(cases, id);
}

test.each(ofType(".db"))("the database %s opens, and each of its cases goes on", async (name) => {
  const dataDir = temporaryFolder({ "plenum.db": read(name) });
  const { cases, callsOf } = await testCases({ dataDir, adopt: true });
  const ids = Object.fromEntries((await cases.list()).cases.map(({ title, id }) => [title, id]));
  await cases.resume(ids.Held);
  await cases.resume(ids.Failed);
  for (const id of [ids.Running, ids.Held, ids.Failed, ids.Waiting]) {
    expect(Case.parse(await cases.settled(id)).status).toBe("awaiting_decision");
    expect((await cases.decide(id, { verdict: "deny", by: "local" })).status).toBe("done");
    await expectSoundLog(cases, id);
  }
  expect(callsOf("bob")).toEqual([]);
  await expectDecidedCase(cases);
});

test.each(ofType(".json"))("the export %s imports, and goes on", async (name) => {
  const { cases } = await testCases();
  await cases.import(JSON.parse(read(name)));
  await expectDecidedCase(cases);
});
