import { PlenumError } from "./errors.ts";

/** Input past one of these is refused, with the limit's name. */
export const LIMITS = {
  MAX_REQUEST_CHARACTERS: 200_000,
  MAX_JSON_BYTES: 2 * 1024 * 1024,
  MAX_JSON_DEPTH: 100,
  MAX_JSON_VALUES: 100_000,
  MAX_TITLE_CHARACTERS: 500,
  MAX_SEARCH_CHARACTERS: 1000,
  MAX_DOCUMENT_BYTES: 50 * 1024 * 1024,
  /** The elements and attributes in a DOCX: some 2,000 pages. */
  MAX_DOCX_NODES: 1_500_000,
  /** The text of one file's passages, with the headers that they repeat. */
  MAX_TEXT_BYTES: 128 * 1024 * 1024,
  /** In one file, with the files inside it. */
  MAX_OCR_PAGES: 50,
  MAX_PICTURE_PIXELS: 120_000_000,
  /** In one turn or form. */
  MAX_UPLOAD_FILES: 50,
  MAX_UPLOAD_BYTES: 200 * 1024 * 1024,
  /** In the sheet of a batch. */
  MAX_BATCH_ROWS: 20_000,
  MAX_SPECIALISTS: 32,
  /** From an A2A agent that a specialist's `url` names. */
  MAX_AGENT_ANSWER_CHARACTERS: 100_000,
  MAX_AGENT_REPLY_BYTES: 32 * 1024 * 1024,
  MAX_AGENT_ARTIFACTS: 1000,
  /** In one process. Further cases wait. */
  MAX_RUNNING_CASES: 128,
  /** Waiting, in one database. */
  MAX_QUEUED_CASES: 1000,
} as const;

/** Throws `too_large` when `size` is past the limit. `what` starts the message: "The request". */
export function enforceLimit(limit: keyof typeof LIMITS, size: number, what: string): void {
  if (size <= LIMITS[limit]) return;
  const [found, allowed] = [amountOf(limit, size), amountOf(limit, LIMITS[limit])];
  if (found === allowed) throw pastLimit(limit, what);
  throw new PlenumError("too_large", `${what} is too large: it is ${found}, and the limit is ${allowed} (${limit}).`);
}

/** Characters are counted as code points: `length` counts an emoji twice. */
export function enforceRequestLimit(request: string): void {
  let characters = 0;
  for (const _ of request) characters++;
  enforceLimit("MAX_REQUEST_CHARACTERS", characters, "The request");
}

/** For input that was refused before its whole size was known. */
export const pastLimit = (limit: keyof typeof LIMITS, what: string): PlenumError =>
  new PlenumError("too_large", `${what} is too large: the limit is ${amountOf(limit, LIMITS[limit])} (${limit}).`);

function amountOf(limit: keyof typeof LIMITS, size: number): string {
  if (limit.endsWith("_BYTES")) return `${Number((size / 2 ** 20).toFixed(1))} MB`;
  const [unit = ""] = /_(CHARACTERS|PAGES|PIXELS)$/.exec(limit) ?? [];
  return size.toLocaleString("en-US") + unit.replace("_", " ").toLowerCase();
}
