import { z } from "zod";
import { Notice } from "./notice-schema.ts";

/**
 * A piece of a document that is small enough to cite. `source` is the file's name, followed by the page or the
 * headings. The optional fields are missing from the findings of tools, and from cases that version 0.1.0 stored.
 */
export const Passage = z.object({
  source: z.string(),
  text: z.string(),
  /** The `name` of the document that it came from. */
  file: z.string().optional(),
  /** The page, counted from 1, if the file is a PDF. */
  page: z.int().optional(),
  /** True if the text was read from a picture, so that it may hold misread characters. */
  ocr: z.boolean().optional(),
  /** Text in the format `plain` must be shown as it is, and not rendered as Markdown. */
  format: z.enum(["markdown", "plain"]).optional(),
  /**
   * Set for rows of a spreadsheet. It gives the delimiter between cells, and the positions in `text` at which the
   * header and the rows start. `tablesOf` uses it to turn passages back into cells.
   */
  table: z.object({ delimiter: z.string(), headerAt: z.int(), rowsAt: z.int() }).optional(),
});
export type Passage = z.infer<typeof Passage>;

/**
 * What is known about a file. `pages` is null for a format with no pages, and 1 for a picture. `unreadPages` lists the
 * pages on which no text could be read, counted from 1.
 */
export const DocumentInfo = z.object({
  name: z.string(),
  pages: z.int().nullable(),
  unreadPages: z.array(z.int()),
  /** The encoding that was given for a file that is not UTF-8. It is needed to read the file again. */
  encoding: z.string().optional(),
  /** Why the file could not be read at all. */
  error: z.string().optional(),
  /** The parts of the file that were not read, such as an attachment of an e-mail, in English. */
  unreadParts: z.array(z.string()).optional(),
  /** The notices behind `unreadParts`, so that they can be shown in another language. */
  unreadNotices: z.array(Notice).optional(),
  /** The figures that OCR may have misread. */
  doubtfulFigures: z.array(z.string()).optional(),
});
export type DocumentInfo = z.infer<typeof DocumentInfo>;

export const Document = DocumentInfo.extend({ passages: z.array(Passage) });
export type Document = z.infer<typeof Document>;

/** A file as it was sent. */
export interface Upload {
  name: string;
  bytes: Uint8Array;
  /**
   * The encoding of a text file that is not UTF-8, such as `shift_jis`, `euc-kr` or `windows-1252`. Other files ignore
   * it.
   */
  encoding?: string | undefined;
  /**
   * If this file cannot be read, it is marked as unread and never causes an error. A chat sets this on its earlier
   * files.
   */
  mayBeUnreadable?: boolean | undefined;
}

/**
 * How much of one file has been read. `done` and `total` count pages, attachments or megabytes, and are equal at the
 * end.
 */
export const ReadProgress = z.object({ file: z.string(), done: z.int(), total: z.int() });
export type ReadProgress = z.infer<typeof ReadProgress>;
