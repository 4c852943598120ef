import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Document } from "../../contracts/document.ts";
import { dataDir } from "../data-dir.ts";
import { hashOf } from "../hash-of.ts";
import type { PassageIndex } from "./passage-index.ts";

/** Raise this with any change to how documents are read, split or indexed. */
const FORMAT = 8;
/** The least recently used files are deleted once there are more than this many. */
export const MAX_CACHED_FILES = 128;

export type HashedDocument = Document & { hash: string };

const cacheFolder = () => join(dataDir(), "indexes");
const cacheFile = (key: string, type: string) => join(cacheFolder(), hashOf(`${FORMAT} ${key}`).slice(0, 32) + type);

/**
 * Returns an empty list if the stored documents are missing, outdated or damaged. Damage is detected by gzip's
 * checksum.
 */
export async function readStoredDocuments(key: string): Promise<HashedDocument[]> {
  const unpack = async (path: string) => JSON.parse((await promisify(gunzip)(await readFile(path))).toString());
  return (await read(cacheFile(key, ".json.gz"), unpack)) ?? [];
}

export const storeDocuments = (key: string, documents: HashedDocument[]) =>
  store(cacheFile(key, ".json.gz"), async (path) =>
    writeFile(path, await promisify(gzip)(JSON.stringify(documents), { level: 1 })),
  );

export const readStoredIndex = (key: string, open: (path: string) => PassageIndex) =>
  read(cacheFile(key, ".sqlite"), (path) => {
    const index = open(path);
    return index.isSound() && index.lengths.text.length ? index : undefined;
  });

export const storeIndex = (key: string, index: PassageIndex) =>
  store(cacheFile(key, ".sqlite"), (path) => index.saveAs(path));

async function read<Content>(file: string, open: (path: string) => Content): Promise<Awaited<Content> | undefined> {
  try {
    await stat(file);
    await utimes(file, new Date(), new Date()).catch(() => {});
    return await open(file);
  } catch {
    return undefined;
  }
}

/**
 * Replaces the file in one step, so that another process sees either the old file or the new one. Failures are ignored,
 * since the cache only saves time.
 */
async function store(file: string, write: (path: string) => unknown): Promise<void> {
  const [folder, draft] = [cacheFolder(), `${file}.${randomUUID()}`];
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(draft, "", { mode: 0o600 });
    await write(draft);
    await rename(draft, file);
    const paths = (await readdir(folder)).map((name) => join(folder, name));
    const files = await Promise.all(paths.map(async (path) => ({ path, used: (await stat(path)).mtimeMs })));
    for (const { path } of files.sort((a, b) => b.used - a.used).slice(MAX_CACHED_FILES)) await rm(path);
  } catch {
    // The folder is read-only or full, or another process is tidying it.
    await rm(draft).catch(() => {});
  }
}
