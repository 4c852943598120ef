import { extname } from "node:path";
import type { Document, ReadProgress, Upload } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { parseDocument } from "./parse-document.ts";

/** Below this, starting a thread takes longer than reading does. */
const HEAVY_BYTES = 1024 * 1024;
/** A small DOCX can unpack to a large one, and the HTML parser takes quadratic time over deep nesting. */
const HEAVY_BYTES_BY_TYPE: Record<string, number> = { ".docx": 0, ".html": 200_000, ".htm": 200_000 };

export interface ReadOptions {
  /** For text that is not UTF-8, such as `shift_jis`, `euc-kr` or `windows-1252`. */
  encoding?: string | undefined;
  onProgress?: ((progress: ReadProgress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

/** Splits a file into passages, by the type that its name gives. Throws `unreadable_document` or `too_large`. */
export async function readDocument(name: string, bytes: Uint8Array, options: ReadOptions = {}): Promise<Document> {
  enforceLimit("MAX_DOCUMENT_BYTES", bytes.length, name);
  options.signal?.throwIfAborted();
  options.onProgress?.({ file: name, done: 0, total: 1 });
  const isHeavy = bytes.length > (HEAVY_BYTES_BY_TYPE[extname(name).toLowerCase()] ?? HEAVY_BYTES);
  const document = await (isHeavy
    ? (await import("./read-in-worker.ts")).readInWorker(name, bytes)
    : parseDocument(name, bytes));
  options.onProgress?.({ file: name, done: document.pages ?? 1, total: document.pages ?? 1 });
  return document;
}

/**
 * Gives one document for each upload. One that cannot be read has an `error` and no passages. When that is so of them
 * all, one error that names each is thrown instead.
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
