import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { AsPlainObject } from "minisearch";
import type { Document } from "../../contracts/document.ts";
import { dataDir } from "../data-dir.ts";

/** Raise this with any change to how documents are read, split or indexed. */
const FORMAT = 5;
/** Past this many, the least recently used go. */
export const MAX_CACHED_LIBRARIES = 128;

export type HashedDocument = Document & { hash: string };

interface Cached {
  documents: HashedDocument[];
  index: AsPlainObject;
}

export const hashOf = (content: string | Uint8Array) => createHash("sha256").update(content).digest("hex");

const cacheFolder = () => join(dataDir(), "indexes");
const cacheFile = (key: string) => join(cacheFolder(), `${hashOf(key).slice(0, 32)}.json.gz`);

/** Undefined when it is missing, outdated or damaged, which gzip's checksum tells. */
export async function readCache(key: string): Promise<Cached | undefined> {
  const file = cacheFile(key);
  try {
    const { format, ...cached } = JSON.parse((await promisify(gunzip)(await readFile(file))).toString());
    await utimes(file, new Date(), new Date()).catch(() => {});
    return format === FORMAT ? cached : undefined;
  } catch {
    return undefined;
  }
}

/** Replaces the file in one step, so another process sees the old one or the new. A failure costs only time. */
export async function writeCache(key: string, cached: Cached): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  const [folder, file] = [cacheFolder(), cacheFile(key)];
  try {
    const packed = await promisify(gzip)(JSON.stringify({ format: FORMAT, ...cached }), { level: 1 });
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFileAtomic(file, packed, { mode: 0o600, fsync: false });
    const paths = (await readdir(folder)).map((name) => join(folder, name));
    const files = await Promise.all(paths.map(async (path) => ({ path, used: (await stat(path)).mtimeMs })));
    for (const { path } of files.sort((a, b) => b.used - a.used).slice(MAX_CACHED_LIBRARIES)) await rm(path);
  } catch {
    // The folder is read-only or full, or another process is tidying it.
  }
}
