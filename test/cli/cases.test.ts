import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { addCasesCommands } from "../../cli/add-cases-commands.ts";
import { startModelServer } from "../support/model-server.ts";
import { runCli, spawnCli } from "../support/run-cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";
import { eventually, largeFile, testCases } from "../support/test-cases.ts";
import { ticketFiles } from "../support/ticket-team.ts";

afterEach(() => vi.unstubAllEnvs());

/** Runs `plenum cases` on a database that stays open elsewhere, as a server's does. */
async function cli({ place }, ...args) {
  vi.stubEnv("PLENUM_DATA_DIR", place.dataDir);
  const streams = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockReturnValue(true));
  try {
    const program = new Command().exitOverride();
    addCasesCommands(program);
    await program.parseAsync(["cases", ...args], { from: "user" });
    const [out, err] = streams.map(({ mock }) => mock.calls.map(([text]) => text).join(""));
    return { out, err, status: process.exitCode ?? 0 };
  } finally {
    process.exitCode = undefined;
    for (const stream of streams) stream.mockRestore();
  }
}

test("lists, searches, shows, decides and deletes, with no escape reaching the terminal", async () => {
  const here = await testCases({ team: { decision: true } });
  const odd = "Roof \x1b[2J\x9b31m\u202e leak\nagain";
  const { id } = await here.run({ request: odd, title: odd });
  await here.run();
  const listed = await cli(here, "list", "roof", "leak", "--status", "awaiting_decision");
  expect(listed.out.trimEnd().split("\n")).toEqual([expect.anything(), expect.stringMatching(`^${id} .*leak again$`)]);
  expect((await cli(here, "list", "--limit", "1")).err).toContain("--cursor");
  await expect(cli(here, "list", "--status", "open")).rejects.toThrow("Use one of: running");

  await expect(cli(here, "decide", id, "approve", "--amount", "1,50")).rejects.toThrow("such as 1400.50");
  expect(
    (await cli(here, "decide", id, "approve", "--amount", "1,400.5", "--note", "Fine.", "--by", "kim")).out,
  ).toContain("is done");
  expect((await cli(here, "show", id)).out).toMatch(
    /Decision: approve, amount 1,400\.5.*by kim.*Fine\..*So says ann\./s,
  );
  expect(JSON.parse((await cli(here, "show", id, "--json")).out)).toEqual(await here.cases.get(id));
  for (const args of [["list"], ["list", "--json"], ["show", id], ["export", id], ["export", id, "--json"]]) {
    expect((await cli(here, ...args)).out).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  }

  await cli(here, "delete", id);
  await expect(cli(here, "show", id)).rejects.toMatchObject({ code: "not_found" });
});

test("holds and cancels a case that runs elsewhere", async () => {
  const here = await testCases();
  const id = await here.startStuck();
  expect((await cli(here, "hold", id)).out).toContain("is on hold");
  await eventually(() => expect(here.callsOf("cat")[0].signal.aborted).toBe(true));
  expect(JSON.parse((await cli(here, "cancel", id, "--json")).out).status).toBe("canceled");
});

test("resumes a held case", async () => {
  const here = await testCases({ team: { decision: true } });
  const { id } = await here.run();
  await cli(here, "hold", id);
  expect(JSON.parse((await cli(here, "resume", id, "--json")).out).status).toBe("awaiting_decision");
});

test("moves every case through a folder in order, and goes on past a file that is refused", async () => {
  const [from, to] = [await testCases(), await testCases()];
  const ids = [(await from.run()).id, (await from.run()).id, (await from.run()).id];
  const scratch = temporaryFolder();
  const [folder, single, markdown] = ["all", "one.json", "one.md"].map((name) => join(scratch, name));
  await cli(from, "export", "--all", folder);
  expect(readdirSync(folder)).toHaveLength(3);

  // PowerShell saves redirected output as UTF-16.
  writeFileSync(single, `\ufeff${(await cli(from, "export", ids[0], "--format", "json")).out}`, "utf16le");
  expect(await cli(to, "import", single)).toMatchObject({ out: `${ids[0]}\n`, status: 0 });
  writeFileSync(markdown, (await cli(from, "export", ids[0])).out);
  const rest = await cli(to, "import", markdown, folder);
  expect(rest).toMatchObject({ status: 2, err: expect.stringMatching(/--format json.*already here/s) });
  expect(await to.cases.list()).toEqual(await from.cases.list());
});

