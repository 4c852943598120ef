import { rm } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import type { LlamaContext, LlamaContextSequence, Token } from "node-llama-cpp";
import PQueue from "p-queue";
import { totalMemory } from "./memory.ts";

/** Fewer tokens are read about as quickly as they are copied. */
const WORTH_COPYING = 32;
const WORTH_SAVING = 128;
const MAX_SAVED_BYTES = 2 ** 31;
const SAVED_MS = 600_000;

function sharedLength(one: Token[], other: Token[]): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/**
 * Gives each request a sequence that has read its prompt, and reads no start twice. Prompts are read one at a time, so
 * that each can copy what an earlier one shares with it, and their replies are then written together. A conversation
 * that must give up its sequence is saved, since its specialist is likely to continue it.
 *
 * node-llama-cpp copies a sequence's state only by way of a file.
 */
export class Sequences {
  readonly #all: LlamaContextSequence[];
  readonly #free: Set<LlamaContextSequence>;
  readonly #places: PQueue;
  readonly #reading = new PQueue({ concurrency: 1 });
  /** The tokens of each saved state, by its path. */
  readonly #saved = new LRUCache<string, Token[]>({
    maxSize: Math.floor(Math.min(MAX_SAVED_BYTES, totalMemory() / 8)),
    ttl: SAVED_MS,
    ttlAutopurge: true,
    dispose: (_, path) => remove(path),
  });
  #files = 0;

  constructor(
    private readonly context: LlamaContext,
    private readonly scratch: string,
    private readonly onBatch: () => void,
  ) {
    this.#all = Array.from({ length: context.totalSequences }, () => context.getSequence());
    this.#free = new Set(this.#all);
    this.#places = new PQueue({ concurrency: this.#all.length });
  }

  /** `write` gets a sequence that holds `tokens`, and how many of them it did not have to read. */
  use<Result>(
    tokens: Token[],
    signal: AbortSignal,
    write: (sequence: LlamaContextSequence, cached: number) => Promise<Result>,
  ): Promise<Result> {
    // The queues do not get the signal: they would hand the place on while llama.cpp was still at work in it.
    return this.#places.add(async () => {
      let sequence: LlamaContextSequence | undefined;
      try {
        const cached = await this.#reading.add(() => {
          signal.throwIfAborted();
          sequence = this.#take(tokens);
          return this.#read(sequence, tokens, signal);
        });
        await this.#reading.onIdle();
        return await write(sequence as LlamaContextSequence, cached);
      } finally {
        if (sequence) this.#free.add(sequence);
      }
    });
  }

  /** Takes the free sequence that shares most with the prompt, or else the one with the least cached. */
  #take(tokens: Token[]): LlamaContextSequence {
    const worthOf = ({ contextTokens }: LlamaContextSequence) => {
      const shared = sharedLength(contextTokens, tokens);
      return shared >= WORTH_COPYING ? shared : -contextTokens.length;
    };
    const best = [...this.#free].reduce((one, other) => (worthOf(other) > worthOf(one) ? other : one));
    this.#free.delete(best);
    return best;
  }

  async #read(sequence: LlamaContextSequence, tokens: Token[], signal: AbortSignal): Promise<number> {
    const own = sharedLength(sequence.contextTokens, tokens);
    if (sequence.nextTokenIndex - own >= WORTH_SAVING) await this.#save(sequence);
    const path = await this.#findState(tokens, own + WORTH_COPYING);
    if (path) {
      await sequence.clearHistory();
      // The risk that the library means is loading another model's state, which cannot happen here. If the file is
      // gone, the prompt is read afresh.
      await sequence.loadStateFromFile(path, { acceptRisk: true }).catch(() => this.#saved.delete(path));
    }
    await sequence.adaptStateToTokens(tokens, false);
    const cached = sequence.nextTokenIndex;
    const { batchSize } = this.context;
    for (let start = cached; start < tokens.length; start += batchSize) {
      signal.throwIfAborted();
      await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(start, start + batchSize));
      this.onBatch();
    }
    // A recurrent model can go back only to a checkpoint. For any other this does nothing.
    await sequence.takeCheckpoint();
    return cached;
  }

  /** The file of the state that shares most with the prompt, if that is at least `least` tokens. */
  async #findState(tokens: Token[], least: number): Promise<string | undefined> {
    let best: { shared: number; state?: string | LlamaContextSequence } = { shared: least - 1 };
    for (const [state, held] of [...this.#saved, ...this.#all.map((one) => [one, one.contextTokens] as const)]) {
      const shared = sharedLength(held, tokens);
      if (shared > best.shared) best = { shared, state };
    }
    if (typeof best.state === "object") return this.#save(best.state);
    return best.state && this.#saved.get(best.state) && best.state;
  }

  /**
   * Saves a sequence's state, and returns its path. If there is no room it returns nothing, which only costs time
   * later.
   */
  async #save(sequence: LlamaContextSequence): Promise<string | undefined> {
    const tokens = sequence.contextTokens;
    for (const [path, held] of [...this.#saved]) {
      const shared = sharedLength(held, tokens);
      if (shared === tokens.length) return path;
      if (shared === held.length) this.#saved.delete(path);
    }
    const path = join(this.scratch, String(this.#files++));
    const written = await sequence.saveStateToFile(path).catch(() => undefined);
    if (written?.fileSize) this.#saved.set(path, tokens, { size: written.fileSize });
    if (this.#saved.has(path)) return path;
    remove(path);
    return undefined;
  }
}

const remove = (path: string) => void rm(path, { force: true }).catch(() => {});
