import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { checkText } from "../../checks/check-text.ts";
import { findAmounts } from "../../checks/find-amounts.ts";
import { toCheck } from "./to-check.ts";

const cases = parse(readFileSync(new URL("fluent-answers.yaml", import.meta.url), "utf8"));
const answers = cases.flatMap((one) => one.answers.map((text) => toCheck(one, text)));

// Code cannot tell a proposal ("two nights") from a claim. The two yen sums each add only some rows of a list, and
// 1,248엔 takes three steps that its answer does not show.
const FALSE_FLAGS = ["two nights", "¥6,216", "¥5,590", "1,248엔"];

test.each(answers)("a correct answer has no flag, but on a translation in quotation marks: $text", (answer) => {
  expect(
    checkText(answer).filter(({ params, excerpt }) => !params.mayBeTranslation && !FALSE_FLAGS.includes(excerpt)),
  ).toEqual([]);
});

test("nine in ten wrong round amounts are caught", async ({ annotate }) => {
  const caught = answers.flatMap((answer) => {
    const { text, given, evidence } = answer;
    const stated = [text, ...given, ...evidence.map((item) => item.text)]
      .flatMap(findAmounts)
      .map(({ value }) => value);
    return findAmounts(text).flatMap(({ value, currency, index, text: words }) =>
      [0.8, 1.5]
        .map((factor) => Number((value * factor).toPrecision(2)))
        .filter((wrong) => !stated.includes(wrong))
        .map((wrong) => `${text.slice(0, index)}${wrong} ${currency}${text.slice(index + words.length)}`)
        .map((spoiled) => checkText({ ...answer, text: spoiled }).some(({ kind }) => kind === "unsupported_amount")),
    );
  });
  const count = caught.filter(Boolean).length;
  await annotate(`${count} of ${caught.length} caught`);
  expect(count / caught.length).toBeGreaterThan(0.9);
});
