import { isUtf8 } from "node:buffer";
import type { Document, ReadProgress, Upload } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { type FileType, fileTypeOf, TEXT_TYPES } from "../contracts/file-types.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { parseDocument } from "./parse-document.ts";

/**
 * Below these sizes, starting a thread takes longer than reading does. Every other type always gets a thread, since a
 * small file can unpack to a large one, or need OCR.
 */
const LIGHT_BYTES: Partial<Record<FileType, number>> = Object.fromEntries([
  ...TEXT_TYPES.map((type) => [type, 200_000]),
  // HTML has a lower limit, because its parser takes quadratic time on deep nesting.
  ...[".html", ".htm"].map((type) => [type, 50_000]),
]);

export interface ReadOptions {
  /** The encoding of text that is not UTF-8, such as `shift_jis`, `euc-kr` or `windows-1252`. */
  encoding?: string | undefined;
  onProgress?: ((progress: ReadProgress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * Splits a file into passages. The ending of its name decides how it is read. Throws `unreadable_document` or
 * `too_large`.
 */
export async function readDocument(name: string, bytes: Uint8Array, options: ReadOptions = {}): Promise<Document> {
  const { encoding, onProgress, signal } = options;
  enforceLimit("MAX_DOCUMENT_BYTES", bytes.length, name);
  signal?.throwIfAborted();
  let steps = 1;
  const report = (done: number, total: number) => {
    steps = total;
    onProgress?.({ file: name, done, total });
  };
  report(0, 1);
  const type = fileTypeOf(name);
  const file = { name, bytes, encoding };
  const isLight = !type || bytes.length <= (LIGHT_BYTES[type] ?? 0);
  const document = await (isLight ? parseDocument(file, report) : readInWorker(file, report, signal));
  report(steps, steps);
  return encoding && !isUtf8(bytes) ? { ...document, encoding } : document;
}

async function readInWorker(file: Upload, onProgress: (done: number, total: number) => void, signal?: AbortSignal) {
  const batches = await (await import("./in-worker.ts")).inWorker({ job: "read", file }, { onProgress, signal });
  return { ...(batches[0] as Document), passages: batches.flatMap(({ passages }) => passages) };
}

/** Draws one page of a PDF as a PNG, with its form values and notes. Throws `not_found` if there is no such page. */
export async function drawPage(name: string, bytes: Uint8Array, page: number): Promise<Uint8Array> {
  const [png] = await (await import("./in-worker.ts")).inWorker({ job: "draw", file: { name, bytes }, page });
  return png as Uint8Array;
}

/**
 * Returns one document for each upload. A file that cannot be read gets an `error` and no passages. If none of the
 * files can be read, this throws one error that names them all.
 */
export async function readAttachments(uploads: Upload[], options: ReadOptions = {}): Promise<Document[]> {
  const documents: Document[] = [];
  const errors: PlenumError[] = [];
  for (const { name, bytes, encoding = options.encoding, mayBeUnreadable } of uploads) {
    try {
      documents.push(await readDocument(name, bytes, { ...options, encoding }));
    } catch (error) {
      if (!(error instanceof PlenumError) || options.signal?.aborted) throw error;
      if (!mayBeUnreadable) errors.push(error);
      documents.push({ name, pages: null, unreadPages: [], passages: [], error: error.message });
    }
  }
  if (errors.length && errors.length === uploads.length) {
    const code = errors.every((error) => error.code === "too_large") ? "too_large" : "unreadable_document";
    throw new PlenumError(code, errors.map(({ message }) => message).join("\n"));
  }
  return documents;
}
