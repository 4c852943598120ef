import { join } from "node:path";
import { Worker, type WorkerOptions } from "node:worker_threads";
import { PACKAGE_ROOT } from "./package-root.ts";

/**
 * Runs a module of this folder, such as `search/index-worker`, on a thread of its own. A thread has no loader for
 * TypeScript, so it always runs the built module.
 */
export const startWorker = (module: string, options: WorkerOptions = {}): Worker =>
  new Worker(join(PACKAGE_ROOT, "dist/documents", `${module}.js`), { execArgv: [], ...options });
