import type { Turn } from "./case.ts";
import type { DecisionRequest } from "./case-requests.ts";
import { PlenumError } from "./errors.ts";
import type { EventOf } from "./event.ts";
import { findLabelled } from "./labels.ts";
import { verdictsOf } from "./team-names.ts";

/**
 * The event that records a person's decision on a turn. The verdict may be given by its label. Throws `bad_request` for one
 * that the team does not have.
 */
export function decisionMade(
  { team }: Pick<Turn, "team">,
  { verdict: typed, amount, note = "", by }: Omit<DecisionRequest, "turn"> & { by: string },
  at = new Date().toISOString(),
): EventOf<"decision.made"> {
  const verdicts = verdictsOf(team);
  const verdict = findLabelled(team, verdicts, typed);
  if (verdict === undefined) {
    const given = JSON.stringify(typed.slice(0, 80));
    throw new PlenumError("bad_request", `${given} is not a verdict of this team. Use one of: ${verdicts.join(", ")}.`);
  }
  return { type: "decision.made", decision: { verdict, ...(amount !== undefined && { amount }), note, by, at } };
}
