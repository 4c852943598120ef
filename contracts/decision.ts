import type { Turn } from "./case.ts";
import type { DecisionRequest } from "./case-requests.ts";
import { PlenumError } from "./errors.ts";
import type { EventOf } from "./event.ts";
import { verdictsOf } from "./team-names.ts";

/** The event that records a person's decision on a turn. Throws `bad_request` for a verdict that the team does not have. */
export function decisionMade(
  { team }: Pick<Turn, "team">,
  { verdict, amount, note = "", by }: Omit<DecisionRequest, "turn"> & { by: string },
  at = new Date().toISOString(),
): EventOf<"decision.made"> {
  const verdicts = verdictsOf(team);
  if (!verdicts.includes(verdict)) {
    const given = JSON.stringify(verdict.slice(0, 80));
    throw new PlenumError("bad_request", `${given} is not a verdict of this team. Use one of: ${verdicts.join(", ")}.`);
  }
  return { type: "decision.made", decision: { verdict, ...(amount !== undefined && { amount }), note, by, at } };
}
