import { z } from "zod";
import type { Document } from "./document.ts";
import { Notice } from "./opinion.ts";

/** Something that is known about a case, such as a trip's budget. `quote` is the words that it was read from. */
export const Fact = z.object({
  value: z.unknown(),
  by: z.enum(["user", "model", "code"]),
  quote: z.string().optional(),
});
export type Fact = z.infer<typeof Fact>;

export const Facts = z.record(z.string(), Fact);
export type Facts = z.infer<typeof Facts>;

/** Facts as a person gives them and a tool gets them: `{ budget: 6000 }`. */
export const FactValues = z.record(z.string(), z.unknown());
export type FactValues = z.infer<typeof FactValues>;

/** What the supervisor understood of a request before any specialist started. */
export const Understanding = z.object({
  /** Only those that are known. */
  facts: Facts,
  /** The names of facts that the request may state, but that could not be read from it. */
  unreadFacts: z.array(z.string()).optional(),
  /** Words to search the team's documents with, in the documents' language. */
  searchTerms: z.string().optional(),
  /** What the reader should know about how the facts were read. */
  readingNotices: z.array(Notice).optional(),
});
export type Understanding = z.infer<typeof Understanding>;

/**
 * Words of a case, and what they say: `{ quote: "6,000 yen", budget: 6000 }`. The value null marks a fact as unread,
 * and an empty list forgets what was read of it before.
 */
export type Statement<Values = FactValues> = { quote: string } & { [Name in keyof Values]?: Values[Name] | null };

/** What a team's code knows when it reads one request. */
export interface ReadingContext {
  request: string;
  /** Those that came with this request. */
  attachments: Document[];
  /** The values of the facts that were known before this request, without defaults. */
  known: FactValues;
  /** The day of the turn, as YYYY-MM-DD. */
  date: string;
}

export type Mentions = Record<string, string[]>;

/** How a team's facts are read. A team gives it to `.meta()` on its facts, and every part is optional. */
export type FactReading<Asked = FactValues> = {
  /** Requests with the reply that the model should give. `earlier` makes one a follow-up. */
  examples?: {
    request: string;
    earlier?: string;
    agents?: string[];
    facts: Statement<Asked>[] | { [Name in keyof Asked]?: Asked[Name] | Record<string, Asked[Name]> };
    searchTerms?: { story: string; categories: string[]; legalTerms: string[] };
  }[];
  /** What the model is asked for, if that is not the facts themselves. `resolve` must then turn it into facts. */
  asked?: z.ZodObject;
  /**
   * The model fills in `asked` as a form, field by field, in place of listing what it finds. It then passes over less, and
   * writes more. Each field is words copied from the case or null, or a list of objects that have a `quote`.
   */
  form?: boolean;
  /**
   * Words that code finds in a request, by the field of the form that labels them: `{ places: ["Ueno"] }`. The model must
   * give each a value of that field, as in `"places": { "Ueno": "to" }`, so it cannot pass over one.
   */
  mentions?(request: string): Mentions;
  /** Computes facts from what the model read. The quotes and types are checked already. */
  resolve?(statements: Statement<Asked>[], context: ReadingContext): Statement[] | Promise<Statement[]>;
  /** The facts that are beyond doubt, for when there is no model or its reply is not valid. */
  readWithoutModel?(context: ReadingContext): Statement[] | Promise<Statement[]>;
};
