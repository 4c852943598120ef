import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { temporaryFolder } from "./temporary-folder.ts";

/** The entry of one of the protocol's reference servers. */
export const referenceServer = (name: string) =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);

function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // An orphan that has ended stays listed until something reaps it.
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export const eventually = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000 });

/** Settings that start unruly-mcp-server.mjs, and the processes that they have started. */
export function unrulyServer(mode = "") {
  const folder = temporaryFolder({ mode, pids: "" });
  const env = { PIDS: join(folder, "pids"), MODE_FILE: join(folder, "mode"), TOKEN: "token-of-the-server" };
  const pids = () => readFileSync(env.PIDS, "utf8").split("\n").filter(Boolean).map(Number);
  const script = fileURLToPath(new URL("unruly-mcp-server.mjs", import.meta.url));
  return {
    settings: { command: process.execPath, args: [script], env },
    pids,
    alive: () => pids().filter(isAlive),
    isHanging: () => existsSync(`${env.PIDS}.hanging`),
    setMode: (next: string) => writeFileSync(env.MODE_FILE, next),
  };
}
