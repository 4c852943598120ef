import { z } from "zod";
import { CaseInfo, CaseStatus } from "./case.ts";
import { FactValues } from "./facts.ts";
import { SummaryStyle } from "./team.ts";

/** The options that both the first request of a case and a follow-up accept. */
const turnOptions = {
  /** These facts win over what the model reads, and later turns keep them. The value null removes a fact. */
  facts: FactValues.optional(),
  /** The style of this turn's summary. The default is the team's setting. */
  summary: SummaryStyle.optional(),
  /** The encoding of attached text files that are not UTF-8, such as `shift_jis`, `euc-kr` or `windows-1252`. */
  encoding: z.string().optional(),
};

const Request = z.string().regex(/\S/, "must not be empty");
const Title = z.string().trim().min(1, "must not be empty");
const Person = z.string().trim().min(1, "must not be empty").max(256);

export const CaseRequest = z.strictObject({
  team: z.string(),
  request: Request,
  /** The default is the team's setting. */
  review: z.boolean().optional(),
  /** Consults exactly these specialists, and skips routing. */
  only: z.array(z.string()).optional(),
  ...turnOptions,
  /** The default is the start of the request. */
  title: Title.optional(),
  /** The assignee can see the case, as can its creator and the leads. */
  assignee: Person.optional(),
  /** Tools get this as `task.context`. The model never sees it. */
  context: z.unknown().optional(),
});
export type CaseRequest = z.infer<typeof CaseRequest>;

/**
 * A follow-up. `review` and `only` apply to this turn alone, and default to what the case was opened with. Pass
 * `only: []` to have the request routed again.
 */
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
  /** To run a failed action again, pass the value of its `attempts` that the person saw. */
  attempts: z.int().min(0).optional(),
});
export type ActionRequest = z.infer<typeof ActionRequest>;

/** `assignee: null` removes the assignee. */
export const CaseUpdate = z
  .strictObject({ title: Title.optional(), assignee: Person.nullable().optional() })
  .refine(({ title, assignee }) => title !== undefined || assignee !== undefined, "give a title, an assignee or both");
export type CaseUpdate = z.infer<typeof CaseUpdate>;

const Switch = z.union([z.boolean(), z.stringbool()], { error: "must be true or false" });

export const CaseQuery = z.object({
  /** A case's id, or words that must all appear in a case's title, requests, file names or decision notes. */
  q: z.string().optional(),
  status: CaseStatus.optional(),
  team: z.string().optional(),
  /** Lists only the cases that the caller opened or is assigned to. */
  mine: Switch.optional(),
  assignee: z.string().optional(),
  /** Lists only the cases with an action that waits for approval. */
  waitingActions: Switch.optional(),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'must be the "next" of an earlier page')
    .optional(),
  /** The default is 50, and a page holds at most 1,000 cases. */
  limit: z.coerce.number().int().min(1).optional(),
});
export type CaseQuery = z.infer<typeof CaseQuery>;

/** The newest case comes first. Pass `next` as the cursor to get the following page. */
export const CasePage = z.object({ cases: z.array(CaseInfo), next: z.string().nullable() });
export type CasePage = z.infer<typeof CasePage>;
