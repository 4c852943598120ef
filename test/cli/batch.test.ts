import { linkSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import readWorkbook from "read-excel-file/node";
import { expect, onTestFinished, test } from "vitest";
import { startModelServer } from "../support/model-server.ts";
import { runCli, startCli } from "../support/run-cli.ts";
import { rowsIn } from "../support/sheets.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const TEAM = {
  "teams/desk/team.yaml":
    "description: Weighs claims.\nroute: all\ndecision: true\nstances: [pay, deny]\nsummary: leads\n",
  "teams/desk/legal.md": "---\ndescription: Reads the policy.\n---\nYou are LEGAL.\n",
};
const BATCH = ["batch", "month/claims.csv", "--team", "desk", "--out"];

async function desk(files) {
  const model = await startModelServer();
  onTestFinished(() => model.close());
  const place = { cwd: temporaryFolder({ ...TEAM, ...files }), env: model.env };
  return { model, place, run: (...args) => runCli(args, place), read: (path) => readFileSync(join(place.cwd, path)) };
}

test("a month goes from a sheet to decisions, a report and scenarios that hold its pass rate", async () => {
  const { model, place, run, read } = await desk({
    "month/claims.csv": "title,request,files\n누수,배관이 터졌습니다. #12,김\nLost,Gone?,../teams\nFire,A fire.,",
    // 견적, in CP949.
    [`month/${"김".normalize("NFD")}/a.txt`]: Buffer.from("b0dfc0fb", "hex"),
  });
  const first = await run(...BATCH, "out/results.csv", "--encoding", "cp949");
  expect(first.status).toBe(1);
  expect(first.stderr).toMatch(
    /Row 3 \(Lost\): "..\/teams" leads out.*\nRows: 2 new, 1 refused\.\n\n1\/2 ✓ Row \d.*: pay, .* left\]/,
  );
  expect(first.stdout).toContain("3 rows: 2 awaiting a decision, 1 refused.");
  const [leak, , fire] = rowsIn(read("out/results.csv"));
  await run("cases", "decide", leak.case, "pay");
  await run("cases", "decide", fire.case, "deny");

  const calls = model.requests.length;
  expect((await run(...BATCH, "results.XLSX", "--encoding", "cp949")).stderr).toContain("2 finished before");
  expect(model.requests).toHaveLength(calls);
  const [{ data }] = await readWorkbook(read("results.XLSX"));
  expect(data.map((row) => [row[1], row[data[0].indexOf("decision")]]).slice(1)).toEqual([
    ["누수", "pay"],
    ["Lost", null],
    ["Fire", "deny"],
  ]);

  const { stdout } = await run("cases", "report", "--language", "en");
  expect(stdout).toContain("as the team recommended in 1/2 (50%)");
  expect(stdout).toMatch(new RegExp(`pay +1 +1\\ndeny +0 +0\\n[^]*${fire.case}`));

  expect((await run("cases", "scenarios", "decided")).stdout).toContain("--require-model --pass-rate 50%");
  expect(readdirSync(join(place.cwd, "decided"))).toHaveLength(3);
  const held = await run("scenarios", "decided", "--require-model", "--pass-rate", "50%");
  expect([held.status, held.stdout]).toEqual([0, expect.stringContaining("1 passed, 1 failed, 0 in error")]);
  expect(held.stdout).toMatch(/Fire \(\w+\) +FAIL .* pay \(expected deny\)/);
  expect(model.requests.slice(calls).some(({ prompt }) => prompt.includes("견적") && prompt.includes("#12"))).toBe(
    true,
  );
  expect((await run("scenarios", "decided", "--pass-rate", "0.51")).status).toBe(1);
}, 120_000);

test("Ctrl-C writes the results so far, and the same command finishes the rest", async () => {
  const { model, place, run, read } = await desk({ "month/claims.csv": "request\nOne\nTwo\nThree" });
  model.answer = ({ prompt }) => (prompt.includes("Two") ? { events: [], end: "hang" } : undefined);
  const { child, result } = startCli([...BATCH, "out.csv", "--concurrency", "1"], place);
  await model.until((requests) => requests.some(({ prompt }) => prompt.includes("Two")));
  child.kill("SIGINT");
  expect(await result).toMatchObject({ status: 130, stdout: expect.stringContaining("again to finish 2 rows") });
  expect(rowsIn(read("out.csv")).map(({ status }) => status)).toEqual(["awaiting_decision", "stopped", "not_started"]);
  model.answer = undefined;
  expect(await run(...BATCH, "out.csv")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("1 new, 1 to finish, 1 finished before"),
  });
});

