// Every later release must open what is in releases/. Never change those files: add a pair for each new schema.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import Libsql from "libsql";
import { expect, test } from "vitest";
import { Case } from "../../contracts/case.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { expectSoundLog, testCases } from "../support/test-cases.ts";
import { ticketCases } from "../support/ticket-team.ts";

const RELEASES = new URL("releases/", import.meta.url);
const ofType = (extension) => readdirSync(RELEASES).filter((name) => name.endsWith(extension));
const read = (name) => readFileSync(new URL(name, RELEASES));

/** It is from before anyone signed in, so everyone has it. */
async function expectDecidedCase(all) {
  const cases = all.as({ name: "anyone", lead: false });
  const [{ id }] = (await cases.list({ q: "roof 屋根" })).cases;
  expect(Case.parse(await cases.get(id)).turns).toMatchObject([
    {
      opinions: [{ text: "So says ann.", stance: "pay" }, { agent: "bob" }, { agent: "cat" }],
      actions: [],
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
    for (const { document, base64 } of (await cases.exportJson(id)).files) {
      expect(atob(base64)).toContain(document.passages.at(-1).text);
    }
  }
  expect(callsOf("bob")).toEqual([]);
  await expectDecidedCase(cases);
});

test("schema 3 keeps a case's people, its audit log and an action that waits", async () => {
  const { cases, runs } = await ticketCases({ dataDir: temporaryFolder({ "plenum.db": read("schema-3.db") }) });
  const bo = cases.as({ name: "bo", lead: false });
  const [{ id }] = (await bo.list({ mine: true, waitingActions: true })).cases;
  await expect(cases.as({ name: "cy", lead: false }).get(id)).rejects.toMatchObject({ code: "not_found" });
  expect((await bo.audit({ case: id })).entries.at(-1)).toMatchObject({ by: "ana", act: "case.assigned" });
  await bo.answerAction(id, (await bo.get(id)).turns[0].actions.at(-1).id, { approve: true });
  expect(runs).toMatchObject([{ args: { title: "Mould" }, task: { caller: "ana" } }]);
});

test("the cases of schema 1 get today's search terms, although one of them is damaged", async () => {
  const dataDir = temporaryFolder({ "plenum.db": read("schema-1.db") });
  new Libsql(join(dataDir, "plenum.db")).exec(`
    update cases set title = '"O’Brien, $8,400"' where title = '"Waiting"';
    update events set event = replace(event, '"Waiting"', '"O’Brien, $8,400"');
    update events set event = '{' where case_key = (select key from cases where title = '"Held"')`);
  const { cases } = await testCases({ dataDir });
  expect((await cases.list({ q: "obrien 8400" })).cases).toHaveLength(1);
  expect((await cases.list({ q: "held" })).cases).toHaveLength(1);
});

test.each(ofType(".json"))("the export %s imports, and goes on", async (name) => {
  const { cases } = await testCases();
  await cases.importStream(Readable.from([String(read(name))]));
  await expectDecidedCase(cases);
});
