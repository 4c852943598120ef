import { createHash, randomUUID } from "node:crypto";
import { once } from "node:events";
import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import type { Passage, ReadProgress } from "../../contracts/document.ts";
import { startWorker } from "../start-worker.ts";
import { readStoredIndex, storeIndex } from "./index-cache.ts";
import type { PassageIndex } from "./passage-index.ts";

/** Passages that share an index: an attachment, or some of a team's documents. */
export interface Searchable {
  /** The name that is shown while the index is built. */
  name: string;
  passages: Passage[];
  /**
   * Whether a large index may be saved on disk for the next start. An attachment's index must not be, as it would
   * outlive its case.
   */
  mayBeStored?: boolean;
}

export type OnProgress = ((progress: ReadProgress) => void) | undefined;

/** Up to this much text is indexed on the calling thread, because starting another thread would take longer. */
const MAX_INLINE_CHARACTERS = 100_000;
const BATCH_PASSAGES = 1000;
/** Indexes stay in memory for later turns, up to this much text. That is twice the most that one turn may upload. */
const MAX_KEPT_CHARACTERS = 400_000_000;
const MAX_KEPT_INDEXES = 256;

const byList = new WeakMap<Passage[], Promise<PassageIndex>>();
const byContent = new LRUCache<string, Promise<PassageIndex>>({ max: MAX_KEPT_INDEXES, maxSize: MAX_KEPT_CHARACTERS });
const threads = new PQueue({ concurrency: 2 });

/**
 * Returns the index of some passages. The same text is indexed only once, even if a later turn reads it from the
 * database again.
 */
export function openIndex(searchable: Searchable, onProgress?: OnProgress): Promise<PassageIndex> {
  const { passages } = searchable;
  const index =
    byList.get(passages) ??
    findOrBuild(searchable, onProgress).catch((error) => {
      byList.delete(passages);
      throw error;
    });
  byList.set(passages, index);
  return index;
}

async function findOrBuild(searchable: Searchable, onProgress: OnProgress): Promise<PassageIndex> {
  const digest = createHash("sha256");
  let size = 1;
  for (const [at, { source, text }] of searchable.passages.entries()) {
    digest.update(`${source}\0${text}\0`);
    size += source.length + text.length;
    if ((at + 1) % BATCH_PASSAGES === 0) await setImmediate();
  }
  const hash = digest.digest("hex");
  const index = byContent.get(hash) ?? build(searchable, hash, size, onProgress);
  byContent.set(hash, index, { size });
  return index.catch((error) => {
    byContent.delete(hash);
    throw error;
  });
}

async function build(searchable: Searchable, hash: string, size: number, onProgress: OnProgress) {
  const { name, passages, mayBeStored } = searchable;
  // The import is lazy, so that a team whose documents all fit in the prompt never loads SQLite's native module.
  const { PassageIndex } = await import("./passage-index.ts");
  if (size <= MAX_INLINE_CHARACTERS) return new PassageIndex().create().add(passages);
  const stored = mayBeStored && (await readStoredIndex(hash, (path) => new PassageIndex(path)));
  if (stored) return stored;

  const address = `file:/${randomUUID()}?vfs=memdb`;
  const index = new PassageIndex(address).create();
  await threads.add(async () => {
    const worker = startWorker("search/index-worker", { workerData: { address } });
    try {
      for (let first = 0; first < passages.length; first += BATCH_PASSAGES) {
        onProgress?.({ file: name, done: first, total: passages.length });
        const batch = passages.slice(first, first + BATCH_PASSAGES).map(({ source, text }) => ({ source, text }));
        worker.postMessage({ passages: batch, first });
        await once(worker, "message");
      }
      onProgress?.({ file: name, done: passages.length, total: passages.length });
    } finally {
      await worker.terminate();
    }
  });
  if (mayBeStored) await storeIndex(hash, index);
  return index;
}
