import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { messageOf } from "../../contracts/errors.ts";
import { unreadable } from "../formats/reading.ts";

/** What operating systems and editors leave in a folder. */
const LITTER = /^(\.|~\$|#.*#$|(thumbs\.db|ehthumbs\.db|desktop\.ini|__macosx|icon\r)$)|(~|\.(tmp|bak|swp))$/i;

export interface LibraryFile {
  /** As a reader sees it: its path from the team's folder or, when it is elsewhere, from where it was listed. */
  name: string;
  path: string;
  stats: Stats;
}

/** Each file at or under the paths, once, in a stable order. */
export function listFiles(folder: string, paths: string[]): LibraryFile[] {
  const seen = new Set<string>();
  const visit = (path: string, base: string): LibraryFile[] => {
    const name = relative(base, path).replaceAll(sep, "/");
    const stats = attempt(path, () => statSync(path));
    const real = realpathSync.native(path);
    if (seen.has(real)) return [];
    seen.add(real);
    if (stats.isFile()) return [{ name, path, stats }];
    const entries = attempt(path, () => readdirSync(path)).filter((entry) => !LITTER.test(entry));
    return entries.sort().flatMap((entry) => visit(join(path, entry), base));
  };
  return paths.flatMap((listed) => {
    const path = resolve(folder, listed.replaceAll("\\", "/"));
    const route = relative(folder, path);
    return visit(path, route.startsWith("..") || isAbsolute(route) ? dirname(path) : folder);
  });
}

/** Turns a file system's error into one that names the remedy. */
export function attempt<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    const cause = missing ? "no such file or folder" : `it cannot be opened (${messageOf(error)})`;
    throw unreadable(path, `${cause}. Mend that, or take it out of "documents".`);
  }
}
