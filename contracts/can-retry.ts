// This is kept apart from the schemas, so that the console can import it without bundling zod.
import type { CaseStatus, Turn } from "./case.ts";

/** Whether `resume` would run the failed parts of a case's latest turn again. */
export function canRetry(status: CaseStatus, turn: Turn): boolean {
  if (status === "failed") return true;
  if (turn.decision || (status !== "done" && status !== "awaiting_decision")) return false;
  return failureOf(turn) !== null;
}

/** Returns why the turn failed. If the turn as a whole did not fail, returns the failure of its first failed part. */
export const failureOf = ({ error, tasks, summarizing, blindCheck }: Turn) =>
  error ?? tasks.find(({ output }) => output?.error)?.output?.error ?? summarizing?.error ?? blindCheck?.error ?? null;
