import { z } from "zod";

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
});
export type Understanding = z.infer<typeof Understanding>;
