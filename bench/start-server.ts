// Runs the built `plenum serve` for a benchmark. CPU time and memory are read from /proc, so those need Linux.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../documents/package-root.ts";

export const MAIN = join(PACKAGE_ROOT, "dist/cli/main.js");
export const BARE_ENV = { PATH: process.env.PATH ?? "", PLENUM_MODEL: "none", PLENUM_LOG_LEVEL: "error" };

const MS_PER_CLOCK_TICK = 10;

/** The CPU time of a process, its threads and the children that have ended. */
export function cpuMsOf(pid: number | "self" | null | undefined): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1)?.split(" ") ?? [];
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * MS_PER_CLOCK_TICK, 0);
}

/** The server runs in a new folder, `cwd`, which `stop` removes. */
export async function startServer(env: Record<string, string> = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "plenum-bench-"));
  const server = spawn(process.execPath, [MAIN, "serve", "--port", "0"], {
    cwd,
    env: { ...BARE_ENV, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const url = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0];

  /** Sends a POST if there is a body, and returns the whole reply. A plain object is sent as JSON. */
  async function call(path: string, given?: object, more: Record<string, string> = {}): Promise<string> {
    const body = !given || given instanceof FormData || given instanceof Blob ? given : jsonBlob(given);
    const response = await fetch(url + path, {
      method: body ? "POST" : "GET",
      body,
      headers: { "a2a-version": "1.0", ...more },
    });
    const reply = await response.text();
    if (!response.ok) throw new Error(reply);
    return reply;
  }

  return {
    cwd,
    url,
    call,
    /** Opens a case or a follow-up, reads its events to the end, and returns the case's id. */
    async runTurn(path: string, body: object): Promise<string> {
      const { id } = JSON.parse(await call(path, body));
      const events = await call(`/api/cases/${id}/events`);
      if (events.includes('"error":{')) throw new Error(events.slice(-500));
      return id;
    },
    /** Adds a team whose specialists all answer, and have no tools or documents. */
    addTeam(name: string, specialists: number): void {
      const folder = join(cwd, "teams", name);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "team.yaml"), "description: A bench.\nroute: all\n");
      for (let index = 0; index < specialists; index++) {
        writeFileSync(join(folder, `s${index}.md`), "---\ndescription: One view.\n---\nYou give one view.\n");
      }
    },
    pid: server.pid,
    peakMegabytes: () =>
      Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1024),
    async stop(): Promise<void> {
      server.kill();
      await once(server, "exit");
      rmSync(cwd, { recursive: true });
    },
  };
}

export const jsonBlob = (value: object) => new Blob([JSON.stringify(value)], { type: "application/json" });

export function formOf(fields: Record<string, string>, ...files: { name: string; bytes: Uint8Array }[]): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  for (const { name, bytes } of files) form.append("files", new Blob([bytes as Uint8Array<ArrayBuffer>]), name);
  return form;
}
