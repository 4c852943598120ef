import type { Passage, Upload } from "../../contracts/document.ts";
import { PlenumError } from "../../contracts/errors.ts";
import type { Notice } from "../../contracts/opinion.ts";

/** A part of a document. `place` names its page, headings or rows, and may be empty. */
export type Section = Omit<Passage, "source" | "file"> & { place: string };

/** What the reader of one format gives. */
export interface Reading {
  sections: Section[];
  pages?: number;
  unreadPages?: number[];
  unreadParts?: Notice[];
  doubtfulFigures?: string[];
  /** The files inside this one, which are read next. An inline file may be only a logo. */
  inner?: (Upload & { isInline?: boolean })[];
}

/** The limits and the progress callback that a file shares with the files inside it. */
export interface Job {
  ocrPagesLeft: number;
  unpackedBytes: number;
  report(done: number, total: number): void;
}

export type Reader = (file: Upload, job: Job) => Reading | Promise<Reading>;

/** Separates the cells of a table's row, in every format. */
export const CELL_BREAK = " | ";

/** Fills a cell that the previous cell spans. It also follows a figure that is repeated from the row above. */
export const MERGED = "(merged)";
/** Returns the text for the second and later rows of a merged cell. */
export const repeated = (text: string) => (text.length > 200 ? MERGED : /\d/.test(text) ? `${text} ${MERGED}` : text);

export const struckOut = (text: string) => `[struck out: ${text}]`;
export const tickBox = (isTicked: boolean) => (isTicked ? "☑" : "☐");
export const remark = (author: string | null | undefined, text: string) =>
  `[Comment${author ? ` by ${author}` : ""}: ${text}]`;
/**
 * Marks a superscript number, as in `$2,500^1`, so that it does not join the figure before it. Unicode's superscript
 * digits are not used, because `fold` turns them into ordinary digits.
 */
export const raised = (text: string) => (/^\d/.test(text) ? `^${text}` : text);

export const unreadable = (name: string, causeAndRemedy: string) =>
  new PlenumError("unreadable_document", `${name}: ${causeAndRemedy}`);