test("an output that is an input, or cannot be written, is refused before anything runs", async () => {
  const { model, place, run, read } = await desk({ "month/claims.csv": "request,files\nOne,items.csv" });
  writeFileSync(join(place.cwd, "month/items.csv"), "a,b");
  linkSync(join(place.cwd, "month/claims.csv"), join(place.cwd, "alias.csv"));
  mkdirSync(join(place.cwd, "folder.csv"));
  const refusals = {
    "alias.csv": "being read",
    "month/items.csv": "being read",
    "folder.csv": "cannot be written",
    "out.xls": "must end in",
  };
  for (const [out, message] of Object.entries(refusals)) {
    expect(await run(...BATCH, out)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  }
  expect([model.requests.length, String(read("month/items.csv"))]).toEqual([0, "a,b"]);
});

test("a Korean desk reads its refusals, its sheet and its report with no name that code uses", async () => {
  const { place, read } = await desk({
    "teams/desk/team.yaml": `${TEAM["teams/desk/team.yaml"]}title: 보상 심사\nlabels: { pay: { ko: 지급 }, deny: { ko: 부지급 } }\n`,
    "teams/desk/법무.md": "---\ndescription: Reads the law.\n---\nYou are a lawyer.\n",
    "month/claims.csv":
      "요청,담당자,첨부 파일\n배관이 터졌습니다.,지은,\n불이 났습니다.,민지,\n도둑이 들었습니다.,,a.txt",
    "month/a.txt": Buffer.from("b0dfc0fb", "hex"),
  });
  const env = { ...place.env, PLENUM_DATA_DIR: temporaryFolder({}), PLENUM_TOKENS: "지은:secret-0123456789abcdef" };
  const run = (...args) => runCli(args, { ...place, env });
  const ran = await run(...BATCH, "out.csv", "--language", "ko");
  expect(ran.stderr).toMatch(/^claims\.csv: 3개 행\n.*내역: 신규 2건, 접수 불가 1건\n.*✓ 2행 .*: 지급, 검/s);
  expect(ran.stdout).toContain("3개 행: 결정 대기 1건, 접수 불가 2건.");
  expect(ran.stderr + ran.stdout).not.toMatch(/\b(Rows?|Columns|Model|request|settled|left|results)\b/);
  const [leak, fire, theft] = rowsIn(read("out.csv"));
  expect(fire.문제).toBe('"민지" 담당자가 없습니다. 다음 중에서 지정하세요: 지은');
  expect(theft.문제).toMatch(/^읽을 수 있는 첨부 파일이 없습니다.*euc-kr.*a\.txt/);

  const id = leak["케이스 ID"];
  expect((await run("cases", "decide", id, "거절")).stderr).toContain("다음 중에서 고르세요: 지급, 부지급");
  expect((await run("cases", "decide", id, "부지급")).stdout).toContain("결정을 기록했습니다: 부지급");
  expect((await run("cases", "hold", id)).stderr).toMatch(/^plenum: 현재 상태에서는 할 수 없습니다\. 상세: \w/);
  expect((await run("cases", "assign", id, "지은")).stdout).toBe(`케이스 ${id} 담당자: 지은\n`);
  const asked = await run("ask", "--team", "desk", "--attach", "month/a.txt", "この見積書を確認してください。");
  expect(asked).toMatchObject({ status: 2, stderr: expect.stringContaining("ファイルを読み込めませんでした。詳細: ") });
  const { stdout } = await run("cases", "report", "--cases");
  expect(stdout).toMatch(/^보상 심사 \(desk\): 결정 1건\n.*\n법무 +0\/1.*\n지급 +0 +1\n/s);
  expect(stdout).not.toMatch(/pay|deny|role-|settled/);
  await run("cases", "sheet", "--out", "all.csv");
  expect(rowsIn(read("all.csv"))).toMatchObject([{ team: "보상 심사" }]);
}, 120_000);
