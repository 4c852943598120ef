import { expect, test } from "vitest";
import { CutDetector } from "../../model/cut-detector.ts";

test("a prompt of many short messages gets a trial only if one more message could have passed the window", async () => {
  const messages = Array.from({ length: 60 }, () => ({ role: "user", content: "word ".repeat(100) }));
  const windowAt = (counted) => new CutDetector().windowByTrial(messages, "", counted, async () => "refused");
  expect(await windowAt(3000)).toBeUndefined();
  expect(await windowAt(4050)).toBe(4096);
});
