import { expect, test } from "vitest";
import { readJsonLines } from "../../bench/read-json-lines.ts";
import { checkText } from "../../checks/check-text.ts";

// Model-written cases: styles of citation, spoiled quotes, and ways to write a number.
test.each(readJsonLines(new URL("hard-formats.jsonl", import.meta.url)))(
  "$kind",
  ({ evidence, answer, expect: kinds }) => {
    const flags = checkText({
      text: answer,
      evidence: [{ id: "e1", tool: "search_documents", source: "file", text: evidence }],
      toolCalls: [],
      given: [],
      truncated: false,
      stanceChanged: false,
    });
    expect([...new Set(flags.map(({ kind }) => kind))]).toEqual(kinds);
  },
);