test("a team may be named like a path: its case is imported, and the name loads no folder", async () => {
  const folder = temporaryFolder({
    "team.yaml": "description: Another team.\n",
    "ann.md": "---\ndescription: One view.\n---\nYou are Ann.\n",
  });
  const [from, to] = [await testCases({ team: { name: folder } }), await testCases()];
  const id = await from.startStuck();
  const file = join(temporaryFolder(), "case.json");
  writeFileSync(file, JSON.stringify(await from.cases.exportJson(id)));
  expect(await cli(to, "import", file)).toMatchObject({ out: `${id}\n`, status: 0 });
  expect((await to.cases.get(id)).team).toBe(folder);
  const model = await startModelServer();
  onTestFinished(model.close);
  for (const [name, value] of Object.entries(model.env)) vi.stubEnv(name, value);
  expect((await cli(to, "resume", id)).err).toContain("is neither built in nor in ./teams");
  expect(model.requests).toEqual([]);
});

test("an export of all cases names each damaged one, and writes the rest", async () => {
  const here = await testCases();
  const ids = [(await here.run()).id, (await here.run({ files: [largeFile()] })).id, (await here.run()).id];
  await here.sql("delete from parts where position = 1");
  await here.sql(`update events set event = '{' where case_key = (select key from cases where id = '${ids[2]}')`);
  const folder = join(temporaryFolder(), "all");
  const { err, status } = await cli(here, "export", "--all", folder);
  expect([status, err]).toEqual([
    1,
    expect.stringMatching(new RegExp(`${ids[2]} is damaged.*${ids[1]} is damaged`, "s")),
  ]);
  expect(readdirSync(folder)).toEqual([expect.stringContaining(ids[0])]);
});

test("assigns to someone who has a token, and lists who did what", async () => {
  const here = await testCases();
  const { id } = await here.run();
  vi.stubEnv("PLENUM_TOKENS", "ana:the-long-secret-of-ana");
  await expect(cli(here, "assign", id, "anna")).rejects.toThrow("one of: ana");
  await expect(cli(here, "assign", id)).rejects.toThrow("--nobody");
  await cli(here, "assign", id, "ana", "--by", "lee");
  expect((await cli(here, "list", "--assignee", "ana")).out).toMatch(/Assignee.*\n.* ana /);
  await cli(here, "assign", id, "--nobody", "--by", "lee");
  await cli(here, "delete", id);
  expect((await cli(here, "audit", id)).out).toMatch(/case.deleted.*\n.*lee .*assignee: nobody\n.*assignee: ana\n$/);
});

test("shows a proposed call, and runs it on approval, once", async () => {
  const place = {
    cwd: temporaryFolder({ ...ticketFiles("teams/desk"), crash: "" }),
    env: { PLENUM_DATA_DIR: ".plenum" },
  };
  const { stderr } = await runCli(["ask", "--team", "desk", "The roof leaks."], place);
  const [, ...ids] = /{"queue":"claims"}\n {2}plenum cases <approve\|reject> (\S+) (\S+)/.exec(stderr);
  const approve = (...flags) => runCli(["cases", "approve", ...ids, "--by", "kim", ...flags], place);
  const runs = () => readFileSync(join(place.cwd, "tickets.log"), "utf8").trim().split("\n");

  expect((await spawnCli(["cases", "approve", ...ids], place)).status).toBeNull();
  rmSync(join(place.cwd, "crash"));
  expect(await approve()).toMatchObject({ status: 1, stderr: expect.stringMatching(/may or may not.*--again/s) });
  expect(runs()).toHaveLength(1);
  expect((await approve("--again")).stdout).toBe("file_ticket: approved and done\nFiled as T-1.\n");
  expect(runs()).toEqual(Array(2).fill(`claims null ${ids[1]}`));
  expect((await runCli(["cases", "show", ids[0]], place)).stdout).toMatch(
    /approved and done\*\* \(kim.*> Filed as T-1/s,
  );
});
