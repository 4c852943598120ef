import { z } from "zod";
import { Passage } from "./document.ts";
import { Failure } from "./errors.ts";

/** What a tool returns. `incomplete` says that the rest takes another call, with arguments from the model. */
export const Finding = Passage.extend({ data: z.unknown().optional(), incomplete: z.boolean().optional() });
export type Finding = z.infer<typeof Finding>;

/** A finding that one specialist can cite, as `[e1]`. Ids belong to that specialist, and are unique within a case. */
export const Evidence = z.object({ id: z.string(), tool: z.string(), ...Finding.shape });
export type Evidence = z.infer<typeof Evidence>;

export const FLAG_KINDS = [
  "unknown_citation",
  "quote_not_found",
  "unsupported_amount",
  "unexplained_change",
  "truncated",
] as const;

/** `excerpt` is the words that the flag concerns, exactly as they stand in the text. */
export const Flag = z.object({ kind: z.enum(FLAG_KINDS), detail: z.string(), excerpt: z.string().optional() });
export type Flag = z.infer<typeof Flag>;

export const Opinion = z.object({
  agent: z.string(),
  status: z.enum(["answered", "failed"]),
  text: z.string(),
  stance: z.string().nullable(),
  /** Best first. */
  evidence: z.array(Evidence),
  flags: z.array(Flag),
  error: Failure.nullable(),
  /** A revision that no reviewer has seen. */
  unreviewed: z.boolean().optional(),
});
export type Opinion = z.infer<typeof Opinion>;

export const Critique = z.object({
  round: z.int(),
  from: z.string(),
  to: z.string(),
  verdict: z.enum(["agree", "object"]),
  text: z.string(),
  /** The items that `text` cites, under the reviewer's ids. */
  evidence: z.array(Evidence).optional(),
  /** What the author said to an objection. */
  reply: z.string().optional(),
});
export type Critique = z.infer<typeof Critique>;

export const Review = z.object({
  rounds: z.int(),
  outcome: z.enum(["agreed", "split", "incomplete"]),
  critiques: z.array(Critique),
  dissent: z.array(Critique),
});
export type Review = z.infer<typeof Review>;

/** Something that a person should know before relying on a turn. */
export const Attention = z.object({ kind: z.string(), text: z.string() });
export type Attention = z.infer<typeof Attention>;
