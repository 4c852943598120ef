import fc from "fast-check";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { editYaml } from "../../team-files/edit-yaml.ts";

const FILE = `# About
description: Old # short

stances: [pay, deny] # two
examples:
  # The usual one
  - First
  - Second
# A small one will do
model: small
tools: ./tools.ts
`;

it("keeps comments, order, style and untouched keys", () => {
  const changes = {
    description: "New",
    stances: ["pay", "wait"],
    examples: ["Zeroth", "First"],
    model: null,
    rounds: 3,
  };
  expect(editYaml(FILE, changes, "team.yaml")).toMatchInlineSnapshot(`
    "# About
    description: New # short

    stances: [pay, wait] # two
    examples:
      # The usual one
      - Zeroth
      - First
    # A small one will do
    tools: ./tools.ts
    rounds: 3
    "
  `);
});

it.each([
  [
    "a:   >-\n    One\n    two\nb: 1 # c\n\n\n# d\ne: [ 1 ]",
    "a:   >-\n    One\n    two\nb: 2 # c\n\n\n# d\ne: [ 1 ]\n",
  ],
  ["b:\nd: 1\n", "b: 2\nd: 1\n"],
  ["b: # c\nd: 1\n", "b: 2 # c\nd: 1\n"],
  ["b:\n- 1\n\n# c\nd: 1\n", "b: 2\n\n# c\nd: 1\n"],
  ["b: 1\n# c\n", "b: 2\n# c\n"],
  ["---\na: 1\n# b: 1", "---\na: 1\n# b: 1\nb: 2\n"],
  ['{"a": 1, "b": 1}', '"a": 1\nb: 2\n'],
  ["  a: 1\n  b: 1\n", "a: 1\nb: 2\n"],
])("changes one key of %j", (before, after) => {
  expect(editYaml(before, { b: 2 }, "team.yaml")).toBe(after);
});

it("leaves the text alone when nothing changes", () => {
  expect(editYaml("a:    1\n", { a: 1, b: null, c: undefined }, "team.yaml")).toBe("a:    1\n");
});

it("refuses to reach another key through an anchor", () => {
  const shared = "description: &name node\nstances: &args [a]\nmcpServers:\n  files: {command: *name, args: *args}\n";
  for (const changes of [{ description: "other" }, { stances: ["other"] }, { description: null }]) {
    expect(() => editYaml(shared, changes, "team.yaml")).toThrow("anchor");
  }
  expect(editYaml(shared, { review: true }, "team.yaml")).toContain("review: true");
});

it("keeps any text a value", () => {
  const pieces = [
    "\n",
    "---",
    "url: x",
    " ",
    "#",
    ": ",
    "'",
    '"',
    "*a",
    "&a",
    "null",
    "1",
    "[",
    ",",
    "\t",
    "日本",
    "\r",
    "\0",
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 }).map((each) => each.trim() || "x");
  const property = fc.property(text, (value) => {
    const changes = { description: value, stances: [value], examples: [value, value], added: value };
    const edited = editYaml(FILE, changes, "team.yaml");
    expect(parse(edited)).toEqual({ ...parse(FILE), ...changes });
    expect(edited).not.toMatch(/^---/m);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
