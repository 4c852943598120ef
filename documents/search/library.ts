import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Passage } from "../../contracts/document.ts";
import { enforceLimit } from "../../contracts/limits.ts";
import { readDocument } from "../read-document.ts";
import { type HashedDocument, hashOf, MAX_CACHED_LIBRARIES, readCache, writeCache } from "./index-cache.ts";
import { attempt, type LibraryFile, listFiles } from "./list-files.ts";
import { indexGradually, rankPassages, restoreIndex } from "./passage-index.ts";

/** Documents with one index. Never changed once made: an edit gives a new object. */
export interface Shelf {
  documents: HashedDocument[];
  /** Best first. A passage that shares no term with the query is never given, nor one that adds none to `chosen`. */
  search(query: string, limit: number, chosen?: Passage[]): Passage[];
}

/** One specialist's documents. */
export interface Library extends Shelf {
  /** What every specialist that writes an opinion lists. */
  shared: Shelf;
  /** The rest. A specialist that stands in for several has one shelf for each. */
  own: Shelf[];
  /** The passages under the team's `alwaysRead` headings. */
  alwaysRead: ReadonlySet<Passage>;
  /** By fact, the names of the documents that a case does not get when that fact is true. */
  leaveOut: Record<string, string[]>;
  /** Changes when one of the files does. */
  stamp: string;
  parts?: Shelf[];
}

export const stampOf = (files: LibraryFile[]) =>
  JSON.stringify(files.map(({ path, stats }) => [path, stats.size, stats.mtimeMs, stats.ctimeMs]));

const opened = new Map<string, { stamp: string; library: Promise<Shelf> }>();

/**
 * `paths` are files or folders, relative to `folder`. Gives the same object for as long as the files are unchanged.
 * Throws `unreadable_document` or `too_large` for the first file that is missing or cannot be read.
 */
export async function openLibrary(folder: string, paths: string[]): Promise<Shelf> {
  return openShelf(JSON.stringify([resolve(folder), paths]), listFiles(folder, paths));
}

export async function openShelf(key: string, files: LibraryFile[]): Promise<Shelf> {
  if (files.length === 0) return { documents: [], search: () => [] };
  const stamp = stampOf(files);
  const known = opened.get(key);
  const entry = known?.stamp === stamp ? known : { stamp, library: loadLibrary(key, files) };
  // A Map keeps the order of insertion, so its first key is the least recently used.
  opened.delete(key);
  opened.set(key, entry);
  const [oldest = key] = opened.keys();
  if (opened.size > MAX_CACHED_LIBRARIES) opened.delete(oldest);
  return entry.library.catch((error) => {
    if (opened.get(key) === entry) opened.delete(key);
    throw error;
  });
}

async function loadLibrary(key: string, files: LibraryFile[]): Promise<Shelf> {
  const cached = await readCache(key);
  const documents: HashedDocument[] = [];
  for (const { name, path, stats } of files) {
    enforceLimit("MAX_DOCUMENT_BYTES", stats.size, name);
    const bytes = attempt(path, () => readFileSync(path));
    const hash = hashOf(bytes);
    const unchanged = cached?.documents.find((document) => document.name === name && document.hash === hash);
    documents.push(unchanged ?? { ...(await readDocument(name, bytes)), hash });
  }
  const passages = documents.flatMap((document) => document.passages);
  const isCurrent =
    cached?.documents.length === documents.length &&
    documents.every((document, at) => document === cached.documents[at]);
  const index = isCurrent ? restoreIndex(cached.index) : await indexGradually(passages);
  if (!isCurrent) await writeCache(key, { documents, index: index.toJSON() });
  return {
    documents,
    search: (...asked) => rankPassages(index, passages, ...asked),
  };
}
