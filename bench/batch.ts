// Whether a batch grows in line with its rows: the CPU time of `plenum batch` with no model, and of running it again.
//   npm run build && npx tsx bench/batch.ts [ROWS…]     Default: 500 and 5000.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { writeSheet } from "../cases/write-sheet.ts";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [500, 5000];
const MAIN = resolve("dist/cli/main.js");
const REPORT_USAGE =
  'data:text/javascript,import { isMainThread } from "node:worker_threads"; isMainThread && process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))';

function measure(cwd: string, args: string[]) {
  const env = { PATH: process.env.PATH, PLENUM_MODEL: "none" };
  const run = spawnSync(process.execPath, ["--import", REPORT_USAGE, MAIN, ...args], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (run.status !== 0) throw new Error(run.stderr.slice(-2000));
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(run.stdout.trim().split("\n").at(-1) ?? "");
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: Math.round(maxRSS / 1024) };
}

const first = new Map<string, number>();
for (const size of sizes) {
  const folder = mkdtempSync(join(tmpdir(), "plenum-bench-"));
  try {
    const rows = Array.from({ length: size }, (_, at) => {
      mkdirSync(join(folder, `청구-${at}`));
      writeFileSync(join(folder, `청구-${at}`, "estimate.txt"), `Repairs to the kitchen floor: $${2000 + at}.`);
      return [
        `청구 ${at}`,
        `A hose burst in flat ${at} and ruined the floor. Should we pay?`,
        `청구-${at}`,
        "2026-03-04",
      ];
    });
    const sheet = { headings: ["title", "request", "files", "lossDate"], rows };
    writeFileSync(join(folder, "claims.xlsx"), await writeSheet(sheet, "xlsx"));
    const batch = ["batch", "claims.xlsx", "--team", "claims", "--out", "results.xlsx"];
    for (const [step, args] of Object.entries({
      "first run": batch,
      "second run": batch,
      report: ["cases", "report"],
    })) {
      const { seconds, megabytes } = measure(folder, args);
      const times = first.has(step) ? `, ${(seconds / (first.get(step) ?? 1)).toFixed(1)} times as long` : "";
      if (!first.has(step)) first.set(step, seconds);
      console.log(`${size} rows, ${step}: ${seconds.toFixed(1)} s of CPU${times}, peak ${megabytes} MB`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
