// Installs the last commit as a user would, in folders outside the checkout. It needs git and an npm registry.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";

export const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));

/** Without what `npm run` adds, which points to the checkout's own packages. */
const USER_ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_|PLENUM_|NODE_(PATH|ENV)|VITEST)/.test(name)),
  ),
  PATH: process.env.PATH.split(":")
    .filter((folder) => !folder.includes("node_modules"))
    .join(":"),
  PLENUM_MODEL_DIR: process.env.PLENUM_MODEL_DIR,
  NO_COLOR: "1",
};

/** Gives stdout. A failure shows all that the command printed. */
export async function run(cwd: string, command: string, args: string[], env = {}): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, env: { ...USER_ENV, ...env }, maxBuffer: 1e8 })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`);
  }
}

export const bin = (cwd: string, name: string) => join(cwd, "node_modules/.bin", name);

/** Starts a server for the length of the test, and waits until it prints `ready`. */
export async function start(cwd: string, name: string, args: string[], ready: RegExp, env = {}) {
  const child = spawn(bin(cwd, name), args, { cwd, env: { ...USER_ENV, ...env }, detached: true });
  const closed = once(child, "close");
  onTestFinished(async () => {
    process.kill(-child.pid, "SIGKILL");
    await closed;
  });
  let printed = "";
  for (const output of [child.stdout, child.stderr]) output.on("data", (text) => (printed += text));
  await expect.poll(() => printed, { timeout: 120_000 }).toMatch(ready);
  return ready.exec(printed);
}

const QUIET = ["--prefer-offline", "--no-audit", "--no-fund"];

async function pack(root: string): Promise<string> {
  const clone = join(root, "clone");
  await run(root, "git", ["clone", "--quiet", CHECKOUT, clone]);
  // So that only `npm pack` can have built what it packs.
  await run(clone, "npm", ["ci", "--ignore-scripts", ...QUIET]);
  const printed = await run(clone, "npm", ["pack", "--pack-destination", root]);
  return join(root, printed.trim().split("\n").at(-1));
}

export async function install(root: string, way: "pack" | "git"): Promise<string> {
  const project = join(root, way);
  mkdirSync(project);
  const source = way === "pack" ? await pack(root) : `git+${pathToFileURL(CHECKOUT)}`;
  await run(project, "npm", ["init", "--yes"]);
  await run(project, "npm", ["install", "--engine-strict", ...QUIET, source]);
  return project;
}

/** At the versions that the checkout uses. */
export async function addPackages(project: string, names: string[]): Promise<void> {
  const { devDependencies } = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));
  await run(project, "npm", [
    "install",
    "--save-dev",
    ...QUIET,
    ...names.map((name) => `${name}@${devDependencies[name]}`),
  ]);
}
