import type { Cases } from "../cases/cases.ts";
import type { Case, Turn } from "../contracts/case.ts";
import type { DecisionRequest } from "../contracts/case-requests.ts";
import { PlenumError } from "../contracts/errors.ts";
import { findLabelled } from "../contracts/labels.ts";
import { verdictsOf } from "../contracts/team.ts";

/** As `cases.decide`, but a person who sends their own decision again, as after a lost reply, gets the case. */
export async function decideOnce(
  cases: Cases,
  id: string,
  request: DecisionRequest & { by: string },
): Promise<{ case: Case; repeated: boolean }> {
  try {
    return { case: await cases.decide(id, request), repeated: false };
  } catch (error) {
    if (!(error instanceof PlenumError && error.code === "conflict")) throw error;
    const current = await cases.get(id);
    if (!hasDecision(current.turns[request.turn ?? current.turns.length - 1], request)) throw error;
    return { case: current, repeated: true };
  }
}

/** Whether this very decision, by the same person, is already recorded on the turn. */
export function hasDecision(turn: Turn | undefined, request: DecisionRequest & { by: string }): boolean {
  const made = turn?.decision;
  const { by, amount, note = "" } = request;
  const verdict = turn && findLabelled(turn.team, verdictsOf(turn.team), request.verdict);
  return made?.by === by && made.verdict === verdict && made.amount === amount && made.note === note;
}
