import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { checkText } from "../../../agents/checks/check-text.ts";

const cases = parse(readFileSync(new URL("fluent-answers.yaml", import.meta.url), "utf8"));
const answers = cases.flatMap(({ request, evidence, answers }) =>
  answers.map((text) => ({
    text,
    evidence: evidence.map((words, at) => ({ id: `e${at + 1}`, tool: "lookup", source: "source", text: words })),
    toolCalls: [],
    given: [request],
    truncated: false,
    stanceChanged: false,
  })),
);

test.each(answers)("a correct answer has no flag: $text", (answer) => {
  expect(checkText(answer).map(({ excerpt }) => excerpt)).toEqual([]);
});
