import { once } from "node:events";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import type { Document } from "../contracts/document.ts";
import { type ErrorCode, PlenumError } from "../contracts/errors.ts";

const MAX_READING_MEGABYTES = 1536;
const MAX_READING_SECONDS = 120;
const LIMIT_BY_CODE: Record<string, string> = {
  ERR_WORKER_OUT_OF_MEMORY: `MAX_READING_MEGABYTES (${MAX_READING_MEGABYTES})`,
  ABORT_ERR: `MAX_READING_SECONDS (${MAX_READING_SECONDS})`,
};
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
    const signal = AbortSignal.timeout(MAX_READING_SECONDS * 1000);
    try {
      const result: Document | { code: ErrorCode; message: string } = (await once(worker, "message", { signal }))[0];
      if ("code" in result) throw new PlenumError(result.code, result.message);
      return result;
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const limit = code && LIMIT_BY_CODE[code];
      if (!limit) throw error;
      throw new PlenumError("too_large", `${name} takes more to read than ${limit}. Split it into smaller files.`);
    } finally {
      await worker.terminate();
    }
  });
}
