import { findTeam } from "../agents/team/find-team.ts";
import type { Team } from "../agents/team/team.ts";
import { configureModels } from "../model/configure-models.ts";
import { buildGraph, type TeamGraph } from "./build-graph.ts";

/**
 * A graph factory for `langgraph.json`, from a team's name or path. The dev server calls it on every request, so it
 * builds anew only once the team's files have changed.
 */
export function studioGraph(team: string, options: { review?: boolean } = {}): () => Promise<TeamGraph> {
  const built = new WeakMap<Team, TeamGraph>();
  return async () => {
    const current = await findTeam(team);
    const graph = built.get(current) ?? buildGraph(current, { ...options, models: await configureModels() });
    built.set(current, graph);
    return graph;
  };
}
