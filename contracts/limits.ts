import { PlenumError } from "./errors.ts";

/** Input that exceeds one of these limits is refused, with an error that names the limit. */
export const LIMITS = {
  MAX_REQUEST_CHARACTERS: 200_000,
  MAX_JSON_BYTES: 2 * 1024 * 1024,
  MAX_JSON_DEPTH: 100,
  MAX_JSON_VALUES: 100_000,
  MAX_TITLE_CHARACTERS: 500,
  MAX_SEARCH_CHARACTERS: 1000,
  MAX_DOCUMENT_BYTES: 50 * 1024 * 1024,
  /** The number of XML elements and attributes in a DOCX file. This is about 2,000 pages. */
  MAX_DOCX_NODES: 1_500_000,
  /** The total text of one file's passages, including the table headers that they repeat. */
  MAX_TEXT_BYTES: 128 * 1024 * 1024,
  /** This counts the pages of one file and of the files inside it. */
  MAX_OCR_PAGES: 50,
  MAX_PICTURE_PIXELS: 120_000_000,
  /** These two apply to one turn or one form. */
  MAX_UPLOAD_FILES: 50,
  MAX_UPLOAD_BYTES: 200 * 1024 * 1024,
  MAX_BATCH_ROWS: 20_000,
  MAX_SPECIALISTS: 32,
  /** These three apply to the reply of a remote specialist. */
  MAX_AGENT_ANSWER_CHARACTERS: 100_000,
  MAX_AGENT_REPLY_BYTES: 32 * 1024 * 1024,
  MAX_AGENT_ARTIFACTS: 1000,
  /** This applies to one process. Further cases wait in the queue. */
  MAX_RUNNING_CASES: 128,
  /** This applies to all the processes that share one database. */
  MAX_QUEUED_CASES: 1000,
} as const;

/** Throws `too_large` if `size` exceeds the limit. `what` is the subject of the message, such as "The request". */
export function enforceLimit(limit: keyof typeof LIMITS, size: number, what: string): void {
  if (size <= LIMITS[limit]) return;
  const [found, allowed] = [amountOf(limit, size), amountOf(limit, LIMITS[limit])];
  if (found === allowed) throw pastLimit(limit, what);
  throw new PlenumError("too_large", `${what} is too large: it is ${found}, and the limit is ${allowed} (${limit}).`);
}

/** Counts code points, because `length` would count an emoji as two characters. */
export function enforceRequestLimit(request: string): void {
  let characters = 0;
  for (const _ of request) characters++;
  enforceLimit("MAX_REQUEST_CHARACTERS", characters, "The request");
}

/** Makes the error for input that was refused before its whole size was known. */
export const pastLimit = (limit: keyof typeof LIMITS, what: string): PlenumError =>
  new PlenumError("too_large", `${what} is too large: the limit is ${amountOf(limit, LIMITS[limit])} (${limit}).`);

function amountOf(limit: keyof typeof LIMITS, size: number): string {
  if (limit.endsWith("_BYTES")) return `${Number((size / 2 ** 20).toFixed(1))} MB`;
  const [unit = ""] = /_(CHARACTERS|PAGES|PIXELS)$/.exec(limit) ?? [];
  return size.toLocaleString("en-US") + unit.replace("_", " ").toLowerCase();
}
