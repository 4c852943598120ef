import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openLibraries } from "../../team-files/open-libraries.ts";

const folder = mkdtempSync(join(tmpdir(), "plenum-libraries-"));
writeFileSync(join(folder, "policy.md"), "# I. Cover\nFire.\n# II. Exclusions\nAll of these.\n## Wear\nRust.");
writeFileSync(join(folder, "guide.md"), "# Tone\nBe kind.");
writeFileSync(join(folder, "other.md"), "Nobody lists this.");
afterAll(() => rmSync(folder, { recursive: true }));

const specialists = Object.entries({
  legal: { documents: ["guide.md", "policy.md"] },
  customer: { documents: ["policy.md"] },
  critic: { documents: [], critic: true },
  remote: { documents: [], url: "http://localhost:9000" },
}).map(([name, settings]) => ({ name, where: `${name}.md`, settings }));
const open = (settings) => openLibraries({ where: "team.yaml", folder, settings, specialists }, ["ownPolicy"]);

test("what every local author lists is shared, and read once", async () => {
  const libraries = await open({ leaveOut: { ownPolicy: ["./policy.md"] } });
  expect([...libraries.keys()]).toEqual(["legal", "customer"]);
  const { shelves } = libraries.get("legal");
  expect(shelves).toMatchObject([
    { name: "guide.md", isShared: false, leftOutBy: [] },
    { name: "policy.md", isShared: true, leftOutBy: ["ownPolicy"] },
  ]);
  expect(libraries.get("customer").shelves[0]).toBe(shelves[1]);
});

test.each(["II. Exclusions", "exclusions"])("alwaysRead: %s takes the section with its subsections", async (name) => {
  const [{ alwaysRead }] = (await open({ alwaysRead: [name] })).get("customer").shelves;
  expect(alwaysRead.map(({ text }) => text.split("\n").at(-1))).toEqual(["All of these.", "Rust."]);
});

test.each([
  [
    { alwaysRead: ["Limits"] },
    /^team.yaml: alwaysRead: unknown heading "Limits".*"Tone", "I. Cover", "II. Exclusions", "Wear"/,
  ],
  [{ leaveOut: { own: ["policy.md"] } }, /leaveOut: unknown fact "own". This team has: ownPolicy/],
  [{ leaveOut: { ownPolicy: ["gone.md"] } }, /leaveOut: .*gone.md: no such file/],
  [{ leaveOut: { ownPolicy: ["other.md"] } }, /leaveOut: no specialist lists other.md/],
])("%j is refused", async (settings, message) => {
  await expect(open(settings)).rejects.toMatchObject({ code: "bad_team", message: expect.stringMatching(message) });
});
