import { z } from "zod";
import { Action } from "./action.ts";
import { ReadProgress } from "./document.ts";
import { Failure } from "./errors.ts";
import { FactValues } from "./facts.ts";
import { Critique, Evidence, Finding, Flag, Notice, Opinion } from "./opinion.ts";
import { NO_USAGE, Usage } from "./usage.ts";

/** What a specialist said in an earlier turn of the case, and the objections that others raised to it. */
export const Memory = z.object({
  request: z.string(),
  text: z.string(),
  stance: z.string().nullable(),
  feedback: z.array(z.object({ from: z.string(), text: z.string() })),
});
export type Memory = z.infer<typeof Memory>;

/** An action of an earlier turn, with the start of its result. */
export const EarlierAction = Action.omit({ id: true, agent: true, by: true, at: true, error: true, replacedBy: true });
export type EarlierAction = z.infer<typeof EarlierAction>;

/**
 * `by` is "code" for a grounding tool, which runs before the model is called. `evidence` lists the ids of the call's
 * findings.
 */
export const ToolCall = z.object({
  tool: z.string(),
  by: z.enum(["code", "model"]),
  args: z.unknown(),
  evidence: z.array(z.string()),
  error: z.string().nullable(),
  /** If the call was only proposed, this is the id of its action. */
  action: z.string().optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

/** The result of a tool call. The turn stores it, so that an identical call is not run again. */
export const ToolResult = z.object({ key: z.string(), findings: z.array(Finding) });
export type ToolResult = z.infer<typeof ToolResult>;

const EveryInput = z.object({
  request: z.string(),
  /** The day of the turn, as YYYY-MM-DD. */
  date: z.string(),
  /** The oldest request comes first. `memory` is in the same order. */
  earlierRequests: z.array(z.string()),
  memory: z.array(Memory),
  earlierActions: z.array(EarlierAction).optional(),
  /**
   * Set only in the stored record of a task. It counts the older items of those two lists that were sent to the
   * specialist but are not stored again here.
   */
  omitted: z.object({ earlierRequests: z.int(), memory: z.int() }).optional(),
  /** The facts that are known, and the words to search documents with. */
  facts: FactValues.optional(),
  /** The names of the facts that a person gave, which the requests and files need not state. */
  givenFacts: z.array(z.string()).optional(),
  unreadFacts: z.array(z.string()).optional(),
  searchTerms: z.string().optional(),
  /** Who else was consulted. */
  peers: z.array(z.object({ name: z.string(), description: z.string() })),
  /** The number of the first evidence id that this task may use. */
  nextEvidence: z.int(),
});

export const TaskInput = z.discriminatedUnion("kind", [
  EveryInput.extend({
    kind: z.literal("draft"),
    round: z.int(),
    /** Set on a retry, to the draft that was written before and lacks only its stance or output. */
    own: Opinion.optional(),
    ownCalls: z.array(ToolCall).optional(),
  }),
  EveryInput.extend({
    kind: z.literal("critique"),
    round: z.int(),
    /** The reviewer's own opinion. It is null for a critic, which writes none. */
    own: Opinion.nullable(),
    /** The opinions to review. Each holds only the evidence that it cites. */
    opinions: z.array(Opinion),
    /** This reviewer's open objections to those authors, with their replies. */
    objections: z.array(Critique),
  }),
  EveryInput.extend({
    kind: z.literal("revise"),
    round: z.int(),
    own: Opinion,
    /** The tool calls that produced the evidence of `own`. */
    ownCalls: z.array(ToolCall),
    objections: z.array(Critique),
  }),
]);
export type TaskInput = z.infer<typeof TaskInput>;

export const TaskKind = z.enum(["draft", "critique", "revise"]);
export type TaskKind = z.infer<typeof TaskKind>;

export const TaskOutput = z.object({
  /**
   * The opinion that a draft or a revision wrote. If only the call for the stance failed, both this and `error` are
   * set.
   */
  opinion: Opinion.nullable(),
  critiques: z.array(Critique),
  /** A revision's answer to the objections. */
  reply: z.object({ action: z.enum(["revise", "hold"]), text: z.string(), flags: z.array(Flag).optional() }).nullable(),
  /** True if this revision added a quote or figure that is in no source. The previous version then stays in place. */
  rejected: z.boolean().optional(),
  error: Failure.nullable(),
  attention: z.array(Notice),
  nextEvidence: z.int(),
  usage: Usage,
});
export type TaskOutput = z.infer<typeof TaskOutput>;

/** What a specialist reports while it works. */
export const TaskProgress = z.discriminatedUnion("type", [
  z.object({ type: z.literal("evidence.found"), evidence: z.array(Evidence) }),
  z.object({ type: z.literal("tool.called"), call: ToolCall }),
  z.object({ type: z.literal("text.delta"), text: z.string() }),
  z.object({ type: z.literal("text.reset") }),
  /** `queued` is true while the task waits for its turn to call the model, and false once its request is sent. */
  z.object({ type: z.literal("task.queued"), queued: z.boolean() }),
  /** A long file is being indexed for search. `done` and `total` count its passages. */
  z.object({ type: z.literal("task.indexing"), ...ReadProgress.shape }),
  z.object({ type: z.literal("tool.returned"), ...ToolResult.shape }),
]);
export type TaskProgress = z.infer<typeof TaskProgress>;

export const Task = z.object({
  /** The id is unique within a case, and stays the same when the task is tried again. */
  id: z.string(),
  agent: z.string(),
  kind: TaskKind,
  /** The round is 0 for a draft. A revision has the round of the critiques that it answers. */
  round: z.int(),
  input: TaskInput,
  /** Null while the task runs. */
  output: TaskOutput.nullable(),
  toolCalls: z.array(ToolCall),
  /** What has streamed so far. Null once `output` holds the result. */
  live: z
    .object({ text: z.string(), evidence: z.array(Evidence), queued: z.boolean(), indexing: ReadProgress.optional() })
    .nullable(),
  startedAt: z.string(),
  finishedAt: z.string().nullable(),
});
export type Task = z.infer<typeof Task>;

/** The output of a task that has produced nothing yet. */
export const emptyOutput = (input: TaskInput, usage = NO_USAGE): TaskOutput => ({
  opinion: null,
  critiques: [],
  reply: null,
  error: null,
  attention: [],
  nextEvidence: input.nextEvidence,
  usage,
});
