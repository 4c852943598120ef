import { extname } from "node:path";
import type { Document } from "../contracts/document.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { parseDocument } from "./parse-document.ts";

/** Below this, starting a thread takes longer than reading does. */
const HEAVY_BYTES = 1024 * 1024;
/** A small DOCX can unpack to a large one, and the HTML parser takes quadratic time over deep nesting. */
const HEAVY_BYTES_BY_TYPE: Record<string, number> = { ".docx": 0, ".html": 200_000, ".htm": 200_000 };

/** Splits a file into passages, by the type that its name gives. Throws `unreadable_document` or `too_large`. */
export async function readDocument(name: string, bytes: Uint8Array): Promise<Document> {
  enforceLimit("MAX_DOCUMENT_BYTES", bytes.length, name);
  const isHeavy = bytes.length > (HEAVY_BYTES_BY_TYPE[extname(name).toLowerCase()] ?? HEAVY_BYTES);
  return isHeavy ? (await import("./read-in-worker.ts")).readInWorker(name, bytes) : parseDocument(name, bytes);
}
