import { once } from "node:events";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import type { Document } from "../../contracts/document.ts";
import { type ErrorCode, PlenumError } from "../../contracts/errors.ts";

const MAX_READING_MEGABYTES = 1536;
const queue = new PQueue({ concurrency: 2 });

/** A worker has no loader for TypeScript, so jiti lets it run from the source as well as from the build. */
const SCRIPT = `
  const { parentPort, workerData: { jiti, entry, name, bytes } } = require("node:worker_threads");
  (entry.endsWith(".ts") ? require(jiti).createJiti(entry).import(entry) : import(require("node:url").pathToFileURL(entry)))
    .then(({ parseDocument }) => parseDocument(name, bytes))
    .then((document) => parentPort.postMessage(document), (error) => {
      if (error.name !== "PlenumError") throw error;
      parentPort.postMessage({ code: error.code, message: error.message });
    });`;

/** Runs `parseDocument` on a thread with a heap of its own, so that a heavy file neither stalls nor ends the process. */
export function readInWorker(name: string, bytes: Uint8Array): Promise<Document> {
  const entry = fileURLToPath(new URL(`parse-document${extname(import.meta.url)}`, import.meta.url));
  const jiti = createRequire(import.meta.url).resolve("jiti");
  return queue.add(async () => {
    const worker = new Worker(SCRIPT, {
      eval: true,
      execArgv: [],
      workerData: { jiti, entry, name, bytes },
      resourceLimits: { maxOldGenerationSizeMb: MAX_READING_MEGABYTES },
    });
    try {
      const result: Document | { code: ErrorCode; message: string } = (await once(worker, "message"))[0];
      if ("code" in result) throw new PlenumError(result.code, result.message);
      return result;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      const limit = `MAX_READING_MEGABYTES (${MAX_READING_MEGABYTES})`;
      throw new PlenumError(
        "too_large",
        `${name} takes more memory to read than ${limit}. Split it into smaller files.`,
      );
    } finally {
      await worker.terminate();
    }
  });
}
