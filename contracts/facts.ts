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
  /** The facts that are known. Defaults are not included. */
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
 * A quote from a case, with the facts that it states: `{ quote: "6,000 yen", budget: 6000 }`. The value null marks a
 * fact as unread. An empty list clears what was read for that fact before.
 */
export type Statement<Values = FactValues> = { quote: string } & { [Name in keyof Values]?: Values[Name] | null };

/** What a team's code knows when it reads one request. */
export interface ReadingContext {
  request: string;
  /** The files that came with this request. */
  attachments: Document[];
  /** The values of the facts that were known before this request, without defaults. */
  known: FactValues;
  /** The day of the turn, as YYYY-MM-DD. */
  date: string;
}

export type Mentions = Record<string, string[]>;

/** Describes how a team's facts are read. Pass it to `.meta()` on the team's facts. Every key is optional. */
export type FactReading<Asked = FactValues> = {
  /**
   * Example requests, each with the reply that the model should give. An example with `earlier` is a follow-up to that
   * request.
   */
  examples?: {
    request: string;
    earlier?: string;
    agents?: string[];
    facts: Statement<Asked>[] | { [Name in keyof Asked]?: Asked[Name] | Record<string, Asked[Name]> };
    searchTerms?: { story: string; categories: string[]; legalTerms: string[] };
  }[];
  /**
   * The schema that the model fills in, if it differs from the facts. `resolve` must then turn the reply into facts.
   */
  asked?: z.ZodObject;
  /**
   * If true, the model fills in every field of `asked` in turn, instead of listing what it finds. It then misses less,
   * but writes more tokens. Each field must be either a nullable string that is copied from the case, or a list of
   * objects that have a `quote`.
   */
  form?: boolean;
  /**
   * Finds words in a request that the model must classify, and returns them by field: `{ places: ["Ueno"] }`. The model
   * has to give each word a value of that field, as in `"places": { "Ueno": "to" }`, so it cannot skip one.
   */
  mentions?(request: string): Mentions;
  /** Computes facts from what the model read. The quotes and the types have been checked before this is called. */
  resolve?(statements: Statement<Asked>[], context: ReadingContext): Statement[] | Promise<Statement[]>;
  /** Names the specialists that the checked statements call for. They are asked even if the model's route left them out. */
  agentsFor?(statements: Statement<Asked>[]): string[];
  /**
   * Returns the facts that code can read for certain. It is called when there is no model, or when its reply is not
   * valid.
   */
  readWithoutModel?(context: ReadingContext): Statement[] | Promise<Statement[]>;
};
