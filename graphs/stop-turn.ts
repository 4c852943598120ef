// These are the events that stop a turn early, and that let a finished one run again. They do not need LangGraph.
import { applyTurnEvent } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import type { Failure } from "../contracts/errors.ts";
import type { EventOf, TurnEvent } from "../contracts/event.ts";
import { emptyOutput, type TaskOutput, type ToolCall } from "../contracts/task.ts";
import { NO_USAGE } from "../contracts/usage.ts";
import { reportOn } from "./report.ts";

export function taskFinished(
  ids: { taskId: string; agent: string },
  output: TaskOutput,
  toolCalls: ToolCall[],
): EventOf<"task.finished"> {
  const at = new Date().toISOString();
  return { type: "task.finished", ...ids, text: output.opinion?.text ?? "", output, toolCalls, at };
}

/** The events that end a turn early. Every task that is still running fails with `error`, and finished tasks stay. */
export function closeTurn(turn: Turn, error: Failure): TurnEvent[] {
  if (turn.finishedAt) return [];
  const events = turn.tasks.flatMap(({ id: taskId, agent, input, output, live, toolCalls }): TurnEvent[] => {
    if (output) return [];
    const finished = taskFinished({ taskId, agent }, { ...emptyOutput(input), error }, toolCalls);
    return live?.text ? [{ type: "text.reset", taskId, agent }, finished] : [finished];
  });
  if (turn.summarizing?.finished === false) {
    events.push({ type: "summary.finished", text: "", flags: [], ...turn.summarizing.earlier, error, usage: NO_USAGE });
  }
  const report = reportOn(events.reduce(applyTurnEvent, turn), error);
  return [...events, { type: "turn.finished", ...report, at: new Date().toISOString() }];
}

/**
 * The event that lets a finished turn run again. It discards only the tasks that gave no result. The graph then adds
 * what is missing, so a retry that fails again leaves every opinion and objection as it was.
 */
export function reopenTurn({ tasks, roundsFinished }: Turn): EventOf<"turn.resumed"> {
  const discarded = tasks.filter(({ output }) => output?.error && !output.opinion).map(({ id }) => id);
  return { type: "turn.resumed", discarded, roundsFinished, keepsSummary: true };
}
