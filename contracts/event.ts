import { z } from "zod";
import { BlindCheck, CaseStatus, Decision, Route, SummaryResult, TurnPlan, TurnReport } from "./case.ts";
import { Understanding } from "./facts.ts";
import { Critique, Finding, Notice } from "./opinion.ts";
import { TaskInput, TaskKind, TaskOutput, TaskProgress, ToolCall } from "./task.ts";
import { Usage } from "./usage.ts";

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

const ofTask = { taskId: z.string(), agent: z.string() };
const at = z.string();
const [evidenceFound, toolCalled, textDelta, textReset, taskQueued, taskIndexing, toolReturned] = TaskProgress.options;

/**
 * Everything that can happen in a turn. Every `*.started` event is followed by its `*.finished` event, even after a
 * failure.
 */
export const TurnEvent = z.discriminatedUnion("type", [
  event("turn.started", { ...TurnPlan.shape, at }),
  event("facts.read", Understanding.shape),
  event("route.decided", { route: Route, usage: Usage }),
  event("task.started", {
    ...ofTask,
    kind: TaskKind,
    round: z.int(),
    input: TaskInput,
    at,
  }),
  evidenceFound.extend(ofTask),
  toolCalled.extend(ofTask),
  taskIndexing.extend(ofTask),
  toolReturned.extend(ofTask),
  textDelta.extend(ofTask),
  textReset.extend(ofTask),
  taskQueued.extend(ofTask),
  event("task.finished", { ...ofTask, text: z.string(), output: TaskOutput, toolCalls: z.array(ToolCall), at }),
  event("round.finished", { round: z.int(), critiques: z.array(Critique) }),
  event("summary.started", {}),
  event("summary.delta", { text: z.string() }),
  event("summary.reset", {}),
  event("summary.finished", { ...SummaryResult.shape, usage: Usage }),
  event("check.finished", { ...BlindCheck.shape, usage: Usage }),
  event("turn.noted", { notice: Notice }),
  event("turn.finished", { ...TurnReport.shape, at }),
  /**
   * A finished turn runs again. The `discarded` tasks are removed, and the other results are kept until they are
   * replaced.
   */
  event("turn.resumed", {
    discarded: z.array(z.string()),
    roundsFinished: z.int(),
    /** It is false only in cases that version 0.1.0 stored. */
    keepsSummary: z.boolean(),
    /** The model that the rest of the turn uses, if there is one. */
    model: z.string().optional(),
  }),
  event("decision.made", { decision: Decision }),
  /** `action` is the action's id. These two events may concern any turn of a case. */
  event("action.answered", { action: z.string(), approve: z.boolean(), by: z.string(), at }),
  event("action.finished", { action: z.string(), result: z.array(Finding), error: z.string().nullable(), at }),
]);
export type TurnEvent = z.infer<typeof TurnEvent>;

/**
 * The events of a case. A turn's events apply to the latest turn, except for `action.answered` and `action.finished`.
 */
export const CaseEvent = z.discriminatedUnion("type", [
  ...TurnEvent.options,
  event("case.changed", { status: CaseStatus, title: z.string(), at }),
  event("case.assigned", { assignee: z.string().nullable(), by: z.string(), at }),
]);
export type CaseEvent = z.infer<typeof CaseEvent>;

export type EventOf<Type extends CaseEvent["type"]> = Extract<CaseEvent, { type: Type }>;
