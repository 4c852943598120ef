import { expect, test } from "vitest";
import { readDocument } from "../../documents/read-document.ts";

async function placeOf(name, lines, phrase) {
  const { passages } = await readDocument(name, Buffer.from(lines.join("\n\n")));
  return passages.find(({ text }) => text.includes(phrase)).source.replace(`${name}, `, "");
}

const POLICY = [
  "## III. Property Insured",
  "## C. Other Coverages",
  "Debris is removed.",
  "## D. Cost of Compliance",
  "## 4. Conditions",
  "Claim in time.",
  "## 5. Exclusions",
  "1. Fines are left out;",
  "2. So is the land.",
  "## IV. Conditions",
  "## H. Our Options",
  "We may repair.",
  "## I. Bailees",
  "No bailee benefits.",
  "## V. Exclusions",
  "Landslides are not covered.",
];

test.each([
  ["So is the land", "III. Property Insured › D. Cost of Compliance › 5. Exclusions"],
  ["No bailee", "IV. Conditions › I. Bailees"],
  ["Landslides", "V. Exclusions"],
])("numbers give the outline, with headings of one level or with none: %s", async (phrase, place) => {
  const plain = POLICY.map((line) => line.replace("## ", ""));
  expect(await placeOf("a.md", POLICY, phrase)).toBe(place);
  expect(await placeOf("a.txt", plain, phrase)).toBe(place);
});

test("a source has every heading above it", async () => {
  expect(await placeOf("a.md", ["# A", "## B", "### C", "#### D", "Text."], "Text")).toBe("A › B › C › D");
});

test("a clause with no title ends the heading before it", async () => {
  const lines = ["II. Definitions", "6. Building", "A walled structure.", "7. Flood. Water on dry land."];
  expect(await placeOf("a.txt", lines, "Water")).toBe("II. Definitions");
});

test("the items of a list are not headings", async () => {
  expect(await placeOf("a.txt", ["1. Sofa", "2. Table", "Both are ruined."], "ruined")).toBe("a.txt");
});

test("Korean articles go under their chapter", async () => {
  const lines = ["제2장 보험금의 지급", "제3조(보상) 화재를 보상합니다.", "제4조(면책) 고의는 제외합니다."];
  expect(await placeOf("a.txt", lines, "고의")).toBe("제2장 보험금의 지급 › 제4조(면책)");
});
