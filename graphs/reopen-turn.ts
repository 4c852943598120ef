import type { Turn } from "../contracts/case.ts";
import type { EventOf } from "../contracts/event.ts";
import { stepOf } from "./review-rules.ts";

/** The event that lets a finished turn run again: it discards the failed tasks, and all that came at a later step. */
export function reopenTurn({ tasks, roundsFinished, summarizing }: Turn): EventOf<"turn.resumed"> {
  const failed = tasks.filter(({ output }) => output?.error);
  const firstFailure = Math.min(...failed.map(stepOf));
  return {
    type: "turn.resumed",
    discarded: tasks.filter((task) => failed.includes(task) || stepOf(task) > firstFailure).map(({ id }) => id),
    roundsFinished: Math.min(roundsFinished, Math.floor(firstFailure / 2)),
    keepsSummary: failed.length === 0 && summarizing?.error === null,
  };
}
