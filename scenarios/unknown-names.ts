import type { TeamSnapshot } from "../contracts/team.ts";
import { SEARCH_TOOL } from "../tools/search-tool.ts";
import type { Expectations } from "./scenario.ts";

/** Returns a sentence for each expected name that the team does not have, which is usually a typing mistake. */
export function unknownNames(expected: Expectations, team: TeamSnapshot): string[] {
  const {
    agents = [],
    tools = [],
    modelCalls = [],
    stances = [],
    facts = {},
    recommendation = [],
    output = {},
    actions = [],
  } = expected;
  const unknown = (kind: string, used: string[], known: string[]) =>
    [...new Set(used)]
      .filter((name) => !known.includes(name) && !known.includes(name.replace(/\/.+/, "/*")))
      .map((name) => `The ${team.name} team has no ${kind} "${name}". It has: ${known.join(", ") || "none"}.`);
  const named = Array.isArray(stances) ? [] : Object.keys(stances);
  const specialists = team.specialists.map(({ name }) => name);
  const offered = team.specialists.flatMap((specialist) => [...specialist.grounding, ...specialist.tools]);
  return [
    ...unknown(
      "specialist",
      [...agents, ...named, ...Object.keys(output), ...actions.flatMap(({ agent }) => agent ?? [])],
      specialists,
    ),
    ...unknown(
      "tool",
      [...tools, ...modelCalls, ...actions.map(({ tool }) => tool)],
      [...new Set([...offered, SEARCH_TOOL])],
    ),
    ...unknown("stance", [...Object.values(stances).flat(), ...recommendation], team.stances),
    ...unknown("fact", Object.keys(facts), Object.keys(team.facts ?? {})),
  ];
}
