import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { checkText } from "../../checks/check-text.ts";
import { toCheck } from "./to-check.ts";

const CHOICE = /\{(.+?)\|(.+?)\}/;
const cases = parse(readFileSync(new URL("short-answers.yaml", import.meta.url), "utf8"));
const results = cases.flatMap((one) => {
  const excerptsOf = (text) => checkText(toCheck(one, text)).map(({ excerpt }) => excerpt);
  return one.answers.map((answer) => ({
    wrong: CHOICE.exec(answer)[2],
    onRight: excerptsOf(answer.replace(CHOICE, "$1")),
    onWrong: excerptsOf(answer.replace(CHOICE, "$2")),
  }));
});

test("of the correct answers, only two are flagged, for a product whose factors they do not state", () => {
  expect(results.map(({ onRight }) => onRight).filter(({ length }) => length)).toEqual([
    ["$420", "$13,870"],
    ["45만 원", "865만 원"],
  ]);
});

test("of the wrong figures, only six pass", () => {
  const missed = results.filter(({ wrong, onWrong }) => !onWrong.includes(wrong)).map(({ wrong }) => wrong);
  expect(missed).toEqual(["$6,110", "$8,350", "55 minutes", "4,200 yen", "90万円", "820만 원"]);
});
