// A contender that is a program of its own. Its CPU and memory are read from /proc, so they need Linux.
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MODEL, NO_TELEMETRY, now, SERVER_PORTS } from "./job.mjs";

const READY_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 5000;
const MS_PER_CLOCK_TICK = 10;

function usageOf(pid) {
  if (!existsSync(`/proc/${pid}`)) return { cpuMs: NaN, rssMb: NaN, peakRssMb: NaN };
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8")
    .split(") ")
    .at(-1)
    .split(" ")
    .slice(11, 13)
    .map(Number);
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  const megabytes = (field) => Number(status.match(`${field}:\\s+(\\d+)`)?.[1]) / 1024;
  return { cpuMs: (user + system) * MS_PER_CLOCK_TICK, rssMb: megabytes("VmRSS"), peakRssMb: megabytes("VmHWM") };
}

/** Another contender, or another program, may already have one of these ports. */
async function freePort() {
  for (const port of SERVER_PORTS) {
    const trial = createServer();
    const free = await new Promise((resolve) =>
      trial.once("error", () => resolve(false)).listen(port, "127.0.0.1", () => trial.close(() => resolve(true))),
    );
    if (free) return port;
  }
  throw new Error(`no free port from ${SERVER_PORTS[0]} to ${SERVER_PORTS.at(-1)}: set BENCH_PORT`);
}

/** Starts what `describe` returns and waits for a 200 from its `readyPath`. It is stopped when this process exits. */
export async function startServer(describe) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const dataDir = mkdtempSync(join(tmpdir(), "peer-bench-"));
  const { command, args = [], env, cwd, readyPath = "/healthz" } = describe({ port, dataDir, modelUrl: MODEL.baseURL });
  // The caller's environment is not inherited: it may name a real model, a key or a database.
  const child = spawn(command, args, {
    cwd: cwd ?? dataDir,
    env: { PATH: process.env.PATH, ...NO_TELEMETRY, ...env },
    stdio: ["ignore", 2, 2],
  });
  const cleanUp = () => {
    child.kill("SIGKILL");
    rmSync(dataDir, { recursive: true, force: true });
  };
  process.once("exit", cleanUp);
  let ending;
  const ended = new Promise((resolve) => child.once("exit", resolve).once("error", resolve)).then(
    (cause) => (ending = String(cause)),
  );

  const deadline = now() + READY_TIMEOUT_MS;
  const isReady = () =>
    fetch(url + readyPath, { signal: AbortSignal.timeout(1000) }).then(
      (response) => response.ok,
      () => false,
    );
  while (!(await isReady())) {
    if (ending) throw new Error(`${command} ended before it was ready: ${ending}`);
    if (now() > deadline) throw new Error(`${url}${readyPath} gave no 200 in ${READY_TIMEOUT_MS} ms`);
    await sleep(10);
  }
  return {
    url,
    usage: () => usageOf(child.pid),
    async stop() {
      child.kill();
      await Promise.race([ended, sleep(STOP_TIMEOUT_MS, undefined, { ref: false })]);
      process.off("exit", cleanUp);
      cleanUp();
    },
  };
}
