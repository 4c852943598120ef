import { expect, test } from "vitest";
import { searchTermsPart } from "../../../graphs/route/search-terms.ts";

const team = { resources: { libraries: new Map() } };
function partFor(text, window = 8192) {
  const passages = Array.from({ length: 400 }, () => ({ source: "a.md", text }));
  return searchTermsPart({ team, attachments: [{ name: "a.md", passages }], window });
}

test("no terms are asked for when everything goes in whole", () => {
  expect(partFor("We pay for fire.", 200_000)).toBeNull();
});

test.each([
  ["We pay for the damage that a fire does.", "a few English words"],
  ["화재로 인한 손해를 보상합니다.", "a few Korean words"],
  ["火災による損害を補償します。", "a few Japanese words"],
  ["Nous couvrons les dommages causés par le feu.", 'in the language of the text "Nous couvrons'],
])("terms for %j are asked for in its language", (text, words) => {
  expect(partFor(text).instruction).toContain(words);
});

test("a team's example shows its terms only where they are in the searched language", () => {
  const terms = { story: "A shed burned", categories: ["building"] };
  expect(partFor("We pay for the shed.").inExample(terms)).toBe(terms);
  expect(partFor("화재로 인한 손해를 보상합니다.").inExample(terms)).toBeUndefined();
});

test.each([
  [{ story: "shed", categories: [""], legalTerms: ["fire"] }, "shed, fire"],
  [["shed", "fire"], "shed, fire"],
  ["shed fire", "shed fire"],
  [null, ""],
])("the reply %j is the terms %j", (reply, terms) => {
  expect(partFor("We pay.").field.parse(reply)).toBe(terms);
});
