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

/** The team's advice. `doubts` is empty exactly when it is settled, and each doubt is a sentence for the reader. */
export const Recommendation = z.object({
  stance: z.string().nullable(),
  settled: z.boolean(),
  doubts: z.array(z.string()),
});
export type Recommendation = z.infer<typeof Recommendation>;

/** What is settled before a turn runs. */
export const TurnPlan = z.object({
  /** Counts from 0 within the case. */
  index: z.int(),
  request: z.string(),
  /** The day of the turn, as YYYY-MM-DD. */
  date: z.string(),
  /** Of the answer. A turn without one was answered in English. */
  language: z.enum(LANGUAGES).optional(),
  model: z.string().nullable(),
  /** Those added in this turn. The team also sees those of earlier turns. */
  attachments: z.array(DocumentInfo),
  options: z.object({
    review: z.boolean(),
    only: z.array(z.string()).nullable(),
    decision: z.boolean(),
    /** The facts that a person gave with this request. Null takes back one that was given or read before. */
    facts: FactValues.optional(),
    /** In place of the team's setting. */
    summary: SummaryStyle.optional(),
  }),
  team: TeamSnapshot,
});
export type TurnPlan = z.infer<typeof TurnPlan>;

/** What code works out from a turn's tasks when it ends. */
export const TurnReport = z.object({
  /** The latest of each, in the team's order. */
  opinions: z.array(Opinion),
  review: Review.nullable(),
  /** Null for a team with no stances. */
  recommendation: Recommendation.nullable().default(null),
  /** The notices that `recommendation.doubts` are the words of, in the same order. */
  doubtNotices: z.array(Notice).optional(),
  /** The calls of tools that write, which the latest opinions propose. */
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
  /** Its reasoning, where the team asks for some and the checks find nothing invented in it. */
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
  /** The critique passes that have ended. */
  roundsFinished: z.int(),
  /** The supervisor's summary call. Null until it starts, and where it is skipped. */
  summarizing: SummaryResult.extend({
    finished: z.boolean(),
    /** A retry has changed the opinions since. */
    outdated: z.boolean().optional(),
    /** The summary from before a retry, which stands until this one is written. */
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
  /** Null for a case from before anyone signed in. Until it is assigned, everyone sees it. */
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
