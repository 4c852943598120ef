import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { Sequences } from "../../../model/embedded/sequences.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

/** Sequences that only hold their tokens, and count those that they are made to read. */
function setUp(totalSequences: number, scratch = temporaryFolder()) {
  const counts = { read: 0, onRead() {} };
  const getSequence = () => ({
    contextTokens: [],
    get nextTokenIndex() {
      return this.contextTokens.length;
    },
    async evaluateWithoutGeneratingNewTokens(tokens) {
      await tick();
      counts.read += tokens.length;
      this.contextTokens = [...this.contextTokens, ...tokens];
    },
    async adaptStateToTokens(tokens) {
      const end = this.contextTokens.findIndex((token, at) => token !== tokens[at]);
      if (end >= 0) this.contextTokens = this.contextTokens.slice(0, end);
    },
    async clearHistory() {
      this.contextTokens = [];
    },
    async saveStateToFile(path) {
      writeFileSync(path, JSON.stringify(this.contextTokens));
      return { fileSize: this.contextTokens.length };
    },
    async loadStateFromFile(path) {
      this.contextTokens = JSON.parse(readFileSync(path, "utf8"));
    },
    async takeCheckpoint() {},
  });
  const sequences = new Sequences({ totalSequences, batchSize: 100, getSequence } as never, scratch, () =>
    counts.onRead(),
  );
  const ask = (tokens, signal = new AbortController().signal) =>
    sequences.use(tokens, signal, async (sequence, cached) => {
      await tick();
      expect(sequence.contextTokens).toEqual(tokens);
      return cached;
    });
  return { ask, counts, scratch };
}

const run = (token: number, length: number) => Array(length).fill(token);
const conversation = (specialist: number, turns: number) => [...run(0, 500), ...run(specialist, 200 * turns)];

test.each([1, 2, 4])("with %i sequences, three specialists read their start once and continue", async (count) => {
  const { ask, counts } = setUp(count);
  for (const turns of [1, 2, 3]) await Promise.all([1, 2, 3].map((one) => ask(conversation(one, turns))));
  expect(counts.read).toBe(500 + 3 * 600);
});

test("an unrelated prompt takes an empty sequence, and nothing is written to disk", async () => {
  const { ask, scratch } = setUp(2);
  expect([await ask(run(1, 300)), await ask(run(2, 300)), await ask(run(1, 310))]).toEqual([0, 0, 300]);
  expect(readdirSync(scratch)).toEqual([]);
});

test("where no state can be saved, prompts are read again", async () => {
  const { ask } = setUp(2, join(temporaryFolder(), "gone"));
  expect(await Promise.all([1, 2].map((one) => ask(conversation(one, 1))))).toEqual([0, 0]);
});

test("a cancel stops the reading at the next batch, and the next request has its place and its tokens", async () => {
  const { ask, counts } = setUp(1);
  const controller = new AbortController();
  counts.onRead = () => controller.abort(new Error("canceled"));
  const [first, second] = [ask(conversation(1, 1), controller.signal), ask(conversation(2, 1))];
  await expect(first).rejects.toThrow("canceled");
  expect(await second).toBe(100);
});
