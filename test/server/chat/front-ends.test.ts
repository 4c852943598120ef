import fc from "fast-check";
import { expect, test } from "vitest";
import { isHousekeeping, unpack } from "../../../server/chat/front-ends.ts";

const ASKED = "Is it covered?";

const LAYOUTS = {
  "Open WebUI": (files) => `### Task:\nUse the context.\n\n<context>\n${sources(files)}\n</context>\n\n${ASKED}`,
  "an older Open WebUI": (files) =>
    `### Task:\nUse the context.\n<context>\n${sources(files)}\n</context>\n\n<user_query>\n${ASKED}\n</user_query>\n\n${ASKED}`,
  "LibreChat's upload as text": (files) =>
    `Attached document(s):\n\`\`\`md${files.map(({ name, text }) => `# "${name}"\n${text}\n`).join("\n\n---\n\n")}\n\`\`\`\n${ASKED}`,
};
const sources = (files) =>
  files.map(({ name, text }, at) => `<source id="${at + 1}" name="${name}">${text}</source>`).join("\n");

const line = fc.constantFrom("1 < 2 > 0", "```", "---", "", '# A "heading"', "보험 약관", "<b>Flood</b>", "$8,000");
const file = fc.record({
  name: fc.constantFrom("claim.pdf", "約款 1.docx", "a>b.csv"),
  text: fc.array(line).map((lines) => ["First", ...lines, "Last"].join("\n")),
});

test.each(Object.entries(LAYOUTS))("the files and the words of %s come apart whole", (_name, pack) => {
  const files = fc.uniqueArray(file, { minLength: 1, selector: ({ name }) => name });
  const comeApart = fc.property(files, (packed) => {
    const { text, files: found } = unpack(pack(packed));
    expect([text, found.map((each) => ({ ...each, text: each.text.trim() }))]).toEqual([ASKED, packed]);
  });
  fc.assert(comeApart, { seed: 1 });
});

test("LibreChat's search results are a file", () => {
  const item = "<contextItem>\n  <![CDATA[Floods are excluded.]]>\n</contextItem>";
  const [found] = unpack(`<file>\n<filename>a.pdf</filename>\n<context>${item}</context></file>`).files;
  expect([found.name, found.text.trim()]).toEqual(["a.pdf", "Floods are excluded."]);
});

test.each([
  "### Task:\nReview this claim.",
  "What does <context> mean in XML?</context>",
  "Attached document(s): none",
])("a person's own %j stays a request", (content) => {
  expect(unpack(content)).toEqual({ text: content, files: [] });
  expect(isHousekeeping({ messages: [{ role: "user", content }] })).toBe(false);
});
