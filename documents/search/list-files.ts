import { lstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { messageOf } from "../../contracts/errors.ts";
import { LITTER } from "../../contracts/file-types.ts";
import { unreadable } from "../formats/reading.ts";

export interface LibraryFile {
  /**
   * The name that a reader sees. It is the path from the team's folder or, for a file outside it, from the listed
   * path's parent.
   */
  name: string;
  path: string;
  stats: Stats;
  /** Why it cannot be opened. */
  error?: string;
}

/**
 * Lists each file at or under the paths once, in a stable order. Throws if something cannot be opened, such as a broken
 * link. With `keepBroken`, such an entry inside a listed folder is returned with an `error` instead.
 */
export function listFiles(folder: string, paths: string[], { keepBroken = false } = {}): LibraryFile[] {
  const seen = new Set<string>();
  const nameOf = (path: string, base: string) => relative(base, path).replaceAll(sep, "/");
  const visit = (path: string, base: string): LibraryFile[] => {
    const stats = attempt(path, () => statSync(path));
    const real = realpathSync.native(path);
    if (seen.has(real)) return [];
    seen.add(real);
    if (stats.isFile()) return [{ name: nameOf(path, base), path, stats }];
    const entries = attempt(path, () => readdirSync(path)).filter((entry) => !LITTER.test(entry));
    return entries.sort().flatMap((entry) => visitEntry(join(path, entry), base));
  };
  const visitEntry = (path: string, base: string): LibraryFile[] => {
    try {
      return visit(path, base);
    } catch (error) {
      if (!keepBroken) throw error;
      const name = nameOf(path, base);
      return [{ name, path, stats: lstatSync(path), error: messageOf(error).replace(path, () => name) }];
    }
  };
  return paths.flatMap((listed) => {
    const path = resolve(folder, listed.replaceAll("\\", "/"));
    const route = relative(folder, path);
    return visit(path, route.startsWith("..") || isAbsolute(route) ? dirname(path) : folder);
  });
}

/** Turns a file system's error into one that names the remedy. */
function attempt<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const cause = missing ? "no such file or folder" : `it cannot be opened (${messageOf(error)})`;
    throw unreadable(path, `${cause}. Correct the path, or remove it from "documents".`);
  }
}
