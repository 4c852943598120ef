// This module runs on the thread that reads files. `inWorker` starts it.
import { parentPort } from "node:worker_threads";
import type { Document, Upload } from "../contracts/document.ts";
import { type ErrorCode, PlenumError } from "../contracts/errors.ts";
import type { Workbook } from "./formats/read-xlsx.ts";
import { parseDocument } from "./parse-document.ts";

export type Order = { job: "read" | "cells"; file: Upload } | { job: "draw"; file: Upload; page: number };
/** A `read` job returns the document several times, each time with the next batch of its passages. */
export type Outputs = { read: Document; cells: Workbook; draw: Uint8Array };
export type Reply =
  | IteratorResult<Outputs[keyof Outputs]>
  | { progress: [done: number, total: number] }
  | { failure: { code: ErrorCode; message: string } };

const BATCH_PASSAGES = 2000;
const send = (reply: Reply) => parentPort?.postMessage(reply);

// The libraries log their progress. That is silenced, because standard output may be carrying a protocol such as MCP.
for (const method of ["log", "warn", "error"] as const) console[method] = () => {};

async function* perform(order: Order): AsyncGenerator<Outputs[keyof Outputs]> {
  if (order.job === "draw") return yield (await import("./pdf/open-pdf.ts")).pageAsPng(order.file, order.page);
  if (order.job === "cells") return yield (await import("./formats/read-xlsx.ts")).readCells(order.file);
  const { passages, ...info } = await parseDocument(order.file, (...progress) => send({ progress }));
  do yield { ...info, passages: passages.splice(0, BATCH_PASSAGES) };
  while (passages.length);
}

let outputs: ReturnType<typeof perform>;
parentPort?.on("message", async (message: Order | "next") => {
  if (message !== "next") outputs = perform(message);
  try {
    send(await outputs.next());
  } catch (error) {
    if (!(error instanceof PlenumError)) throw error;
    send({ failure: { code: error.code, message: error.message } });
  }
});
