import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker, type WorkerOptions } from "node:worker_threads";

/** Runs one of our modules on a thread of its own. `module` is its address without `.ts` or `.js`. */
export function startWorker(module: URL, options: WorkerOptions = {}): Worker {
  const type = extname(import.meta.url);
  const path = fileURLToPath(module) + type;
  if (type !== ".ts") return new Worker(path, { execArgv: [], ...options });
  // A thread has no loader for TypeScript, so jiti lets it run from the source as well as from the build.
  const [jiti, entry] = [createRequire(import.meta.url).resolve("jiti"), path].map((each) => JSON.stringify(each));
  return new Worker(`require(${jiti}).createJiti(${entry}).import(${entry})`, { eval: true, execArgv: [], ...options });
}
