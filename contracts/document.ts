import { z } from "zod";

/** A piece of a document, small enough to cite. `source` is the file's name, then its page or heading. */
export const Passage = z.object({ source: z.string(), text: z.string() });
export type Passage = z.infer<typeof Passage>;

/** `pages` is null for a format that has none. `unreadPages` counts from 1, and lists the pages with no text. */
export const DocumentInfo = z.object({
  name: z.string(),
  pages: z.int().nullable(),
  unreadPages: z.array(z.int()),
  /** Why none of it was read. Only a chat's earlier file is kept in spite of that. */
  error: z.string().optional(),
});
export type DocumentInfo = z.infer<typeof DocumentInfo>;

export const Document = DocumentInfo.extend({ passages: z.array(Passage) });
export type Document = z.infer<typeof Document>;
