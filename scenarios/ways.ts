import type { Team } from "../team-files/team.ts";
import type { Scenario } from "./scenario.ts";
import { singleAgent } from "./single-agent.ts";

/** The ways in which `--compare` runs each scenario. */
export const WAYS = ["one agent", "team", "team with review"] as const;
export type Way = (typeof WAYS)[number];

/** Only what every way can meet is expected, so the route and the review's outcome are not. */
export function inWay(way: Way, scenario: Scenario, team: Team): { scenario: Scenario; team: Team } {
  const { agents: _, outcome: __, ...expect } = scenario.expect;
  if (way !== "one agent") return { scenario: { ...scenario, review: way === "team with review", expect }, team };
  const stances = expect.stances && [...new Set(Object.values(expect.stances).flat())];
  return { scenario: { ...scenario, review: false, expect: { ...expect, stances } }, team: singleAgent(team) };
}
