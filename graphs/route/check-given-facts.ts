import { PlenumError } from "../../contracts/errors.ts";
import type { FactValues } from "../../contracts/facts.ts";
import { parseWith } from "../../contracts/parse-with.ts";
import type { Team } from "../../team-files/team.ts";

/** Validates the facts that a person gave outright against the team's schema. Throws `bad_request`. */
export function checkGivenFacts(team: Team, given: FactValues): FactValues {
  const shape = team.resources.facts?.shape ?? {};
  const checked = Object.entries(given).map(([name, value]) => {
    if (!Object.hasOwn(shape, name)) {
      const known = Object.keys(shape).join(", ") || "none";
      throw new PlenumError("bad_request", `The ${team.name} team has no fact "${name}". Its facts are: ${known}.`);
    }
    return [name, value === null ? null : parseWith(shape[name], value, "bad_request", `The fact ${name}`)];
  });
  return Object.fromEntries(checked);
}
