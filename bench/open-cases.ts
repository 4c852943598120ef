// The peak memory of one `plenum serve` that holds 500 open cases, each with a reader, on a model that stalls.
//   npm run build && npx tsx bench/open-cases.ts     Linux only.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIMITS } from "../contracts/limits.ts";
import { startModelServer } from "../test/support/model-server.ts";

const CASES = 500;
const only = ["transport", "budget", "sightseeing", "packing"];
const request = "Plan a day from Shibuya to Asakusa for two adults: route, budget, sights and what to pack.";

const model = await startModelServer({ answer: () => "The evidence shows the way [e1]. ".repeat(10) });
const release = model.hold();
const dataDir = mkdtempSync(join(tmpdir(), "plenum-bench-"));
// With no cap on calls, every running case holds its prompts and connections at once.
const env = { ...process.env, ...model.env, PLENUM_DATA_DIR: dataDir, PLENUM_MAX_CONCURRENCY: "2000" };
const server = spawn(process.execPath, ["dist/cli/main.js", "serve", "--port", "0"], {
  env,
  stdio: ["ignore", "pipe", "inherit"],
});
const url = String(await once(server.stdout, "data")).match(/http\S+/)?.[0];
const peak = () => readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM:\s*(.*)/)?.[1];

try {
  const streams = [];
  for (let number = 0; number < CASES; number++) {
    const body = JSON.stringify({ team: "travel", request, only });
    const headers = { "content-type": "application/json" };
    const { id } = (await (await fetch(`${url}/api/cases`, { method: "POST", headers, body })).json()) as {
      id: string;
    };
    streams.push((await fetch(`${url}/api/cases/${id}/events`)).text());
  }
  await model.until((requests) => requests.length >= Math.min(CASES, LIMITS.MAX_RUNNING_CASES) * only.length);
  console.log(`${CASES} cases open, ${model.requests.length} calls stalled: peak ${peak()}`);
  release();
  const ended = await Promise.all(streams);
  const done = ended.filter((events) => events.includes('"status":"done"'));
  console.log(`${done.length} done, after ${model.requests.length} calls: peak ${peak()}`);
  for (const error of new Set(ended.flatMap((events) => events.match(/"error":\{[^}]*/g) ?? []))) console.log(error);
} finally {
  server.kill();
  await once(server, "exit");
  await model.close();
  rmSync(dataDir, { recursive: true });
}
