import { z } from "zod";
import { Notice } from "./notice-schema.ts";

/**
 * A piece of a document, small enough to cite. `source` is the file's name, then its page or headings. The other fields
 * are missing from what version 0.1.0 stored, and from the findings of tools.
 */
export const Passage = z.object({
  source: z.string(),
  text: z.string(),
  /** The `name` of the document that it came from. */
  file: z.string().optional(),
  /** The page of that file, from 1, when the file is a PDF. */
  page: z.int().optional(),
  /** It was read from a picture, so it may hold misread characters. */
  ocr: z.boolean().optional(),
  /** Plain text is to be shown character for character. */
  format: z.enum(["markdown", "plain"]).optional(),
  /** For rows of a spreadsheet: what parts the cells, and where in `text` the header and the rows start. See `tablesOf`. */
  table: z.object({ delimiter: z.string(), headerAt: z.int(), rowsAt: z.int() }).optional(),
});
export type Passage = z.infer<typeof Passage>;

/**
 * `pages` is null for a format that has none, and 1 for a picture. `unreadPages` counts from 1, and lists the pages on
 * which no text could be read.
 */
export const DocumentInfo = z.object({
  name: z.string(),
  pages: z.int().nullable(),
  unreadPages: z.array(z.int()),
  /** The one that was named for it, if it is not UTF-8. It takes that to read the file again. */
  encoding: z.string().optional(),
  /** Why none of it was read. */
  error: z.string().optional(),
  /** What it holds that was not read, such as an attachment of an e-mail. */
  unreadParts: z.array(z.string()).optional(),
  /** The notices that `unreadParts` are the English words of. */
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
  /** For text that is not UTF-8, such as `shift_jis`, `euc-kr` or `windows-1252`. Other files ignore it. */
  encoding?: string | undefined;
  /** It is kept as unread even if no other file can be read, as a chat's earlier file is. */
  mayBeUnreadable?: boolean | undefined;
}

/** How far the reading of one file is. `done` and `total` count its pages, attachments or megabytes, and end equal. */
export const ReadProgress = z.object({ file: z.string(), done: z.int(), total: z.int() });
export type ReadProgress = z.infer<typeof ReadProgress>;
