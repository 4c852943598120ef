import { z } from "zod";
import { Action } from "./action.ts";
import { DocumentInfo } from "./document.ts";
import { Failure } from "./errors.ts";
import { FactValues, Understanding } from "./facts.ts";
import { LANGUAGES } from "./language.ts";
import { Flag, Notice, Opinion, Review } from "./opinion.ts";
import { Task, ToolResult } from "./task.ts";
import { SummaryStyle, TeamSnapshot } from "./team.ts";
import { Usage } from "./usage.ts";

export const Route = z.object({ agents: z.array(z.string()), by: z.enum(["model", "search", "user", "all"]) });
export type Route = z.infer<typeof Route>;

export const Decision = z.object({
  verdict: z.string(),
  /** The sum that the person settled on, if they gave one. */
  amount: z.number().optional(),
  note: z.string(),
  by: z.string(),
  at: z.string(),
});
export type Decision = z.infer<typeof Decision>;

/** The team's advice. Each doubt is a sentence for the reader, and a settled recommendation is one with no doubts. */
export const Recommendation = z.object({
  stance: z.string().nullable(),
  settled: z.boolean(),
  doubts: z.array(z.string()),
});
export type Recommendation = z.infer<typeof Recommendation>;

/** What is known about a turn before it runs. */
export const TurnPlan = z.object({
  /** The turn's position in its case, counted from 0. */
  index: z.int(),
  request: z.string(),
  /** The day of the turn, as YYYY-MM-DD. */
  date: z.string(),
  /** The language of the answer. A turn that was stored without one was answered in English. */
  language: z.enum(LANGUAGES).optional(),
  model: z.string().nullable(),
  /** The files that were added in this turn. The team also sees the files of earlier turns. */
  attachments: z.array(DocumentInfo),
  options: z.object({
    review: z.boolean(),
    only: z.array(z.string()).nullable(),
    decision: z.boolean(),
    /** The facts that a person gave with this request. The value null removes a fact that was given or read before. */
    facts: FactValues.optional(),
    /** Overrides the team's setting for this turn. */
    summary: SummaryStyle.optional(),
  }),
  team: TeamSnapshot,
});
export type TurnPlan = z.infer<typeof TurnPlan>;

/** What code works out from a turn's tasks when it ends. */
export const TurnReport = z.object({
  /** Each specialist's latest opinion, in the team's order. */
  opinions: z.array(Opinion),
  review: Review.nullable(),
  /** Null for a team with no stances. */
  recommendation: Recommendation.nullable().default(null),
  /** The notices behind `recommendation.doubts`, in the same order, so that they can be shown in another language. */
  doubtNotices: z.array(Notice).optional(),
  /** The calls that the latest opinions propose to tools that write. */
  actions: z.array(Action).default([]),
  attention: z.array(Notice),
  summary: z.string().nullable(),
  /** One Markdown text, which every interface shows. */
  answer: z.string(),
  error: Failure.nullable(),
});
export type TurnReport = z.infer<typeof TurnReport>;

export const SummaryResult = z.object({ text: z.string(), flags: z.array(Flag), error: Failure.nullable() });
export type SummaryResult = z.infer<typeof SummaryResult>;

/** The stance that the supervisor came to from the evidence alone. `question` asks for a fact that is missing. */
export const BlindCheck = z.object({
  stance: z.string().nullable(),
  /** The check's reasoning. It is kept only if the team asks for it and it holds no invented quote or figure. */
  reason: z.string().optional(),
  question: z.string().optional(),
  error: Failure.nullable(),
});
export type BlindCheck = z.infer<typeof BlindCheck>;

export const Turn = z.object({
  ...TurnPlan.shape,
  ...Understanding.shape,
  facts: Understanding.shape.facts.default({}),
  route: Route.nullable(),
  tasks: z.array(Task),
  /** What tools returned in this turn, each with the specialist that made the call. */
  toolResults: z.array(ToolResult.extend({ agent: z.string() })).optional(),
  /** What happened to the turn from outside, such as a change to its documents while it was on hold. */
  notices: z.array(Notice).optional(),
  /** How many rounds of critiques have ended. */
  roundsFinished: z.int(),
  /** The state of the supervisor's summary call. It is null before the call starts, and if no call is needed. */
  summarizing: SummaryResult.extend({
    finished: z.boolean(),
    /** True if a retry has changed the opinions since the summary was written. */
    outdated: z.boolean().optional(),
    /** The summary from before a retry, which is shown until the new one is written. */
    earlier: SummaryResult.omit({ error: true }).optional(),
  }).nullable(),
  blindCheck: BlindCheck.optional(),
  ...TurnReport.shape,
  decision: Decision.nullable(),
  usage: Usage,
  startedAt: z.string(),
  finishedAt: z.string().nullable(),
});
export type Turn = z.infer<typeof Turn>;

export const CaseStatus = z.enum(["running", "awaiting_decision", "on_hold", "done", "failed", "canceled"]);
export type CaseStatus = z.infer<typeof CaseStatus>;

/** A case as a list shows it. */
export const CaseInfo = z.object({
  id: z.string(),
  team: z.string(),
  title: z.string(),
  createdAt: z.string(),
  updatedAt: z.string(),
  status: CaseStatus,
  /** Null if the case was opened before people began to sign in. Everyone can see such a case until it is assigned. */
  createdBy: z.string().nullable().default(null),
  assignee: z.string().nullable().default(null),
  /** How many actions, in all its turns, wait for a person. */
  waitingActions: z.int().default(0),
});
export type CaseInfo = z.infer<typeof CaseInfo>;

export const Case = CaseInfo.extend({ turns: z.array(Turn) });
export type Case = z.infer<typeof Case>;

/** The status of a case whose latest turn has finished. */
export function statusAfter(turn: Turn): CaseStatus {
  if (turn.error) return turn.error.code === "canceled" ? "canceled" : "failed";
  return turn.options.decision && turn.opinions.length > 0 && !turn.decision ? "awaiting_decision" : "done";
}
