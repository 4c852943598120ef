import type { Document } from "../../contracts/document.ts";
import { enforceLimit } from "../../contracts/limits.ts";
import { parseDocument } from "./parse-document.ts";

/** Below this, starting a thread takes longer than reading does. */
const HEAVY_BYTES = 1024 * 1024;

/** Splits a file into passages, by the type that its name gives. Throws `unreadable_document` or `too_large`. */
export async function readDocument(name: string, bytes: Uint8Array): Promise<Document> {
  enforceLimit("MAX_DOCUMENT_BYTES", bytes.length, name);
  // A small DOCX can unpack to a large one.
  const isHeavy = bytes.length > HEAVY_BYTES || /\.docx$/i.test(name);
  return isHeavy ? (await import("./read-in-worker.ts")).readInWorker(name, bytes) : parseDocument(name, bytes);
}
