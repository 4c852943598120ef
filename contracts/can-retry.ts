// Apart from the schemas, so that the console can use this without bundling zod.
import type { CaseStatus, Turn } from "./case.ts";

/** Whether `resume` would run the failed parts of a case's latest turn again. */
export function canRetry(status: CaseStatus, turn: Turn): boolean {
  if (status === "failed") return true;
  if (turn.decision || (status !== "done" && status !== "awaiting_decision")) return false;
  return failureOf(turn) !== null;
}

/** Why a turn failed or, if it did not, why the first of its parts did. */
export const failureOf = ({ error, tasks, summarizing, blindCheck }: Turn) =>
  error ?? tasks.find(({ output }) => output?.error)?.output?.error ?? summarizing?.error ?? blindCheck?.error ?? null;
