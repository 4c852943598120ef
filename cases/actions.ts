import { canRetry } from "../contracts/can-retry.ts";
import { type Case, type CaseInfo, type CaseStatus, statusAfter, type Turn } from "../contracts/case.ts";
import type { DecisionRequest } from "../contracts/case-requests.ts";
import { type Failure, PlenumError } from "../contracts/errors.ts";
import type { CaseEvent } from "../contracts/event.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { verdictsOf } from "../contracts/team.ts";
import { closeTurn, reopenTurn } from "../graphs/stop-turn.ts";
import type { Models } from "../model/model.ts";
import { caseChanged, latestTurn } from "./change-case.ts";

/* Each action gives the events that it adds to a case, or throws if the case does not allow it. */

export function requireStatus({ id, status }: Pick<CaseInfo, "id" | "status">, action: string, allowed: CaseStatus[]) {
  if (allowed.includes(status)) return;
  throw new PlenumError(
    "conflict",
    `Case ${id} is ${status}. It can ${action} only when it is ${allowed.join(" or ")}.`,
  );
}

export function requireTitle(title: string): string {
  enforceLimit("MAX_TITLE_CHARACTERS", [...title].length, "The title");
  return title;
}

/** Ends whatever is open in the latest turn. */
export function stop(current: Case, status: CaseStatus, failure: Failure): CaseEvent[] {
  return [...closeTurn(latestTurn(current), failure), caseChanged(current, status)];
}

export function hold(current: Case): CaseEvent[] {
  requireStatus(current, "be put on hold", ["running", "awaiting_decision"]);
  return stop(current, "on_hold", { code: "canceled", message: "The case was put on hold. Resume it to go on." });
}

export function cancel(current: Case): CaseEvent[] {
  requireStatus(current, "be canceled", ["running", "awaiting_decision", "on_hold"]);
  return stop(current, "canceled", { code: "canceled", message: "The case was canceled." });
}

/** Laid-out evidence must not stand in for the model that a turn began with. Gives the name of the model now set. */
export function requireModel({ model }: Turn, models: Models): string | undefined {
  const name = models()?.name;
  if (name || !model) return name;
  throw new PlenumError(
    "bad_settings",
    `This turn began on the model ${model}, and none is set now. Set OPENAI_BASE_URL and OPENAI_MODEL, then resume it.`,
  );
}

export function resume(current: Case, models: Models): CaseEvent[] {
  const turn = latestTurn(current);
  if (current.status === "on_hold" && !turn.error) return [caseChanged(current, statusAfter(turn))];
  if (current.status !== "on_hold" && !canRetry(current.status, turn)) {
    throw new PlenumError(
      "conflict",
      `Case ${current.id} is ${current.status}. It can be resumed only when it is on_hold or failed, or when its ` +
        "last turn has failed tasks and no decision.",
    );
  }
  return [{ ...reopenTurn(turn), model: requireModel(turn, models) }, caseChanged(current, "running")];
}

export function decide(current: Case, request: DecisionRequest & { by: string }): CaseEvent[] {
  requireStatus(current, "be decided", ["awaiting_decision"]);
  const { index, team } = latestTurn(current);
  const { verdict, note = "", turn = index, by } = request;
  if (turn !== index) {
    throw new PlenumError(
      "conflict",
      `The decision is for turn ${turn}, but the latest is turn ${index}. Read it first.`,
    );
  }
  const verdicts = verdictsOf(team);
  if (!verdicts.includes(verdict)) {
    const given = JSON.stringify(verdict.slice(0, 80));
    throw new PlenumError("bad_request", `${given} is not a verdict of this team. Use one of: ${verdicts.join(", ")}.`);
  }
  const changed = caseChanged(current, "done");
  return [{ type: "decision.made", decision: { verdict, note, by, at: changed.at } }, changed];
}
