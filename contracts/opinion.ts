import { z } from "zod";
import { Passage } from "./document.ts";
import { Failure } from "./errors.ts";
import { Figure } from "./figure.ts";
import { Notice } from "./notice-schema.ts";

/** What a tool returns. `incomplete` says that the rest takes another call, with arguments from the model. */
export const Finding = Passage.extend({
  data: z.unknown().optional(),
  incomplete: z.boolean().optional(),
  figure: Figure.optional(),
  /** One sentence on what the tool cannot answer of the request. Code puts it first in the specialist's opinion. */
  caveat: z.string().optional(),
  /** The text is all that there is to say. A specialist that has only such findings gives them, and its model writes nothing. */
  final: z.boolean().optional(),
  /** The answer to the team's question that names this tool. */
  answer: z.enum(["yes", "no", "unknown"]).optional(),
  /** The value for the `output` of a specialist that declares one. The model is then not asked for it. */
  output: z.unknown().optional(),
});
export type Finding = z.infer<typeof Finding>;

/** A finding that one specialist can cite, as `[e1]`. Ids belong to that specialist, and are unique within a case. */
export const Evidence = z.object({
  id: z.string(),
  tool: z.string(),
  ...Finding.shape,
  /** It is a passage of the documents that the whole team has, so prompts start with it. */
  shared: z.boolean().optional(),
  /** It only says that a call was proposed, and is no fact of the case. */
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

/** `excerpt` is the words that the flag concerns, exactly as they stand in the text. */
export const Flag = z.object({
  kind: z.enum(FLAG_KINDS),
  params: Notice.shape.params,
  detail: z.string(),
  excerpt: z.string().optional(),
});
export type Flag = z.infer<typeof Flag>;

/** A call of a tool that writes, as part of an opinion. Those of a turn's latest opinions become its `actions`. */
export const Proposal = z.object({
  id: z.string(),
  tool: z.string(),
  args: z.unknown(),
  /** That of the version which made the call. */
  stance: z.string().nullable(),
  /** A person approved the same call in an earlier turn. */
  repeats: z.boolean().optional(),
});
export type Proposal = z.infer<typeof Proposal>;

export const Opinion = z.object({
  agent: z.string(),
  status: z.enum(["answered", "failed"]),
  text: z.string(),
  stance: z.string().nullable(),
  /** Best first. */
  evidence: z.array(Evidence),
  flags: z.array(Flag),
  error: Failure.nullable(),
  proposals: z.array(Proposal).optional(),
  /** A revision that no reviewer has seen. */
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
  /** Code raised this objection, under the name "checks", because the opinion has a flag of invention. */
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

/** What the tools behind this evidence said that they cannot answer, each once. */
export const caveatsOf = (evidence: Evidence[]): string[] => [
  ...new Set(evidence.flatMap(({ caveat }) => caveat || [])),
];
