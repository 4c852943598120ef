import { randomUUID } from "node:crypto";
import { cp, mkdir, readdir, readFile, rename, rm, rmdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { decodeText } from "../documents/decode-text.ts";
import { shortPath } from "../documents/read-text-file.ts";
import { isSpecialistFile, readTeamFolder, TEAM_FILE } from "./read-team-folder.ts";

/** The bytes of `team.yaml` and of each specialist's file, by file name. */
export type Sources = ReadonlyMap<string, Buffer>;

/** The changes to a team's files. Paths are relative to the team's folder. */
export interface Changes {
  /** The texts are written in this order, so the team must load after each of them. Null deletes a file. */
  texts: Map<string, string | null>;
  /** Documents to write before the texts, and to delete after them. */
  added?: Map<string, Uint8Array>;
  removed?: string[];
}

/** The folder changed while an edit was being checked. Nothing was written, so the edit can be tried again. */
export class FolderChanged extends PlenumError {
  constructor() {
    super("conflict", "The team is being changed by someone else. Try again in a moment.");
  }
}

/** An edit holds the lock while it reads the team's new documents, so others wait up to ten seconds for it. */
const LOCK_RETRIES = { retries: 40, factor: 1, minTimeout: 250 };

export async function readSources(folder: string): Promise<Sources> {
  const files = [TEAM_FILE, ...(await readdir(folder)).filter(isSpecialistFile).sort()];
  const read = async (file: string) => [file, await readFile(join(folder, file))] as const;
  return new Map(await Promise.all(files.map(read)));
}

/** Writes the changes. It refuses if they would break the team, or if the files have changed since `basis` was read. */
export function changeFolder(folder: string, basis: Sources, changes: Changes): Promise<void> {
  return explainFailure(folder, async () => {
    // Replicas share the folder. If the lock is lost, the comparison in `write` still prevents a lost update.
    const release = await lock(folder, {
      lockfilePath: join(folder, ".editing"),
      retries: LOCK_RETRIES,
      onCompromised() {},
    });
    try {
      await write(folder, basis, changes);
    } finally {
      await release().catch(() => {});
    }
  });
}

/** Creates a team's folder in one step. It holds a copy of `original`, if there is one, with the changes applied. */
export function createFolder(folder: string, original: string | null, basis: Sources, changes: Changes): Promise<void> {
  // The draft is made beside the final folder, so that `../` paths and imports resolve as they will afterwards.
  const draft = join(dirname(folder), `.draft-${randomUUID()}`);
  return explainFailure(folder, async () => {
    const madeParent = await mkdir(dirname(folder), { recursive: true });
    try {
      const filter = (path: string) => path === original || !/^(\.|node_modules$)/.test(basename(path));
      await (original ? cp(original, draft, { recursive: true, dereference: true, filter }) : mkdir(draft));
      await write(draft, original ? basis : null, changes);
      await rename(draft, folder);
    } catch (error) {
      await rm(draft, { recursive: true, force: true });
      if (madeParent) await rmdir(madeParent).catch(() => {});
      if (!(error instanceof PlenumError)) throw error;
      throw new PlenumError(error.code, error.message.replaceAll(basename(draft), basename(folder)));
    }
  });
}

/** Moves a folder, and then calls `afterwards`. If that fails, the folder is moved back. */
export function moveFolder(folder: string, to: string, afterwards: () => Promise<void>): Promise<void> {
  return explainFailure(to, async () => {
    await mkdir(dirname(to), { recursive: true });
    await rename(folder, to);
    await afterwards().catch(async (error) => {
      await rename(to, folder);
      throw error;
    });
  });
}

async function write(folder: string, basis: Sources | null, { texts, added = new Map(), removed = [] }: Changes) {
  const requireBasis = async () => {
    if (basis && !isDeepStrictEqual(await readSources(folder), basis)) throw new FolderChanged();
  };
  const asRead = (file: string, text: string | null) => text && decodeText(file, Buffer.from(text));
  const pending = new Map([...texts].map(([file, text]) => [file, asRead(file, text)]));
  await requireBasis();
  const made: string[] = [];
  try {
    for (const [name, bytes] of added) {
      const path = join(folder, name);
      made.push((await mkdir(dirname(path), { recursive: true })) ?? path);
      await writeFileAtomic(path, Buffer.from(bytes));
    }
    await readTeamFolder(folder, pending);
    // The files are compared again, because reading a team takes a while and a person's text editor takes no lock.
    await requireBasis();
    for (const [file, text] of pending) {
      const lineEnd = basis?.get(file)?.includes("\r\n") ? "\r\n" : "\n";
      const path = join(folder, file);
      await (text === null ? rm(path) : writeFileAtomic(path, text.replaceAll("\n", lineEnd)));
    }
  } catch (error) {
    for (const path of made) await rm(path, { recursive: true, force: true });
    throw error;
  }
  for (const path of removed) await rm(join(folder, path), { force: true });
}

async function explainFailure(folder: string, action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof PlenumError || !code) throw error;
    if (code === "ELOCKED") throw new FolderChanged();
    if (code === "ENOTEMPTY") throw new PlenumError("conflict", `${shortPath(folder)} already exists.`);
    const message = `${shortPath(folder)} cannot be written (${messageOf(error)}). Check its permissions and the disk.`;
    throw new PlenumError("storage_failed", message, { cause: error });
  }
}
