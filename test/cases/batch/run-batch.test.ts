import { expect, test } from "vitest";
import { z } from "zod";
import { resultSheet, resultsOf } from "../../../cases/batch/result-sheet.ts";
import { MAX_UNREACHED, runRows, surveyRows } from "../../../cases/batch/run-batch.ts";
import { PlenumError } from "../../../contracts/errors.ts";
import { readSheet } from "../../support/sheets.ts";
import { eventually, failure, never, SPECIALISTS, testCases } from "../../support/test-cases.ts";

const DECIDING = { team: { stances: ["pay", "deny"], decision: true } };

/** Gives the rows of the result sheet, by heading. */
async function runSheet(cases, csv, { files = {}, language = undefined, ...options } = {}) {
  const read = await readSheet(csv, { paths: Object.keys(files) });
  const run = {
    cases,
    caller: "local",
    team: { name: "panel", nameOrPath: "panel" },
    hasModel: true,
    concurrency: 2,
    language,
    signal: new AbortController().signal,
    readFiles: async (row) => row.files.map(({ name, path }) => ({ name, bytes: Buffer.from(files[path]) })),
    ...options,
  };
  const { all, due } = await surveyRows(run, read.rows);
  await runRows(run, due, () => {});
  const batch = { team: "panel", rows: read.rows, outcomes: all.map(({ outcome }) => outcome) };
  const results = await resultsOf(cases, batch, { consoleUrl: "http://desk.example/p/", language });
  const { headings, rows } = resultSheet(read, results, language);
  return rows.map((row) => Object.fromEntries(headings.map((heading, at) => [heading, row[at]])));
}

const idsOf = (rows) => rows.map((row) => row.case);

test("a row has its case's advice, typed output, flags, decision and link", async () => {
  const output = z.object({ payable: z.number() });
  const specialists = [{ name: "ann", title: { ko: "법무" }, description: "Law.", prompt: "You are ann.", output }];
  const { cases, overrides } = await testCases({
    team: { ...DECIDING.team, specialists, labels: { pay: { ko: "지급" } } },
  });
  overrides.ann = ({ schema }) =>
    schema ? { json: { stance: "pay", payable: 70, output: { payable: 70 } } } : "It costs $9,999.";
  const sheet = "no,status,title,request\n007,12,Leak,Is it covered?";
  const [{ case: id }] = await runSheet(cases, sheet);
  await cases.decide(id, { verdict: "deny", amount: 0, by: "kim" });
  const [row] = await runSheet(cases, sheet);
  expect(row).toMatchObject({
    ...{
      row: 2,
      title: "Leak",
      no: "007",
      "status (input)": 12,
      status: "done",
      recommendation: "pay",
      settled: false,
    },
    ...{ "ann stance": "pay", "ann.payable": 70, decision: "deny", amount: 0, decided_by: "kim" },
    ...{ flags: expect.stringMatching(/^ann: .*\$9,999/), doubts: expect.stringContaining("$9,999") },
  });
  expect(row.link.href).toBe(`http://desk.example/p/#/cases/${id}`);
  expect((await runSheet(cases, sheet, { language: "ko" }))[0]).toMatchObject({
    상태: "완료",
    권고: "지급",
    "법무 판단": "지급",
  });
});

test("a second run calls no model for rows that only moved, and opens a case for one that changed", async () => {
  const { cases, model } = await testCases(DECIDING);
  const files = { "a/1.txt": "One.", "b/1.txt": "Two." };
  const first = await runSheet(cases, "title,request,files\nA,Why?,a\nB,Why?,b\nC,How?,\nC,How?,", { files });
  expect(new Set(idsOf(first)).size).toBe(4);
  expect(first[3].attention).toContain("same as row 4");
  const calls = model.calls.length;
  const [a, b, c, twin] = idsOf(first);
  expect(idsOf(await runSheet(cases, "title,request,files\nC,How?,\nB,Why?,b\nC,How?,\nA,Why?,a", { files }))).toEqual([
    c,
    b,
    twin,
    a,
  ]);
  expect(model.calls).toHaveLength(calls);

  const edited = await runSheet(cases, "title,request,files\nA,Why not?,a\nB,Why?,b", {
    files: { ...files, "b/1.txt": "Three." },
  });
  expect(edited.map(({ attention }) => attention)).toEqual([expect.stringContaining(a), expect.stringContaining(b)]);
  expect((await cases.list()).cases).toHaveLength(6);
});

test("goes on past a bad row and a failing model, and then runs only what failed", async () => {
  const { cases, overrides, callsOf } = await testCases();
  const isAbout =
    (word) =>
    ({ messages }) =>
      JSON.stringify(messages).includes(word);
  for (const name of SPECIALISTS) {
    overrides[name] = (call) =>
      isAbout("Total")(call) || (name === "cat" && isAbout("Partly")(call)) ? failure() : "Fine.";
  }
  const sheet = "request,files\nTotal,\nBad,x.zip\nPartly,\nGood,";
  const files = { "x.zip": "PK" };
  const first = await runSheet(cases, sheet, { files });
  expect(first.map(({ status, problem }) => [status, Boolean(problem)])).toEqual([
    ["failed", true],
    ["refused", true],
    ["done", true],
    ["done", false],
  ]);

  for (const name of SPECIALISTS) overrides[name] = undefined;
  const second = await runSheet(cases, sheet, { files });
  expect(idsOf(second)).toEqual(idsOf(first));
  expect(second.map(({ problem }) => Boolean(problem))).toEqual([false, true, false, false]);
  expect([callsOf("ann").length, callsOf("cat").length]).toEqual([4, 5]);
});

