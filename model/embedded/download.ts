import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, readdirSync, statSync } from "node:fs";
import { mkdir, readFile, rename, rm, statfs, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, PlenumError } from "../../contracts/errors.ts";
import { pauseBefore } from "../limiter.ts";
import { askHub, type Hub, type HubFile, listFiles } from "./hub.ts";
import type { HubAddress } from "./hub-address.ts";
import { showBytes } from "./memory.ts";

const SILENCE_MS = 30_000;
/** A download fails after this many tries in a row that bring no new byte. */
const MAX_FRUITLESS_TRIES = 3;
const LOCK_POLL_MS = 250;

/** A model from the hub. Its `folder` exists only once every file in it is whole and checked. */
export interface Download {
  hub: Hub;
  address: HubAddress;
  folder: string;
}

export interface DownloadProgress {
  /** `waiting`: another process is downloading the same model. */
  step: "waiting" | "downloading" | "checking";
  done: number;
  total: number;
}

const partialOf = ({ folder }: Download) => `${folder}.partial`;
const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
const modelFilesIn = (folder: string) =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => /\.gguf$/i.test(name))
    .sort()
    .map((name) => join(folder, name));

/** The file to load, if the model has been downloaded. */
export const downloadedFile = ({ folder }: Download): string | undefined => modelFilesIn(folder)[0];

/** How much an unfinished download has fetched. */
export const partialBytes = (download: Download): number =>
  modelFilesIn(partialOf(download)).reduce((sum, path) => sum + sizeOf(path), 0);

/** Gives the file to load. The hub is asked only if that file is not there yet. */
export async function downloadModel(
  download: Download,
  onProgress: (progress: DownloadProgress) => void = () => {},
): Promise<string> {
  const known = downloadedFile(download);
  if (known) return known;
  const files = await listFiles(download.hub, download.address);
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  const [{ folder }, partial] = [download, partialOf(download)];
  try {
    await mkdir(dirname(folder), { recursive: true });
    const release = await takeLock(folder, () => onProgress({ step: "waiting", done: partialBytes(download), total }));
    try {
      if (!downloadedFile(download)) {
        await mkdir(partial, { recursive: true });
        await checkDisk(partial, total - partialBytes(download));
        let before = 0;
        for (const file of files) {
          const path = join(partial, file.name);
          await fetchFile(download.hub, file, path, (done) =>
            onProgress({ step: "downloading", done: before + done, total }),
          );
          before += file.bytes;
          onProgress({ step: "checking", done: before, total });
          await checkFile(file, path);
        }
        await rm(folder, { recursive: true, force: true });
        await rename(partial, folder);
      }
    } finally {
      await release().catch(() => {});
    }
  } catch (error) {
    if (error instanceof PlenumError) throw error;
    throw diskError(`The model cannot be saved in ${dirname(folder)} (${messageOf(error)}).`);
  }
  return downloadedFile(download) as string;
}

/** The lock of a process that was killed goes stale in ten seconds. */
async function takeLock(folder: string, onWaiting: () => void): Promise<() => Promise<void>> {
  const { default: lockfile } = await import("proper-lockfile");
  for (;;) {
    try {
      // If the lock is lost, as while a laptop sleeps, the checksum still catches what two writers did.
      return await lockfile.lock(folder, { realpath: false, onCompromised() {} });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    onWaiting();
    await sleep(LOCK_POLL_MS);
  }
}

async function checkDisk(folder: string, needed: number): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize >= needed) return;
  throw diskError(
    `The model needs ${showBytes(needed)} in ${dirname(folder)}, where ${showBytes(bavail * bsize)} is free.`,
  );
}

const diskError = (problem: string) =>
  new PlenumError("storage_failed", `${problem} Make room there, or set PLENUM_MODEL_DIR to another folder.`);

/** Resumes from what `path` already holds, and does so again whenever the connection breaks. */
async function fetchFile(hub: Hub, file: HubFile, path: string, onBytes: (done: number) => void): Promise<void> {
  let [furthest, fruitless] = [sizeOf(path), 0];
  while (sizeOf(path) < file.bytes) {
    const error = await fetchRest(hub, file, path, onBytes).catch((error) => error);
    const isPassing =
      error instanceof PlenumError ? error.code === "model_unreachable" : !error?.syscall?.match(/open|write/);
    if (!isPassing) throw error;
    if (sizeOf(path) > furthest) [furthest, fruitless] = [sizeOf(path), 0];
    else if (++fruitless < MAX_FRUITLESS_TRIES) await sleep(pauseBefore(fruitless));
    else {
      const cause =
        error instanceof PlenumError
          ? error.message
          : `The connection broke (${messageOf(error ?? "it ended early")}).`;
      const stop = `The download of ${file.name} stopped at ${showBytes(sizeOf(path))} of ${showBytes(file.bytes)}.`;
      throw new PlenumError("model_unreachable", `${stop} ${cause} Run the command again to go on from there.`);
    }
  }
}

async function fetchRest(hub: Hub, { url, bytes }: HubFile, path: string, onBytes: (done: number) => void) {
  const line = new AbortController();
  const timer = setTimeout(() => line.abort(new Error(`nothing came for ${SILENCE_MS / 1000} s`)), SILENCE_MS);
  try {
    const start = sizeOf(path);
    const response = await askHub(hub, url, {
      headers: start ? { range: `bytes=${start}-` } : {},
      signal: line.signal,
    });
    // A server that takes no range sends the whole file.
    let done = response.status === 206 ? start : 0;
    await pipeline(
      async function* () {
        for await (const piece of response.body ?? []) {
          timer.refresh();
          yield piece;
          done += piece.length;
          onBytes(Math.min(done, bytes));
          if (done > bytes) return;
        }
      },
      createWriteStream(path, { flags: done ? "a" : "w" }),
    );
  } finally {
    clearTimeout(timer);
    line.abort();
  }
}

async function checkFile({ name, bytes, sha256 }: HubFile, path: string): Promise<void> {
  const found = await hashOf(path);
  // Without a checksum, the file's first bytes at least tell a model from an error page.
  const isRight = sha256 ? found === sha256 : (await text(createReadStream(path, { end: 3 }))) === "GGUF";
  if (isRight && sizeOf(path) === bytes) return writeFile(`${path}.sha256`, found);
  await rm(path);
  throw new PlenumError(
    "model_failed",
    `${name} arrived damaged: it is not the GGUF file whose size and checksum the hub states. It has been deleted. ` +
      "Run the command again. If that fails too, look at the proxy, or at the mirror in HF_ENDPOINT.",
  );
}

async function hashOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const piece of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(piece);
  return hash.digest("hex");
}

/** Whether each file still has the checksum that it arrived with. */
export async function isIntact({ folder }: Download): Promise<boolean> {
  for (const path of modelFilesIn(folder)) {
    if ((await readFile(`${path}.sha256`, "utf8").catch(() => "")) !== (await hashOf(path))) return false;
  }
  return true;
}
