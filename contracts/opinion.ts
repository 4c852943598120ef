import { z } from "zod";
import { Passage } from "./document.ts";
import { Failure } from "./errors.ts";
import { Figure } from "./figure.ts";
import { Notice } from "./notice-schema.ts";

/**
 * One item of what a tool returns. `incomplete` means that the model must call the tool with arguments to get the rest.
 */
export const Finding = Passage.extend({
  data: z.unknown().optional(),
  incomplete: z.boolean().optional(),
  figure: Figure.optional(),
  /**
   * One sentence about the part of the request that the tool cannot answer. Code puts it at the start of the opinion.
   */
  caveat: z.string().optional(),
  /** True if the reader should get the text unchanged. Code puts it after the model's words, which only introduce it. */
  verbatim: z.boolean().optional(),
  /**
   * True if the text is a complete answer. If all of a specialist's findings are final, they become its opinion, and
   * the model writes nothing.
   */
  final: z.boolean().optional(),
  /** The answer to the entry in the team's `questions` that names this tool. */
  answer: z.enum(["yes", "no", "unknown"]).optional(),
  /** The value of the specialist's `output`, if it declares one. The model is then not asked for that value. */
  output: z.unknown().optional(),
});
export type Finding = z.infer<typeof Finding>;

/**
 * A finding with an id, so that a specialist can cite it as `[e1]`. Each specialist has its own ids, which are unique
 * within a case.
 */
export const Evidence = z.object({
  id: z.string(),
  tool: z.string(),
  ...Finding.shape,
  /** True for a passage from the documents that the whole team shares. Such passages come first in every prompt. */
  shared: z.boolean().optional(),
  /** True if the item only records that a call was proposed. It is then not a fact of the case. */
  proposal: z.boolean().optional(),
});
export type Evidence = z.infer<typeof Evidence>;

export const FLAG_KINDS = [
  "unknown_citation",
  "quote_not_found",
  "unsupported_amount",
  "unsupported_number",
  "unexplained_change",
  "truncated",
] as const;

/**
 * A problem that the checks found in a text. `excerpt` holds the words concerned, exactly as they appear in the text.
 */
export const Flag = z.object({
  kind: z.enum(FLAG_KINDS),
  params: Notice.shape.params,
  detail: z.string(),
  excerpt: z.string().optional(),
});
export type Flag = z.infer<typeof Flag>;

/**
 * A call that an opinion proposes to a tool that writes. The proposals of a turn's latest opinions become its
 * `actions`.
 */
export const Proposal = z.object({
  id: z.string(),
  tool: z.string(),
  args: z.unknown(),
  /** The stance that the opinion had when it proposed the call. */
  stance: z.string().nullable(),
  /** True if a person approved the same call in an earlier turn. */
  repeats: z.boolean().optional(),
});
export type Proposal = z.infer<typeof Proposal>;

export const Opinion = z.object({
  agent: z.string(),
  status: z.enum(["answered", "failed"]),
  text: z.string(),
  stance: z.string().nullable(),
  /** The most relevant item comes first. */
  evidence: z.array(Evidence),
  flags: z.array(Flag),
  error: Failure.nullable(),
  proposals: z.array(Proposal).optional(),
  /** True if this is a revision that no reviewer has seen. */
  unreviewed: z.boolean().optional(),
  /** The value of the specialist's `output` schema, if it declares one. */
  output: z.unknown().optional(),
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
  /**
   * True if code raised this objection, because the opinion holds a quote or figure that is in no source. `from` is
   * then "checks".
   */
  byCode: z.boolean().optional(),
  /** What the checks found in `text`, and in `reply`. */
  flags: z.array(Flag).optional(),
  replyFlags: z.array(Flag).optional(),
});
export type Critique = z.infer<typeof Critique>;

export const Review = z.object({
  rounds: z.int(),
  outcome: z.enum(["agreed", "split", "incomplete"]),
  critiques: z.array(Critique),
  dissent: z.array(Critique),
});
export type Review = z.infer<typeof Review>;

export { Notice };

/** Returns the distinct caveats of the evidence, in which tools say what they cannot answer. */
export const caveatsOf = (evidence: Evidence[]): string[] => [
  ...new Set(evidence.flatMap(({ caveat }) => caveat || [])),
];
