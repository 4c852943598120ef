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

  const { stdout } = await run("cases", "report");
  expect(stdout).toContain("as the team recommended in 1/2 (50%)");
  expect(stdout).toMatch(new RegExp(`pay +1 +1\\ndeny +0 +0\\n[^]*${fire.case}`));

  expect((await run("cases", "scenarios", "decided")).stdout).toContain("--require-model --pass-rate 50%");
  expect(readdirSync(join(place.cwd, "decided"))).toHaveLength(3);
  const held = await run("scenarios", "decided", "--require-model", "--pass-rate", "50%");
  expect([held.status, held.stdout]).toEqual([0, expect.stringContaining("1 passed, 1 failed, 0 in error")]);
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
