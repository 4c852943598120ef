// Finds the files that a row names. A sheet may come from anyone, so a row can only reach files under one folder.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, posix, relative, sep } from "node:path";
import type { BatchRow } from "../../contracts/batch.ts";
import { PlenumError } from "../../contracts/errors.ts";
import { LITTER } from "../../contracts/file-types.ts";
import { LIMITS, pastLimit } from "../../contracts/limits.ts";
import { Refusal } from "./refusal.ts";

/** A file or a folder, on this disk or in a browser. `path` is relative to the top folder, with its real spelling. */
export interface Entry {
  path: string;
  /** Returns a folder's entries by name, or null for a file. */
  open(): Map<string, Entry> | null;
}

/** `root` is set for a folder on this disk, where a row may also give an absolute path. */
export type Folder = Entry & { root?: string };

const isOutside = (path: string) => /^(\.\.(\/|$)|\/|[a-z]:)/i.test(path);
const routeFrom = (root: string, path: string) => relative(root, path).replaceAll(sep, "/");

export function folderOnDisk(root: string): Folder {
  const realRoot = realpathSync.native(root);
  /** `above` holds the real paths of the entry's parent folders, so that a link back to one of them is noticed. */
  function entryAt(path: string, above: string[]): Entry {
    let held: Map<string, Entry> | null | undefined;
    function read() {
      const real = realpathSync.native(join(root, path));
      if (isOutside(routeFrom(realRoot, real))) throw new Refusal("outside", path);
      if (above.includes(real)) throw new Refusal("loop", path);
      if (statSync(real).isFile()) return null;
      return new Map(readdirSync(real).map((name) => [name, entryAt(posix.join(path, name), [...above, real])]));
    }
    function open() {
      try {
        held ??= read();
        return held;
      } catch (error) {
        if (error instanceof PlenumError) throw error;
        throw new Refusal("unopened", { path, code: (error as NodeJS.ErrnoException).code });
      }
    }
    return { path, open };
  }
  return { ...entryAt("", []), root };
}

/** Builds a folder from a list of file paths, such as a browser sends. */
export function folderOfPaths(paths: string[]): Folder {
  const top = new Map<string, Entry>();
  for (const path of paths) {
    const steps = path.split("/");
    let held: Map<string, Entry> | null = top;
    for (const [at, name] of steps.entries()) {
      const inner = at < steps.length - 1 ? new Map<string, Entry>() : null;
      // A folder needs no real path, since only the paths of files are returned.
      const entry: Entry = held?.get(name) ?? { path: inner ? name : path, open: () => inner };
      held?.set(name, entry);
      held = entry.open();
    }
  }
  return { path: "", open: () => top };
}

/**
 * Returns the files under the paths in a cell. The paths are separated by line breaks, semicolons or commas. A file in
 * a folder is named with that folder, as `--attach` does.
 */
export function findFiles(folder: Folder, cell: string): BatchRow["files"] {
  const files = new Map<string, string>();
  function add(entry: Entry, name: string): void {
    const held = entry.open();
    if (!held) files.set(entry.path, files.get(entry.path) ?? name.normalize());
    if (files.size > LIMITS.MAX_UPLOAD_FILES) throw pastLimit("MAX_UPLOAD_FILES", "The number of files");
    const inner = [...(held ?? [])].sort(([a], [b]) => (a.normalize() < b.normalize() ? -1 : 1));
    for (const [step, each] of inner) if (!LITTER.test(step)) add(each, `${name}/${step}`);
  }
  for (const line of cell.split("\n").filter((each) => each.trim())) {
    // A name may itself hold a comma.
    const isOne = !/[;,、]/.test(line) || locate(folder, line);
    for (const written of isOne ? [line] : line.split(line.includes(";") ? ";" : /[,、]/).filter((one) => one.trim())) {
      const found = locate(folder, written);
      if (!found) throw new Refusal("no_file", written.trim());
      const before = files.size;
      add(found.entry, found.name);
      if (files.size === before && !holdsFile(found.entry)) throw new Refusal("empty_folder", written.trim());
    }
  }
  return [...files].map(([path, name]) => ({ path, name }));
}

const holdsFile = (entry: Entry): boolean =>
  !entry.open() || [...(entry.open() ?? [])].some(([name, each]) => !LITTER.test(name) && holdsFile(each));

function locate(folder: Folder, written: string): { entry: Entry; name: string } | undefined {
  // Windows separates folders with backslashes, and its "Copy as path" adds quotes.
  const given = written
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replaceAll("\\", "/");
  const path = posix.normalize(folder.root && isAbsolute(given) ? routeFrom(folder.root.normalize(), given) : given);
  if (isOutside(path)) throw new Refusal("outside", written.trim());
  const steps = path.split("/").filter((step) => step && step !== ".");
  if (steps.length === 0) throw new Refusal("whole_folder", written.trim());
  let found: { entry: Entry; name: string } | undefined = { entry: folder, name: "" };
  for (const step of steps) found = found && !LITTER.test(step) ? lookUp(found.entry, step) : undefined;
  return found;
}

/**
 * Names are matched loosely. A Mac stores 한 as three code points, and both macOS and Windows ignore the case of
 * letters.
 */
const loosely = (name: string) => name.normalize().toLowerCase();
const indexes = new WeakMap<Map<string, Entry>, Map<string, string[]>>();

function lookUp(parent: Entry, step: string) {
  const held = parent.open();
  if (!held) return undefined;
  let index = indexes.get(held);
  if (!index) {
    index = new Map();
    for (const name of held.keys()) index.set(loosely(name), [...(index.get(loosely(name)) ?? []), name]);
    indexes.set(held, index);
  }
  const alike = index.get(loosely(step)) ?? [];
  const [name, rival] = alike.length > 1 ? alike.filter((one) => one.normalize() === step) : alike;
  if (alike.length > 1 && (name === undefined || rival !== undefined)) {
    throw new Refusal("several_spellings", step);
  }
  const entry = name === undefined ? undefined : held.get(name);
  return entry && { entry, name: name ?? step };
}
