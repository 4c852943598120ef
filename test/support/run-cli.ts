// Runs the command line in a folder of its own, so that no .env is picked up.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { temporaryFolder } from "./temporary-folder.ts";

export const BUILT_CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

const output = (fd: number) => Object.assign(new PassThrough(), { fd });
let runs = 0;

/**
 * Runs one command inside the test's process, which saves the second that a new process takes to load its libraries.
 * The command borrows this process's folder, environment and streams, so run one at a time. To test signals, a crash,
 * or whether the process ends by itself, use `startCli` or `spawnCli`.
 */
export async function runCli(args: string[], { cwd = temporaryFolder(), env = {}, input = "" } = {}) {
  const [home, before] = [process.cwd(), { argv: process.argv, env: process.env, exitCode: process.exitCode }];
  const streams = { stdin: Readable.from([Buffer.from(input)]), stdout: output(1), stderr: output(2) };
  const printed = Promise.all([text(streams.stdout), text(streams.stderr)]);
  const spies = Object.entries(streams).map(([name, stream]) => vi.spyOn(process, name, "get").mockReturnValue(stream));
  Object.assign(process, { argv: [process.execPath, BUILT_CLI, ...args], env: { ...process.env, ...env } });
  process.chdir(cwd);
  try {
    // The module runs the command as it loads, and a new query makes it load again.
    await import(/* @vite-ignore */ `../../cli/main.ts?run=${++runs}`);
    streams.stdout.end();
    streams.stderr.end();
    const [stdout, stderr] = await printed;
    return { status: process.exitCode ?? 0, stdout, stderr };
  } finally {
    process.chdir(home);
    Object.assign(process, before);
    for (const spy of spies) spy.mockRestore();
  }
}

/** Starts the built command line in a process of its own, as a user does. */
export function startCli(args: string[], { cwd = temporaryFolder(), env = {}, input = "" } = {}) {
  const child = spawn(process.execPath, [BUILT_CLI, ...args], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end(input);
  const ended = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]);
  return { child, result: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

/** Does the same, and waits until the process has ended. */
export const spawnCli = (...args: Parameters<typeof startCli>) => startCli(...args).result;
