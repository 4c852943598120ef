import { expect, test } from "vitest";
import { threadsFor } from "../../../model/embedded/threads.ts";

test.each([
  ["an idle machine uses its arithmetic cores", 15.9, 8, 8],
  ["a little other work costs no thread", 1.8, 2, 2],
  ["a core that is shared with another program is left to it", 1.35, 2, 1],
  ["a machine that is full still gets one", 0.1, 8, 1],
])("%s", (_, freeCores, most, threads) => {
  expect(threadsFor({ at: 0, ours: 0 }, { at: 1000, ours: 1000 * freeCores }, most)).toBe(threads);
});
