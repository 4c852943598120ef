// Apart from the schemas, so that the console can use these without bundling zod.
import type { Facts, FactValues } from "./facts.ts";
import type { TeamSnapshot } from "./team.ts";

export const valuesOf = (facts: Facts): FactValues =>
  Object.fromEntries(Object.entries(facts).map(([name, { value }]) => [name, value]));

/** The facts that are not known and have a default in the team's schema, each with that default. */
export function assumedFacts(team: Pick<TeamSnapshot, "facts">, known: object): FactValues {
  const missing = Object.entries(team.facts ?? {}).filter(([name]) => !Object.hasOwn(known, name));
  return Object.fromEntries(missing.flatMap(([name, { default: value }]) => (value == null ? [] : [[name, value]])));
}
