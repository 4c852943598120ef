// These are kept apart from the schemas, so that the console can import them without bundling zod.
import type { Facts, FactValues } from "./facts.ts";
import type { TeamSnapshot } from "./team.ts";

export const valuesOf = (facts: Facts): FactValues =>
  Object.fromEntries(Object.entries(facts).map(([name, { value }]) => [name, value]));

/** Returns the default value of each fact that is not known and has a default in the team's schema. */
export function assumedFacts(team: Pick<TeamSnapshot, "facts">, known: object): FactValues {
  const missing = Object.entries(team.facts ?? {}).filter(([name]) => !Object.hasOwn(known, name));
  return Object.fromEntries(missing.flatMap(([name, { default: value }]) => (value == null ? [] : [[name, value]])));
}
