import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ask, findTeam } from "../../../index.ts";
import { eventually, unrulyServer } from "../../support/mcp-servers.ts";
import { spawnCli, startCli } from "../../support/run-cli.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

/** Like npx, it passes no signal on to the server that it starts. */
const LAUNCHER = `child_process.spawn(process.execPath, process.argv.slice(1), { stdio: "inherit" })`;

/** A team whose server ignores both the end of its input and SIGTERM. */
function setUp(tool = "pid") {
  // Or `serve` would take up the case that a killed `ask` left.
  vi.stubEnv("PLENUM_DATA_DIR", temporaryFolder());
  const server = unrulyServer("stubborn");
  const settings = { ...server.settings, args: ["-e", LAUNCHER, ...server.settings.args] };
  const cwd = temporaryFolder({
    "teams/t/team.yaml": JSON.stringify({ description: "Uses a server.", route: "all", mcpServers: { s: settings } }),
    "teams/t/a.md": `---\ndescription: Looks.\ngrounding: [s/${tool}]\n---\nLook.\n`,
    "scenarios/one.yaml": `team: t\nrequest: Go.\nexpect: { tools: s/pid }\n`,
  });
  return { server, cwd };
}

test.each([
  [["ask", "--team", "t", "Go."], "s/pid"],
  [["scenarios"], "1 passed"],
  [["doctor", "--team", "t"], /ok +mcp s +it offers 6 tools/],
])("%j ends by itself, and its server with it", async (args, printed) => {
  const { server, cwd } = setUp();
  const { status, stdout } = await spawnCli(args, { cwd });
  expect(stdout).toMatch(printed);
  expect(status).toBe(0);
  expect(server.pids()).toHaveLength(1);
  await eventually(server.alive).toEqual([]);
});

test.each(["SIGINT", "SIGKILL"])("%s in the middle of a call leaves no server", async (signal) => {
  const { server, cwd } = setUp("hang");
  const { child, result } = startCli(["ask", "--team", "t", "Go."], { cwd, env: { PLENUM_MCP_SECONDS: "600" } });
  await eventually(server.isHanging).toBe(true);
  child.kill(signal);
  expect((await result).status).toBe(signal === "SIGINT" ? 130 : null);
  await eventually(server.alive).toEqual([]);
});

test("a stopped `serve` leaves no server", async () => {
  const { server, cwd } = setUp();
  const { child, result } = startCli(["serve", "--port", "0"], { cwd });
  const [url] = /http:\S+/.exec(await once(child.stdout, "data"));
  const body = JSON.stringify({ team: "t", request: "Go." });
  await fetch(`${url}/api/cases`, { method: "POST", headers: { "content-type": "application/json" }, body });
  await eventually(server.alive).toHaveLength(1);
  child.kill("SIGTERM");
  expect((await result).status).toBe(0);
  await eventually(server.alive).toEqual([]);
});

test.each(["", "process.exit(0)", "throw 1"])("a script that ends with %j leaves no server", async (ending) => {
  const { server, cwd } = setUp();
  const index = new URL("../../../dist/index.js", import.meta.url);
  const script = `import { ask } from "${index}"; await ask("t", "Go."); ${ending}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script], { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child, "close");
  expect(server.pids()).toHaveLength(1);
  await eventually(server.alive).toEqual([]);
});

test("an edit of the team replaces its server", async () => {
  const { server, cwd } = setUp();
  const folder = join(cwd, "teams/t");
  await ask(folder, "Go.");
  await ask(folder, "Again.");
  expect(server.pids()).toHaveLength(1);
  appendFileSync(join(folder, "a.md"), "Look twice.\n");
  await ask(folder, "Go.");
  await eventually(server.alive).toEqual([server.pids()[1]]);
  appendFileSync(join(folder, "a.md"), "Look thrice.\n");
  await findTeam(folder);
  await eventually(server.alive).toEqual([]);
});
