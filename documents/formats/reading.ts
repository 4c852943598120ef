import type { Passage, Upload } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/opinion.ts";

/** A stretch of a document. `place` is its page, headings or rows, and may be empty. */
export type Section = Omit<Passage, "source" | "file"> & { place: string };

/** What the reader of one format gives. */
export interface Reading {
  sections: Section[];
  pages?: number;
  unreadPages?: number[];
  unreadParts?: Notice[];
  doubtfulFigures?: string[];
  /** The files inside it, which are read in turn. An inline one may be a mere logo. */
  inner?: (Upload & { isInline?: boolean })[];
}

/** What a file shares with the files inside it. */
export interface Job {
  ocrPagesLeft: number;
  unpackedBytes: number;
  report(done: number, total: number): void;
}

export type Reader = (file: Upload, job: Job) => Reading | Promise<Reading>;

/** Stands between the cells of a table's row, in every format. */
export const CELL_BREAK = " | ";

/** Stands in a cell that the one before it spans, and after a figure that is repeated from the row above. */
export const MERGED = "(merged)";
/** What a merged cell shows in its further rows. */
export const repeated = (text: string) => (text.length > 200 ? MERGED : /\d/.test(text) ? `${text} ${MERGED}` : text);

export const struckOut = (text: string) => `[struck out: ${text}]`;
export const tickBox = (isTicked: boolean) => (isTicked ? "☑" : "☐");
export const remark = (author: string | null | undefined, text: string) =>
  `[Comment${author ? ` by ${author}` : ""}: ${text}]`;
/** A raised digit would otherwise join the figure before it: `$2,500^1`. Unicode's own become digits again when folded. */
export const raised = (text: string) => (/^\d/.test(text) ? `^${text}` : text);

export const unreadable = (name: string, causeAndRemedy: string) =>
  new PlenumError("unreadable_document", `${name}: ${causeAndRemedy}`);
