import { expect, test } from "vitest";
import { z } from "zod";
import { searchTermsPart } from "../../../graphs/route/search-terms.ts";
import { plainSchema } from "../../../model/plain-schema.ts";

const team = { resources: { libraries: new Map() } };
function partFor(text, window = 8192, headings = ["1. Cover › Fire", "2. Exclusions"]) {
  const passages = Array.from({ length: 400 }, (_, at) => ({
    source: `a.md, ${headings[at % headings.length]}`,
    text,
  }));
  return searchTermsPart({ team, attachments: [{ name: "a.md", passages }], window });
}
const sectionsOf = ({ field }) => plainSchema(z.toJSONSchema(field)).properties.section?.enum;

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

test("the model picks among the headings, or among the outer ones when there are many", () => {
  expect(sectionsOf(partFor("We pay."))).toEqual(["Cover", "Fire", "Exclusions"]);
  const many = Array.from({ length: 400 }, (_, at) => `${at % 2 ? "Limits" : "Cover"} › Subject ${at}`);
  expect(sectionsOf(partFor("We pay.", 8192, many))).toEqual(["Cover", "Limits"]);
});

test.each([
  [{ thing: "shed", category: "", event: "fire" }, "shed, fire"],
  [["shed", "fire"], "shed, fire"],
  ["shed fire", "shed fire"],
  [null, ""],
])("the reply %j is the terms %j", (reply, terms) => {
  expect(partFor("We pay.").field.parse(reply)).toBe(terms);
});
