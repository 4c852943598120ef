import { type ActionAnswer, actionAnswered, findAction } from "../contracts/action-answered.ts";
import { applyCaseEvent } from "../contracts/apply-event.ts";
import { canRetry } from "../contracts/can-retry.ts";
import { type Case, type CaseInfo, type CaseStatus, statusAfter, type Turn } from "../contracts/case.ts";
import { type CaseUpdate, DecisionRequest } from "../contracts/case-requests.ts";
import { decisionMade } from "../contracts/decision.ts";
import { type Failure, PlenumError } from "../contracts/errors.ts";
import type { CaseEvent } from "../contracts/event.ts";
import { isWaiting } from "../contracts/is-waiting.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { closeTurn, reopenTurn } from "../graphs/stop-turn.ts";
import type { Models } from "../model/model.ts";
import { caseChanged, latestTurn } from "./change-case.ts";

// Each function here returns the events that a change adds to a case, or throws if the case's status does not allow it.

/** Each status as the end of a sentence about a case. */
export const STATES: Record<CaseStatus, string> = {
  running: "is still running",
  awaiting_decision: "is waiting for a decision",
  on_hold: "is on hold",
  done: "is done",
  failed: "has failed",
  canceled: "was canceled",
};

const WAYS_ON: Record<CaseStatus, string> = {
  running: "Wait for its answer, or cancel it.",
  awaiting_decision: "Decide it, or send a follow-up.",
  on_hold: "Resume it, or cancel it.",
  done: "To take it up again, send a follow-up.",
  failed: "Resume it, or send a follow-up.",
  canceled: "To take it up again, send a follow-up.",
};

const refuse = (status: CaseStatus, change: string) =>
  new PlenumError("conflict", `This case ${STATES[status]}, so it cannot ${change}. ${WAYS_ON[status]}`);

export function requireStatus({ status }: Pick<CaseInfo, "status">, change: string, allowed: CaseStatus[]): void {
  if (!allowed.includes(status)) throw refuse(status, change);
}

export function requireTitle(title: string): string {
  enforceLimit("MAX_TITLE_CHARACTERS", [...title].length, "The title");
  return title;
}

export function update(current: Case, { title, assignee }: CaseUpdate, by: string): CaseEvent[] {
  const changed = caseChanged({ title: requireTitle(title ?? current.title) }, current.status);
  if (assignee === undefined || assignee === current.assignee) return [changed];
  return [{ type: "case.assigned", assignee, by, at: changed.at }, changed];
}

/** Ends whatever is open in the latest turn. */
export function stop(current: Case, status: CaseStatus, failure: Failure): CaseEvent[] {
  return [...closeTurn(latestTurn(current), failure), caseChanged(current, status)];
}

export function hold(current: Case): CaseEvent[] {
  requireStatus(current, "be put on hold", ["running", "awaiting_decision"]);
  // The turn keeps these words whatever becomes of the case, so they give no advice.
  return stop(current, "on_hold", { code: "canceled", message: "The case was put on hold." });
}

/** Cancels the case, and rejects every action that waits for approval. */
export function cancel(current: Case, by: string): CaseEvent[] {
  const events = cancelTurn(current);
  const waiting = actionsIn(events.reduce(applyCaseEvent, current)).filter(isWaiting);
  const rejections = waiting.flatMap((action) => actionAnswered(action, { approve: false, by }) ?? []);
  // A stream ends with the change of status, so that stays last.
  return events.toSpliced(-1, 0, ...rejections);
}

function cancelTurn(current: Case): CaseEvent[] {
  requireStatus(current, "be canceled", ["running", "awaiting_decision", "on_hold"]);
  const failure = { code: "canceled", message: "The case was canceled." };
  const turn = latestTurn(current);
  if (turn.error?.code !== "canceled") return stop(current, "canceled", failure);
  // A hold ended the turn, and its answer says so. It ends again, without the tasks that the hold cut short.
  const stopped = turn.tasks.filter(({ output }) => output?.error?.code === "canceled" && !output.opinion);
  const reopened = { ...reopenTurn(turn), discarded: stopped.map(({ id }) => id) };
  return [reopened, ...stop(applyCaseEvent(current, reopened), "canceled", failure)];
}

/**
 * Returns the name of the current model. It throws if the turn began on a model and none is set now, since the rest of
 * the answer would be bare evidence.
 */
export function requireModel({ model }: Turn, models: Models): string | undefined {
  const name = models()?.name;
  if (name || !model) return name;
  throw new PlenumError(
    "bad_settings",
    `This turn began on the model ${model}, and none is set now. Set PLENUM_MODEL, or OPENAI_BASE_URL and OPENAI_MODEL, then resume it.`,
  );
}

export function resume(current: Case, models: Models): CaseEvent[] {
  const turn = latestTurn(current);
  if (current.status === "on_hold" && !turn.error) return [caseChanged(current, statusAfter(turn))];
  if (current.status !== "on_hold" && !canRetry(current.status, turn)) throw refuse(current.status, "be resumed");
  return [{ ...reopenTurn(turn), model: requireModel(turn, models) }, caseChanged(current, "running")];
}

export function decide(current: Case, request: DecisionRequest & { by: string }): CaseEvent[] {
  requireStatus(current, "be decided", ["awaiting_decision"]);
  const turn = latestTurn(current);
  if ((request.turn ?? turn.index) !== turn.index) {
    throw new PlenumError("conflict", "This case has a newer answer than the one that you decided on. Read it first.");
  }
  parseWith(DecisionRequest.pick({ amount: true }), { amount: request.amount }, "bad_request", "The decision");
  const changed = caseChanged(current, "done");
  return [decisionMade(turn, request, changed.at), changed];
}

export const actionsIn = ({ turns }: Case) => turns.flatMap(({ actions }) => actions);

/**
 * Approves or rejects an action, unless this person has already done the same. It is refused while a turn runs, since
 * review may still change the proposals.
 */
export function answer(current: Case, actionId: string, request: ActionAnswer): CaseEvent[] {
  const answered = actionAnswered(findAction(actionsIn(current), actionId), request);
  if (!answered) return [];
  requireStatus(current, "have an action approved or rejected", ["awaiting_decision", "done", "failed"]);
  return [answered, caseChanged(current, current.status)];
}

export const CUT_SHORT =
  "Plenum was stopped while this ran, so it may or may not have taken effect. Check that before you run it again.";

/** Ends an action whose outcome will never be known. */
export function cutShort(action: string): CaseEvent {
  return { type: "action.finished", action, result: [], error: CUT_SHORT, at: new Date().toISOString() };
}
