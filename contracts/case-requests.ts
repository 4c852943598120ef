import { z } from "zod";
import { CaseInfo, CaseStatus } from "./case.ts";
import { FactValues } from "./facts.ts";
import { SummaryStyle } from "./team.ts";

/** What the first request of a case and a follow-up may both give. */
const turnOptions = {
  /** They win over what the model reads, and later turns keep them. Null takes one back. */
  facts: FactValues.optional(),
  /** For this turn. Default: the team's setting. */
  summary: SummaryStyle.optional(),
  /** Of the attached text files that are not UTF-8, such as `shift_jis`, `euc-kr` or `windows-1252`. */
  encoding: z.string().optional(),
};

const Request = z.string().regex(/\S/, "must not be empty");
const Title = z.string().trim().min(1, "must not be empty");
const Person = z.string().trim().min(1, "must not be empty").max(256);

export const CaseRequest = z.strictObject({
  team: z.string(),
  request: Request,
  /** Default: the team's setting. */
  review: z.boolean().optional(),
  /** These specialists, in place of a route. */
  only: z.array(z.string()).optional(),
  ...turnOptions,
  /** Default: the start of the request. */
  title: Title.optional(),
  /** Who sees the case besides its creator and the leads. */
  assignee: Person.optional(),
  /** Reaches tools, and never the model. */
  context: z.unknown().optional(),
});
export type CaseRequest = z.infer<typeof CaseRequest>;

/** `review` and `only` hold for this turn. Left out, they are as the case was opened; `only: []` routes afresh. */
export const TurnRequest = z.strictObject({
  request: Request,
  review: z.boolean().optional(),
  only: z.array(z.string()).optional(),
  ...turnOptions,
});
export type TurnRequest = z.infer<typeof TurnRequest>;

export const DecisionRequest = z.strictObject({
  verdict: z.string(),
  amount: z.number().min(0).optional(),
  note: z.string().optional(),
  /** The `index` of the turn that the person read. The decision is refused if a later one exists. */
  turn: z.int().optional(),
});
export type DecisionRequest = z.infer<typeof DecisionRequest>;

export const ActionRequest = z.strictObject({
  approve: z.boolean(),
  /** To run a failed action again: its `attempts`, as the person saw them. */
  attempts: z.int().min(0).optional(),
});
export type ActionRequest = z.infer<typeof ActionRequest>;

/** `assignee: null` takes the case from its assignee. */
export const CaseUpdate = z
  .strictObject({ title: Title.optional(), assignee: Person.nullable().optional() })
  .refine(({ title, assignee }) => title !== undefined || assignee !== undefined, "give a title, an assignee or both");
export type CaseUpdate = z.infer<typeof CaseUpdate>;

const Switch = z.union([z.boolean(), z.stringbool()], { error: "must be true or false" });

export const CaseQuery = z.object({
  /** Plain words, all of which a case's title, requests, file names or decision notes must hold. Or a case's id. */
  q: z.string().optional(),
  status: CaseStatus.optional(),
  team: z.string().optional(),
  /** Only those that the caller opened or is assigned. */
  mine: Switch.optional(),
  assignee: z.string().optional(),
  /** Only those with an action that waits for a person. */
  waitingActions: Switch.optional(),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'must be the "next" of an earlier page')
    .optional(),
  /** Default: 50. A page holds at most 1,000. */
  limit: z.coerce.number().int().min(1).optional(),
});
export type CaseQuery = z.infer<typeof CaseQuery>;

/** Newest first. `next` is the cursor of the following page. */
export const CasePage = z.object({ cases: z.array(CaseInfo), next: z.string().nullable() });
export type CasePage = z.infer<typeof CasePage>;