test("gives up once the model cannot be reached, case after case", async () => {
  const { cases, overrides } = await testCases();
  for (const name of SPECIALISTS) overrides[name] = () => new PlenumError("model_unreachable", "It is off.");
  const rows = await runSheet(cases, `request\n${"Why?\n".repeat(MAX_UNREACHED + 2)}`, { concurrency: 1 });
  expect(rows.map(({ status }) => status)).toEqual([
    ...Array(MAX_UNREACHED).fill("failed"),
    "not_started",
    "not_started",
  ]);
});

test("a run that is stopped keeps what was finished, and the next goes on from there", async () => {
  const { cases, open, overrides, callsOf } = await testCases();
  const stop = new AbortController();
  overrides.cat = never;
  const running = runSheet(cases, "request\nOne\nTwo", { signal: stop.signal, concurrency: 1 });
  await eventually(async () => {
    const [{ id }] = (await cases.list()).cases;
    expect((await cases.get(id)).turns[0].tasks.filter(({ output }) => output)).toHaveLength(2);
  });
  stop.abort();
  expect((await running).map(({ status }) => status)).toEqual(["stopped", "not_started"]);
  await cases.close();
  overrides.cat = undefined;
  expect((await runSheet(await open(), "request\nOne\nTwo")).map(({ status }) => status)).toEqual(["done", "done"]);
  expect(callsOf("ann")).toHaveLength(2);
});

test("cases that were made with no model are asked again once there is one, unless a person has acted", async () => {
  const { cases, open } = await testCases(DECIDING);
  const sheet = "request\nOne\nTwo\nThree";
  const ids = idsOf(await runSheet(await open({ models: () => null }), sheet, { hasModel: false }));
  await cases.decide(ids[1], { verdict: "deny", by: "kim" });
  await cases.hold(ids[2]);
  const rows = await runSheet(cases, sheet);
  expect(idsOf(rows)).toEqual(ids);
  expect(rows.map(({ status, recommendation }) => [status, recommendation])).toEqual([
    ["awaiting_decision", "pay"],
    ["done", null],
    ["on_hold", null],
  ]);
});

test("a new name in the sheet reassigns a case, and an old one does not undo a person's choice", async () => {
  const { cases } = await testCases({ people: () => ["kim", "lee", "park"] });
  const assign = async (name) => (await runSheet(cases, `request,assignee\nOne,${name}`))[0];
  expect(await assign("kin")).toMatchObject({ status: "refused", problem: expect.stringContaining("kim, lee, park") });
  const { case: id } = await assign("kim");
  expect(await assign("lee")).toMatchObject({ case: id, assignee: "lee" });
  await cases.update(id, { assignee: "park" });
  for (const name of ["kim", "lee"]) {
    expect(await assign(name)).toMatchObject({ assignee: "park", attention: expect.stringContaining("reassigned") });
  }
});

test("two runs at once share their cases", async () => {
  const { cases, open } = await testCases();
  const [one, other] = await Promise.all([cases, await open()].map((each) => runSheet(each, "request\nOne\nTwo")));
  expect(idsOf(one)).toEqual(idsOf(other));
  expect([...one, ...other].map(({ status }) => status)).toEqual(Array(4).fill("done"));
});

test("a file that was unread for want of its encoding is read once that is named", async () => {
  const { cases } = await testCases();
  const files = { "a/1.txt": "One.", "a/2.txt": Buffer.from("b0dfc0fb", "hex") };
  const [{ case: id }] = await runSheet(cases, "request,files\nWhy?,a", { files });
  for (const _ of [1, 2]) await runSheet(cases, "request,files\nWhy?,a", { files, encoding: "euc-kr" });
  const { turns } = await cases.get(id);
  expect(turns.map(({ attachments }) => attachments.map(({ error }) => Boolean(error)))).toEqual([
    [false, true],
    [false],
  ]);
});

test("a Korean sheet has an output's values by their labels, and its stance once", async () => {
  const output = z.object({ stance: z.enum(["pay", "deny"]), risk: z.string() });
  const specialists = [{ name: "ann", title: "법무", description: "Law.", prompt: "You are ann.", output }];
  const labels = { pay: { ko: "지급" }, risk: { ko: "위험" }, low: { ko: "낮음" } };
  const { cases, overrides } = await testCases({ team: { ...DECIDING.team, specialists, labels } });
  overrides.ann = ({ schema }) => (schema ? { json: { stance: "pay", risk: "low", output: { risk: "low" } } } : "Yes.");
  const [row] = await runSheet(cases, "request\nWhy?", { language: "ko" });
  expect(Object.entries(row).filter(([heading]) => heading.startsWith("법무"))).toEqual([
    ["법무 판단", "지급"],
    ["법무: 위험", "낮음"],
  ]);
});

test("an edited row whose case was decided is pointed out, until its new case is decided too", async () => {
  const { cases } = await testCases(DECIDING);
  const [{ case: old }] = await runSheet(cases, "title,request\nA-1,A leak.");
  await cases.decide(old, { verdict: "pay", by: "kim" });
  const edited = "title,request\nA-1,A slow leak.\nA-2,A fire.";
  const [row, other] = await runSheet(cases, edited);
  expect(row.attention).toMatch(new RegExp(`decided already.*${old}`));
  expect(other.attention).not.toContain("decided already");
  await cases.decide(row.case, { verdict: "deny", by: "kim" });
  expect((await runSheet(cases, edited))[0].attention).not.toContain("decided already");
});
