import type { Action } from "./action.ts";
import type { ActionRequest } from "./case-requests.ts";
import { PlenumError } from "./errors.ts";
import type { EventOf } from "./event.ts";
import { isWaiting } from "./is-waiting.ts";

export type ActionAnswer = ActionRequest & { by: string };

export function findAction(actions: Action[], id: string): Action {
  const action = actions.find((each) => each.id === id);
  if (action) return action;
  const waiting = actions.filter(isWaiting).map((each) => `${each.id} (${each.tool})`);
  const known = waiting.length
    ? `These actions wait for approval: ${waiting.join(", ")}.`
    : "No action of this case waits for approval.";
  throw new PlenumError("not_found", `There is no action ${JSON.stringify(id.slice(0, 80))}. ${known}`);
}

/**
 * Returns the event that records a person's answer to an action. Returns null if that person has already given the same
 * answer, which happens when a reply is lost and they send it again. Throws `conflict` if the action has been answered
 * in any other way.
 */
export function actionAnswered(action: Action, answer: ActionAnswer): EventOf<"action.answered"> | null {
  const { approve, attempts, by } = answer;
  const isRetry = approve && action.status === "failed" && attempts === action.attempts;
  if (isWaiting(action) || isRetry) {
    return { type: "action.answered", action: action.id, approve, by, at: new Date().toISOString() };
  }
  if (action.by === by && approve === (action.status !== "rejected")) return null;
  throw new PlenumError("conflict", whyNot(action));
}

function whyNot({ status, running, by, attempts, replacedBy }: Action): string {
  if (replacedBy) return `A later turn proposed this call again. Answer that action, ${replacedBy}.`;
  if (status === "rejected")
    return `${by} has already rejected this action. To have it proposed again, send a follow-up.`;
  const approved = `${by} has already approved this action`;
  if (status !== "failed") return `${approved}, and it ${running ? "is running" : "is done"}.`;
  return `${approved}, and it failed. To run it again, approve it with "attempts": ${attempts}.`;
}
