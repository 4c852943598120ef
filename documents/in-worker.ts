import type { Worker } from "node:worker_threads";
import PQueue from "p-queue";
import { PlenumError } from "../contracts/errors.ts";
import { startWorker } from "./start-worker.ts";
import type { Order, Outputs, Reply } from "./worker.ts";

const MAX_READING_MEGABYTES = 1536;
/** The time limit for a file. For a file with pages, it applies to each page. */
const MAX_READING_SECONDS = 120;
/**
 * A thread waits this long for the next file, with its libraries loaded. After a large file it ends at once, to free
 * memory.
 */
const IDLE_MILLISECONDS = 5000;
const LARGE_BYTES = 5 * 1024 * 1024;

/** Drawing has its own queue, so that a person who wants to see a page does not wait behind the OCR of a long scan. */
const queues = { read: new PQueue({ concurrency: 2 }), draw: new PQueue({ concurrency: 1 }) };
const idle = new Map<Worker, NodeJS.Timeout>();

interface Options {
  onProgress?: ((done: number, total: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** Runs a job on a thread with its own heap, so that a heavy file can neither block nor crash the process. */
export function inWorker<Job extends Order["job"]>(order: Order & { job: Job }, options: Options = {}) {
  return queues[order.job === "draw" ? "draw" : "read"].add(
    async () => {
      const worker = takeWorker();
      const result = await converse(worker, order, options).catch(async (error) => {
        await worker.terminate();
        throw error;
      });
      if (order.file.bytes.length > LARGE_BYTES) await worker.terminate();
      else rest(worker);
      if (result instanceof PlenumError) throw result;
      return result as Outputs[Job][];
    },
    options.signal ? { signal: options.signal } : {},
  );
}

function takeWorker(): Worker {
  for (const [worker, timer] of idle) {
    clearTimeout(timer);
    idle.delete(worker);
    worker.ref();
    return worker;
  }
  const worker = startWorker("worker", {
    resourceLimits: { maxOldGenerationSizeMb: MAX_READING_MEGABYTES },
  });
  // A library's leftover work may fail after its job has ended.
  return worker.on("error", () => idle.delete(worker));
}

function rest(worker: Worker): void {
  worker.unref();
  idle.set(worker, setTimeout(() => idle.delete(worker) && worker.terminate(), IDLE_MILLISECONDS).unref());
}

/**
 * Returns the job's outputs, or the error with which the file was refused. It throws only if the thread cannot be used
 * again. Outputs are requested one at a time, because Node would otherwise receive all of them in one long, blocking
 * step.
 */
function converse(worker: Worker, order: Order, { onProgress, signal }: Options): Promise<unknown[] | PlenumError> {
  const past = (limit: string) =>
    new PlenumError(
      "too_large",
      `${order.file.name} needs more than ${limit} to be read. Split it into smaller files.`,
    );
  let cleanUp = () => {};
  return new Promise<unknown[] | PlenumError>((resolve, reject) => {
    const outputs: unknown[] = [];
    const timer = setTimeout(
      () => reject(past(`${MAX_READING_SECONDS} seconds (MAX_READING_SECONDS)`)),
      MAX_READING_SECONDS * 1000,
    );
    const onAbort = () => reject(signal?.reason);
    const onError = (error: NodeJS.ErrnoException) => {
      const isFull = error.code === "ERR_WORKER_OUT_OF_MEMORY";
      reject(isFull ? past(`${MAX_READING_MEGABYTES} MB of memory (MAX_READING_MEGABYTES)`) : error);
    };
    const onReply = (reply: Reply) => {
      timer.refresh();
      if ("progress" in reply) onProgress?.(...reply.progress);
      else if ("failure" in reply) resolve(new PlenumError(reply.failure.code, reply.failure.message));
      else if (reply.done) resolve(outputs);
      else {
        outputs.push(reply.value);
        setImmediate(() => worker.postMessage("next"));
      }
    };
    signal?.addEventListener("abort", onAbort);
    worker.on("message", onReply).on("error", onError);
    cleanUp = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
      worker.off("message", onReply).off("error", onError);
    };
    worker.postMessage(order);
  }).finally(() => cleanUp());
}
