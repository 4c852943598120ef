import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { defineTeam } from "../../team-files/define-team.ts";
import { readSources } from "../../team-files/edit-folder.ts";
import { addSpecialist, changeSpecialist } from "../../team-files/edit-settings.ts";
import { BUILT_IN_NAMES, findTeam } from "../../team-files/find-team.ts";
import { loadTeam } from "../../team-files/load-team.ts";
import { nameFor } from "../../team-files/name-for.ts";
import { runCli } from "../support/run-cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const role = (more = "") => `---\ndescription: Knows things.\n${more}---\nAnswer.\n`;

test("a title gives a valid name, and always the same one", () => {
  expect(nameFor("team", { title: "Claims desk" })).toBe("claims-desk");
  expect(nameFor("role", { title: "법무" })).toMatch(/^role-[0-9a-f]{6}$/);
  expect(nameFor("role", { title: "법무".normalize("NFD") })).toBe(nameFor("role", { title: { ko: "법무" } }));
  expect(nameFor("team", { title: "보상 2팀" })).not.toBe(nameFor("team", { title: "심사 2팀" }));
});

test("a file named in another script is a specialist of that title, and can be edited", async () => {
  const folder = temporaryFolder({
    "team.yaml": "description: 심사합니다.\norder: [심사, 법무]\n",
    "법무.md": role("reviews: [심사]\ndescriptions: { ko: 압니다. }\n"),
    "심사.md": role(),
  });
  const team = await loadTeam(folder);
  const [first, second] = team.specialists;
  expect([first.title, second.title, second.reviews]).toEqual(["심사", "법무", [first.name]]);

  const basis = { team, folder, sources: await readSources(folder) };
  const { texts } = changeSpecialist(basis, second.name, { name: "legal", description: "Knows law." });
  expect(texts.get("법무.md")).toBeNull();
  expect(texts.get("legal.md")).toBe("---\ndescription: Knows law.\nreviews: [심사]\ntitle: 법무\n---\nAnswer.\n");
  const again = { title: "법무", description: "x", prompt: "x" };
  expect(() => addSpecialist([...basis.sources.keys()], again)).toThrow('The name "법무" is taken');
});

test("a team in code needs only titles", async () => {
  const specialists = [{ title: "法務", description: "x", prompt: "x" }];
  const team = await defineTeam({ title: "査定チーム", description: "x", specialists });
  expect(`${team.name} ${team.specialists[0].name}`).toMatch(/^team-\w{6} role-\w{6}$/);
  await expect(defineTeam({ description: "x", specialists })).rejects.toThrow("needs a name or a title");
});

test.each(["{ kr: 법무 }", "{}", "[법무]", '"a\\nb"'])(
  "the title %s is refused with what would be valid",
  async (title) => {
    const folder = temporaryFolder({ "team.yaml": `description: x\ntitle: ${title}\n`, "a.md": role() });
    await expect(loadTeam(folder)).rejects.toThrow(/title: .*(en, ja|one line)/);
  },
);

test("init takes a title, and the team is then asked by it, in its language", async () => {
  const cwd = temporaryFolder();
  expect((await runCli(["init", "보상 심사 #1"], { cwd })).status).toBe(0);
  const name = nameFor("team", { title: "보상 심사 #1" });
  expect(readFileSync(join(cwd, "teams", name, "team.yaml"), "utf8")).toContain('title: "보상 심사 #1"');
  const asked = await runCli(["ask", "--team", "보상 심사 #1", "호텔비 180 EUR를 청구할 수 있나요?"], { cwd });
  expect(asked.stdout).toMatch(/## 유의 사항.*## 재무/s);
  const [, id] = /--case (\S+)/.exec(asked.stderr);
  expect((await runCli(["ask", "--case", id, "200 EUR?"], { cwd })).stdout).toContain("## 재무");
  expect((await runCli(["cases", "show", id], { cwd })).stdout).toMatch(/- 팀: 보상 심사 #1\n.*## 2차 요청/s);
  expect((await runCli(["cases", "list", "--team", "보상 심사 #1"], { cwd })).stdout).toMatch(/done +보상 심사 #1/);
});

/** The names of a JSON Schema's fields and the values of its enums, at any depth. */
const wordsIn = (schema) => [
  ...(schema.enum ?? []),
  ...[schema.items ?? [], schema.anyOf ?? []].flat().flatMap(wordsIn),
  ...Object.entries(schema.properties ?? {}).flatMap(([name, field]) => [name, ...wordsIn(field)]),
];

test.each(BUILT_IN_NAMES)("the %s team has Japanese and Korean for all that a reader sees", async (name) => {
  const team = await findTeam(name);
  const outputs = [...team.resources.outputs.values()].flatMap((output) =>
    wordsIn(z.toJSONSchema(output, { io: "input" })).filter((field) => field !== "stance"),
  );
  const hints = Object.keys(team.facts ?? {}).map((fact) => `${fact}.description`);
  const words = [
    ...team.stances,
    ...wordsIn({ properties: team.facts }),
    ...hints,
    ...outputs,
    ...team.resources.tools.keys(),
  ];
  const isWhole = (label) => label?.ja && label.ko;
  expect(words.filter((word) => !isWhole(team.labels?.[word]))).toEqual([]);
  const untitled = [team, ...team.specialists].filter((one) => !isWhole(one.title) || !isWhole(one.descriptions));
  expect(untitled.map(({ name }) => name)).toEqual([]);
});
