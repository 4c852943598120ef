import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { findTeam } from "../../team-files/find-team.ts";
import { loadTeam } from "../../team-files/load-team.ts";
import { snapshotOf } from "../../team-files/team.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const specialist = (keys = "", prompt = "You know things.") =>
  `---\ndescription: Knows things.\n${keys}\n---\n${prompt}\n`;
const toolsModule = (text) => `import { tool, z } from "plenum-agents";
export const payout = tool({ name: "payout", description: "Pays.", schema: z.object({ loss: z.number() }), run: (): never[] => [{ source: "s", text: "${text}" }] });
export const notATool = 3;`;
const FILES = {
  "team.yaml": "description: 保険の審査\ntools: ./tools.ts\n",
  "tools.ts": toolsModule("one"),
  "legal.md": specialist("tools: [payout]"),
  "README.md": "About.",
};

test("reads a folder that has nothing installed beside it, with the defaults", async () => {
  expect(await loadTeam(temporaryFolder(FILES))).toMatchObject({
    description: "保険の審査",
    route: "auto",
    review: false,
    rounds: 2,
    decision: false,
    summary: "brief",
    specialists: [{ name: "legal", prompt: "You know things.", tools: ["payout"], critic: false }],
  });
});

test.each([
  ["a BOM and CRLF", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
])("files saved with %s give the same team", async (_name, save) => {
  const saved = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, save(text)]));
  const [clean, other] = await Promise.all([FILES, saved].map((files) => loadTeam(temporaryFolder(files))));
  expect({ ...snapshotOf(other), name: clean.name }).toEqual(snapshotOf(clean));
});

test("gives the same team until a file changes, tools included", async () => {
  const folder = temporaryFolder(FILES);
  const first = await loadTeam(folder);
  expect(await loadTeam(folder)).toBe(first);
  writeFileSync(join(folder, "tools.ts"), toolsModule("second"));
  const textOf = (team) => team.resources.tools.get("payout").run()[0].text;
  expect([textOf(first), textOf(await loadTeam(folder))]).toEqual(["one", "second"]);
});

test("an edit to a file that the tools import is seen, and changes their hash", async () => {
  const tools = `import { text } from "./more/text.ts";\n${toolsModule("one").replace('"one"', "text")}`;
  const folder = temporaryFolder({ ...FILES, "tools.ts": tools, "more/text.ts": 'export const text = "old";' });
  const first = await loadTeam(folder);
  writeFileSync(join(folder, "more/text.ts"), 'export const text = "newer";');
  const second = await loadTeam(folder);
  expect(second.resources.tools.get("payout").run()[0].text).toBe("newer");
  expect(second.hashes).not.toEqual(first.hashes);
});

test("keeps addresses and keys out of the snapshot", async () => {
  vi.stubEnv("TEAM_KEY", "s3cret");
  const team = await loadTeam(
    temporaryFolder({
      "team.yaml": `description: T\nendpoints:\n  far:\n    baseUrl: \${FAR_URL:-http://localhost:1/v1}\n    apiKey: \${TEAM_KEY}`,
      "a.md": specialist("endpoint: far\nmodel: big"),
      "b.md": specialist(`url: http://localhost:2\nheaders:\n  authorization: Bearer \${TEAM_KEY}`, ""),
    }),
  );
  expect(team.resources.endpoints.far).toEqual({ baseUrl: "http://localhost:1/v1", apiKey: "s3cret" });
  expect(JSON.stringify(snapshotOf(team))).not.toMatch(/s3cret|localhost/);
});

test.each([
  [
    { "team.yaml": "description: T\nrouet: all" },
    /team\.yaml: has the unknown key "rouet"\. Valid keys: .*description, .*route/,
  ],
  [{ "team.yaml": "route: every" }, /description: is required; route: cannot be "every"\. Use one of: auto, all/],
  [{ "team.yaml": "description: T\nrounds: 6" }, /rounds: .*5/],
  [{ "team.yaml": "description: [T" }, /team\.yaml is not valid YAML/],
  [
    { "team.yaml": `description: T\nendpoints: { a: { baseUrl: "\${UNSET_NAME}" } }`, "legal.md": specialist() },
    /UNSET_NAME is not set/,
  ],
  [
    { "legal.md": specialist("tools: [payot]") },
    /legal\.md: tools: unknown tool "payot"\. This team has: payout, search_documents/,
  ],
  [{ "legal.md": specialist("grounding: [payout]") }, /"payout" first runs with no arguments/],
  [{ "legal.md": specialist("reviews: [nobody]") }, /unknown peer "nobody"/],
  [{ "legal.md": specialist("documents: [gone.md]") }, /legal\.md: documents: .*gone\.md/],
  [{ "legal.md": specialist("critic: true") }, /nobody to write an opinion/],
  [{ "legal.md": specialist("", "") }, /the prompt is empty/],
  [{ "legal.md": specialist("url: localhost:9000") }, /is not an address/],
  [{ "legal.md": specialist("model: a\nmodel: b") }, /legal\.md is not valid YAML: .*line 4/],
  [{ "legal.md": specialist("documents: policy.md") }, /documents: .*Write a list in brackets/],
  [{ "legal.md": specialist("examples: [Urgent: a leak]") }, /examples\.0: .*in quotes/],
  [{ "team.yaml": "description: T\nreview: yes" }, /review: must be true or false, not "yes"/],
  [{ "team.yaml": "description: T" }, /unknown tool "payout".*"tools: \.\/tools\.ts"/],
  [{ "tools.ts": 'import "plenum";' }, /Cannot find module 'plenum'\. Install it.*"plenum-agents"\.$/],
  [{ "policy.md": "# A policy" }, /policy\.md has no front matter/],
  [{ "my role.md": specialist() }, /the name "my role"/],
  [{ "tools.ts": "export const = ;" }, /tools\.ts could not be loaded/],
  [Object.fromEntries(Array.from({ length: 32 }, (_, index) => [`s${index}.md`, specialist()])), /MAX_SPECIALISTS/],
])("names the file, the key and the remedy: %#", async (changes, message) => {
  await expect(loadTeam(temporaryFolder({ ...FILES, ...changes }))).rejects.toThrow(message);
});

test("an unknown team lists the known ones", async () => {
  await expect(findTeam("travl")).rejects.toMatchObject({
    code: "unknown_team",
    message: expect.stringContaining("claims, emoji, travel"),
  });
});
