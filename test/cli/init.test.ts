import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../support/run-cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

test.each([
  [[], "starter"],
  [["2027"], "2027"],
])("init %j writes a team whose scenario passes", async (args, name) => {
  const cwd = temporaryFolder();
  const { status, stdout } = await runCli(["init", ...args], { cwd });
  expect(status).toBe(0);
  expect(stdout).toContain("LANGGRAPH_CLI_NO_ANALYTICS=1");
  const { graphs, http } = JSON.parse(readFileSync(join(cwd, "langgraph.json"), "utf8"));
  expect(Object.keys(graphs)).toEqual([name, `${name}_review`]);
  const origins = [
    "https://smith.langchain.com",
    "https://eu.smith.langchain.com",
    "https://smith.langchain.com.example",
  ];
  expect(origins.map((origin) => new RegExp(http.cors.allow_origin_regex).test(origin))).toEqual([true, true, false]);
  const { scenarios } = JSON.parse((await runCli(["scenarios", "--json"], { cwd })).stdout);
  expect(scenarios).toMatchObject([{ result: "pass", case: { team: name } }]);
});

test("a langgraph.json is kept, and the lines to add are printed", async () => {
  const cwd = temporaryFolder({ "langgraph.json": "mine" });
  expect((await runCli(["init", "audit"], { cwd })).stdout).toContain('"audit": "./teams/audit/studio.mts:graph"');
  expect(readFileSync(join(cwd, "langgraph.json"), "utf8")).toBe("mine");
});

test("a team that was built by hand gets only the files for Studio", async () => {
  const cwd = temporaryFolder({ "teams/audit/team.yaml": "mine" });
  const { status, stdout } = await runCli(["init", "audit"], { cwd });
  expect([status, stdout.match(/^wrote .*/gm)]).toEqual([0, ["wrote langgraph.json", "wrote teams/audit/studio.mts"]]);
  expect((await runCli(["init", "audit"], { cwd })).status).toBe(2);
});

test.each([
  ["audit", "teams/audit/mine.md", "exists, so nothing was written"],
  ["audit", "scenarios/audit/hotel_and_taxi.yaml", "exists, so nothing was written"],
  ["../out", "teams/mine.md", "must be up to 48 ASCII letters"],
])("init %s beside %s is refused", async (name, file, cause) => {
  const cwd = temporaryFolder({ [file]: "mine" });
  const before = readdirSync(cwd, { recursive: true });
  expect(await runCli(["init", name], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(readdirSync(cwd, { recursive: true })).toEqual(before);
});

test("with no model, a follow-up keeps the starter team's expenses, and says that its own sum was not read", async () => {
  const cwd = temporaryFolder();
  await runCli(["init"], { cwd });
  const ask = async (...args) => JSON.parse((await runCli(["ask", "--json", ...args], { cwd })).stdout);
  const { id } = await ask("--team", "starter", "A hotel for 480 EUR and a taxi for 45 EUR.");
  const { turns } = await ask("--case", id, "And lunch for 30 EUR.");
  expect(turns[1]).toMatchObject({ facts: { euros: { value: [480, 45] } }, unreadFacts: ["euros"] });
  expect(turns[1].answer).toContain("Not read: euros");
});
