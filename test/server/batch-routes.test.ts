import JSZip from "jszip";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { rowsIn } from "../support/sheets.ts";
import { formOf, startApp } from "../support/start-app.ts";

const NAMES = ["lead", "kim", "lee"];
const env = { PLENUM_TOKENS: NAMES.map((name) => `${name}:${name}-secret-0123456789`).join(), PLENUM_LEADS: "lead" };
const as = (name) => ({ authorization: `Bearer ${name}-secret-0123456789` });
const files = { "teams/panel/team.yaml": "description: Weighs.\nroute: all\ndecision: true\nstances: [pay, deny]\n" };
const SHEET = {
  "3월.csv":
    "번호,title,request,files,assignee\n1,누수,=Is it covered?,김,kim\n2,Fire,And this?,,\n3,Lost,Gone?,nowhere,",
};
const PATH = "김/견적.txt".normalize("NFD");

async function desk() {
  const started = await startApp({ files, env, prefix: "/plenum" });
  const { call, app } = started;
  const fields = { team: "panel", paths: JSON.stringify([PATH]) };
  /** What the console does. */
  async function upload(name) {
    const { rows } = (await call("POST /api/batch", formOf(fields, SHEET), as(name))).body;
    const opened = [];
    for (const row of rows.filter(({ error }) => !error)) {
      const form = formOf({ team: "panel", row: JSON.stringify(row) }, row.files.length ? { any: "A quote." } : {});
      const { body } = await call("POST /api/batch/rows", form, as(name));
      await app.cases.settled(body.case.id);
      opened.push({ row: row.row, case: body.case.id, outcome: body.outcome });
    }
    return opened;
  }
  const results = async (outcomes, name) =>
    rowsIn(
      (
        await call(
          "POST /api/batch/results?format=csv",
          formOf({ ...fields, outcomes: JSON.stringify(outcomes) }, SHEET),
          as(name),
        )
      ).text,
    );
  return { ...started, upload, results };
}

test("a sheet is uploaded row by row, once, and its results come back", async () => {
  const { app, url, upload, results } = await desk();
  const opened = await upload("lead");
  expect(await upload("lead")).toEqual(opened.map((each) => ({ ...each, outcome: "kept" })));
  expect(await app.cases.get(opened[0].case)).toMatchObject({
    createdBy: "lead",
    assignee: "kim",
    turns: [{ attachments: [{ name: "김/견적.txt" }] }],
  });
  expect(await results(opened, "lead")).toMatchObject([
    { 번호: "1", title: "누수", recommendation: "pay", link: `${url}/#/cases/${opened[0].case}` },
    { title: "Fire", status: "awaiting_decision" },
    { title: "Lost", status: "refused", problem: expect.stringContaining("nowhere") },
  ]);
});

test("the preview refuses a row whose assignee does not exist, before anything is started", async () => {
  const { call } = await desk();
  const sheet = { "4월.csv": "request,assignee\nA leak,kim\nA fire,kimm\nA theft," };
  const { rows } = (await call("POST /api/batch", formOf({ team: "panel", language: "ko" }, sheet), as("lead"))).body;
  expect(rows.map(({ error }) => error?.message)).toEqual([
    undefined,
    '"kimm" 담당자가 없습니다. 다음 중에서 지정하세요: kim, lead, lee',
    undefined,
  ]);
});

test("rows, results, sheets, reports and scenarios hold only the caller's own cases", async () => {
  const { app, url, call, upload, results } = await desk();
  const opened = await upload("lead");
  const [kims, leads] = opened.map((each) => each.case);
  for (const id of [kims, leads]) await app.cases.decide(id, { verdict: "deny", by: "lead" });
  const download = async (name) => fetch(`${url}/api/report/scenarios`, { headers: as(name) });
  const sheetOf = async (name, query = "") =>
    rowsIn((await call(`GET /api/sheet?format=csv${query}`, undefined, as(name))).text).map((row) => row.case);

  expect([await sheetOf("lead"), await sheetOf("lead", "&q=fire"), await sheetOf("kim"), await sheetOf("lee")]).toEqual(
    [[leads, kims], [leads], [kims], []],
  );
  expect((await call("GET /api/report", undefined, as("kim"))).body.cases).toMatchObject([{ id: kims }]);
  expect((await call("GET /api/report", undefined, as("lee"))).body).toEqual({ teams: [], cases: [], damaged: [] });
  expect((await results(opened, "lee")).map((row) => row.decision + row.case)).toEqual(["", "", ""]);
  expect((await download("lee")).status).toBe(404);
  const zip = await JSZip.loadAsync(await (await download("kim")).arrayBuffer());
  expect(zip.file(/./).map(({ name }) => name)).toEqual([`${kims}.yaml`, `files/${kims}/김/견적.txt`]);
  expect(await zip.file(/txt$/)[0].async("string")).toBe("A quote.");
  expect(parse(await zip.file(`${kims}.yaml`).async("string"))).toMatchObject({
    caller: "lead",
    expect: { recommendation: "deny" },
  });

  const again = await upload("kim");
  expect(again.map(({ outcome }) => outcome)).toEqual(["kept", "opened"]);
  expect((await upload("kim")).map((each) => each.case)).toEqual([kims, again[1].case]);
  for (const route of ["GET /api/sheet", "GET /api/report", "POST /api/batch"])
    expect((await call(route)).status).toBe(401);
});

test("says what is wrong with a form", async () => {
  const { call } = await startApp();
  const messageOf = async (route, ...form) => (await call(route, formOf(...form))).body.error.message;
  expect(await messageOf("POST /api/batch", { team: "panel" })).toContain("Send the sheet");
  expect(await messageOf("POST /api/batch", { team: "panel", paths: "a" }, SHEET)).toBe('"paths" must hold JSON.');
  expect(await messageOf("POST /api/batch", { team: "./teams/panel" }, SHEET)).toContain("Unknown team");
  const row = {
    row: 2,
    key: "k",
    request: "Why?",
    facts: {},
    files: [{ path: "a", name: "a" }],
    others: [],
    error: null,
  };
  expect(await messageOf("POST /api/batch/rows", { team: "panel", row: JSON.stringify(row) })).toContain("0 were sent");
});

test("a row that gets no case is told why in the reader's language", async () => {
  const { call } = await desk();
  const fields = { team: "panel", language: "ko" };
  const sheet = { "s.csv": "request,assignee\nWhy?,민지" };
  const [row] = (await call("POST /api/batch", formOf(fields, sheet), as("lead"))).body.rows;
  const { body } = await call("POST /api/batch/rows", formOf({ ...fields, row: JSON.stringify(row) }, {}), as("lead"));
  expect(body.error).toMatchObject({
    code: "bad_request",
    message: expect.stringContaining('"민지" 담당자가 없습니다'),
  });
});
