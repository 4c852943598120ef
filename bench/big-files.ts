// Attaches a large CSV to a case on the built server, asks a follow-up, and meanwhile keeps calling /healthz.
// Usage: npx tsx bench/big-files.ts [MEGABYTES]...   (5 and 49 unless given; each gets a server of its own, with no model)
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { PACKAGE_ROOT } from "../documents/package-root.ts";

/** Runs inside the server. Its threads count too. */
const REPORT_USAGE = `import { isMainThread } from "node:worker_threads";
  if (isMainThread) process.on("message", () => process.send(process.resourceUsage()));`;
const THINGS = "sofa lamp rug table laptop kettle mirror bicycle wardrobe printer".split(" ");
const ROOMS = "kitchen hall attic garage bedroom study cellar".split(" ");

/** Each row has an invoice number and a serial number of its own, which is what makes an index large. */
function writeTable(path: string, megabytes: number): number {
  const rows = ["invoice,date,item,room,serial,amount,note\n"];
  for (let size = 0; size < megabytes * 1e6; size += rows.at(-1)?.length ?? 0) {
    const n = rows.length;
    const date = new Date(Date.UTC(2020, 0, n % 2000)).toISOString().slice(0, 10);
    const serial = ((n * 2_654_435_761) % 2 ** 32).toString(36);
    rows.push(
      `INV-${100_000 + n},${date},${THINGS[n % 10]},${ROOMS[n % 7]},${serial},${(n % 99_991) / 10},water damage\n`,
    );
  }
  writeFileSync(path, rows.join(""));
  return rows.length;
}

async function measure(megabytes: number): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), "plenum-bench-"));
  const rows = writeTable(join(cwd, "contents.csv"), megabytes);
  const preload = `--import=data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const server = spawn(process.execPath, [preload, join(PACKAGE_ROOT, "dist/cli/main.js"), "serve", "--port", "0"], {
    cwd,
    env: { PLENUM_DATA_DIR: cwd, PLENUM_MODEL: "none", PLENUM_LOG_LEVEL: "error" },
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const url = /http\S+/.exec(String(await once(server.stdout ?? server, "data")))?.[0];

  async function call(path: string, init?: RequestInit): Promise<string> {
    const response = await fetch(url + path, init);
    if (!response.ok) throw new Error(await response.text());
    return response.text();
  }

  async function turn(path: string, fields: Record<string, string>, file?: Blob): Promise<string> {
    const body = new FormData();
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    if (file) body.set("files", file, "contents.csv");
    const { id } = JSON.parse(await call(path, { method: "POST", body }));
    await call(`/api/cases/${id}/events`);
    return id;
  }

  async function expectRow(id: string, invoice: string): Promise<void> {
    const { opinions } = JSON.parse(await call(`/api/cases/${id}`)).turns.at(-1);
    if (!JSON.stringify(opinions).includes(`${invoice},`)) throw new Error(`${invoice} is not in the evidence.`);
  }

  async function usage(): Promise<NodeJS.ResourceUsage> {
    server.send("usage");
    return (await once(server, "message"))[0];
  }

  async function watch<Result>(name: string, action: () => Promise<Result>): Promise<Result> {
    const [before, start] = [await usage(), performance.now()];
    let [isDone, slowest, slowestAt] = [false, 0, 0];
    const result = action().finally(() => {
      isDone = true;
    });
    result.catch(() => {});
    while (!isDone) {
      const sent = performance.now();
      await call("/healthz");
      if (performance.now() - sent > slowest) [slowest, slowestAt] = [performance.now() - sent, sent - start];
      await setTimeout(20);
    }
    const after = await usage();
    const cpu = (after.userCPUTime + after.systemCPUTime - before.userCPUTime - before.systemCPUTime) / 1000;
    const seconds = (milliseconds: number) => `${(milliseconds / 1000).toFixed(1)} s`;
    console.log(
      `${megabytes} MB, ${name}: ${seconds(performance.now() - start)} (CPU ${seconds(cpu)}), slowest /healthz ${slowest.toFixed(0)} ms (at ${seconds(slowestAt)}), peak memory ${(after.maxRSS / 1024).toFixed(0)} MB`,
    );
    return result;
  }

  try {
    // A first case loads the modules that every case needs.
    await turn("/api/cases", { team: "claims", request: "A pipe burst." });
    const [first, second] = [0.5, 0.9].map((share) => `INV-${100_000 + Math.floor(rows * share)}`) as [string, string];
    const file = await openAsBlob(join(cwd, "contents.csv"));
    const id = await watch("first turn", () =>
      turn("/api/cases", { team: "claims", request: `Is ${first} covered?` }, file),
    );
    await expectRow(id, first);
    await watch("follow-up", () => turn(`/api/cases/${id}/turns`, { request: `And ${second}?` }));
    await expectRow(id, second);
    await watch("delete", () => call(`/api/cases/${id}`, { method: "DELETE" }));
  } finally {
    server.kill("SIGKILL");
    await once(server, "exit");
    rmSync(cwd, { recursive: true });
  }
}

const sizes = process.argv.slice(2).map(Number);
for (const megabytes of sizes.length ? sizes : [5, 49]) await measure(megabytes);
