import { readFile } from "node:fs/promises";
import { LRUCache } from "lru-cache";
import type { Passage } from "../../contracts/document.ts";
import { messageOf } from "../../contracts/errors.ts";
import type { FactValues } from "../../contracts/facts.ts";
import { enforceLimit } from "../../contracts/limits.ts";
import { hashOf } from "../hash-of.ts";
import { readDocument } from "../read-document.ts";
import { type HashedDocument, MAX_CACHED_FILES, readStoredDocuments, storeDocuments } from "./index-cache.ts";
import type { LibraryFile } from "./list-files.ts";
import type { Searchable } from "./open-index.ts";
import { searchPassages } from "./search-passages.ts";

/**
 * A group of a team's documents that share one index. They are listed by the same specialists and left out by the same
 * facts.
 */
export interface Shelf extends Searchable {
  /** A document that could not be read has an `error` and no passages. */
  documents: HashedDocument[];
  /** Whether every specialist that writes an opinion lists them. */
  isShared: boolean;
  /** These documents are left out of any case in which one of these facts is true. */
  leftOutBy: string[];
  /** The passages under the team's `alwaysRead` headings. */
  alwaysRead: Passage[];
}

/** One specialist's documents. A library never changes: an edit makes a new one. */
export class Library {
  /** `stamp` changes when one of the files does. */
  constructor(
    readonly shelves: Shelf[],
    readonly stamp = "",
  ) {}

  get documents(): HashedDocument[] {
    return this.shelves.flatMap(({ documents }) => documents);
  }

  shelvesFor(facts: FactValues = {}): Shelf[] {
    return this.shelves.filter(({ leftOutBy }) => !leftOutBy.some((name) => facts[name] === true));
  }

  search(query: string, limit: number, facts?: FactValues): Promise<Passage[]> {
    return searchPassages(this.shelvesFor(facts), query, { limit });
  }
}

export const stampOf = (files: LibraryFile[]) =>
  JSON.stringify(files.map(({ name, path, stats }) => [name, path, stats.size, stats.mtimeMs, stats.ctimeMs]));

type Read = Pick<Shelf, "documents" | keyof Searchable>;

const opened = new LRUCache<string, { stamp: string; read: Promise<Read> }>({ max: MAX_CACHED_FILES });

/** Reads only the files that have changed since `key` was last asked for, in this process or an earlier one. */
export function readFiles(key: string, files: LibraryFile[]): Promise<Read> {
  const stamp = stampOf(files);
  const known = opened.get(key);
  const entry = known?.stamp === stamp ? known : { stamp, read: readChanged(key, files) };
  opened.set(key, entry);
  return entry.read;
}

async function readChanged(key: string, files: LibraryFile[]): Promise<Read> {
  const stored = await readStoredDocuments(key);
  const documents: HashedDocument[] = [];
  for (const file of files) documents.push(await readOne(file, stored));
  const readable = documents.filter(({ error }) => !error);
  const isCurrent = stored.length === readable.length && readable.every((document, at) => document === stored[at]);
  if (!isCurrent) await storeDocuments(key, readable);
  const name = files.length === 1 && files[0] ? files[0].name : `${files.length} documents`;
  return { name, documents, passages: documents.flatMap(({ passages }) => passages), mayBeStored: true };
}

async function readOne({ name, path, stats, error }: LibraryFile, stored: HashedDocument[]): Promise<HashedDocument> {
  const unread = (error: string) => ({ name, pages: null, unreadPages: [], passages: [], error, hash: hashOf(error) });
  if (error) return unread(error);
  try {
    enforceLimit("MAX_DOCUMENT_BYTES", stats.size, name);
    const bytes = await readFile(path).catch(({ code }) => {
      throw new Error(`${name}: it cannot be opened (${code}).`);
    });
    const hash = hashOf(bytes);
    const unchanged = stored.find((document) => document.name === name && document.hash === hash);
    return unchanged ?? { ...(await readDocument(name, bytes)), hash };
  } catch (error) {
    return unread(messageOf(error));
  }
}
