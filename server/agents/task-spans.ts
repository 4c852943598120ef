import type { State } from "../../a2a-servers/parts.ts";
import type { ThreadCase } from "../../cases/cases.ts";
import type { CaseStatus } from "../../contracts/case.ts";

/** The turns of a case that make up one A2A task, counted from 0. */
export interface Span {
  taskId: string;
  contextId: string;
  caseId: string;
  first: number;
  last: number;
  status: CaseStatus;
  at: string;
}

/** A case on hold is WORKING and not INPUT_REQUIRED, because no message from its caller can resume it. */
export const STATES: Record<CaseStatus, State> = {
  running: "WORKING",
  awaiting_decision: "INPUT_REQUIRED",
  on_hold: "WORKING",
  done: "COMPLETED",
  failed: "FAILED",
  canceled: "CANCELED",
};

/** A case's thread records which of its team's agents opened it, and the context's name if the caller chose one. */
export const threadOf = (specialist: string, contextId: string) => `a2a/${specialist}/${contextId}`;

export const caseIdOf = (taskId: string) => taskId.replace(/\..*/s, "");

/**
 * Each turn is a task of its own, unless it answers INPUT_REQUIRED: then it continues the task that asked. The first
 * task has the case's id.
 */
export function spansOf({ id, thread, turns }: ThreadCase, specialist: string): Span[] {
  const prefix = threadOf(specialist, "");
  if (!thread.startsWith(prefix)) return [];
  const spans: Span[] = [];
  for (const [index, { status, at }] of turns.entries()) {
    const first = spans.at(-1)?.status === "awaiting_decision" ? (spans.pop()?.first ?? 0) : index;
    const ids = { taskId: first ? `${id}.${first}` : id, contextId: thread.slice(prefix.length) || id, caseId: id };
    spans.push({ ...ids, first, last: index, status, at });
  }
  return spans;
}
