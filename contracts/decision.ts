import type { Turn } from "./case.ts";
import type { DecisionRequest } from "./case-requests.ts";
import { PlenumError } from "./errors.ts";
import type { EventOf } from "./event.ts";
import { findLabelled } from "./labels.ts";
import { verdictsOf } from "./team-names.ts";
import { verdictChoices } from "./turn-words.ts";

/**
 * Returns the event that records a person's decision on a turn. The verdict may be given by its name or its label.
 * Throws `bad_request` if the team has no such verdict.
 */
export function decisionMade(
  { team, language }: Pick<Turn, "team" | "language">,
  { verdict: typed, amount, note = "", by }: Omit<DecisionRequest, "turn"> & { by: string },
  at = new Date().toISOString(),
): EventOf<"decision.made"> {
  const verdict = findLabelled(team, verdictsOf(team), typed);
  if (verdict === undefined) {
    const given = JSON.stringify(typed.slice(0, 80));
    const choices = verdictChoices({ team, language }).join(", ");
    throw new PlenumError("bad_request", `${given} is not a verdict of this team. Use one of: ${choices}.`);
  }
  return { type: "decision.made", decision: { verdict, ...(amount !== undefined && { amount }), note, by, at } };
}
