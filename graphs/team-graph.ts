import { type ModelOptions, resolveModels } from "../model/resolve-models.ts";
import { resolveTeam } from "../team-files/find-team.ts";
import type { Team } from "../team-files/team.ts";
import type { GraphOptions, TeamGraph } from "./build-graph.ts";

/** The compiled LangGraph graph of a team, or of the one with that name or path. LangGraph loads on first use. */
export async function teamGraph(
  team: Team | string,
  { models, ...options }: Omit<GraphOptions, "models"> & ModelOptions = {},
): Promise<TeamGraph> {
  const { buildGraph } = await import("./build-graph.ts");
  return buildGraph(await resolveTeam(team), { ...options, models: await resolveModels(models) });
}
