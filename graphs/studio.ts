import { Hono } from "hono";
import { isLoopback } from "../a2a-servers/guard.ts";
import { resolveTeam } from "../team-files/find-team.ts";
import type { Team } from "../team-files/team.ts";
import type { TeamGraph } from "./build-graph.ts";
import { teamGraph } from "./team-graph.ts";

/**
 * A graph factory for `langgraph.json`, from a team or its name or path. The dev server calls it on every request, so it
 * builds anew only once the team's files have changed.
 */
export function studioGraph(team: Team | string, options: { review?: boolean } = {}): () => Promise<TeamGraph> {
  const built = new WeakMap<Team, TeamGraph>();
  return async () => {
    const current = await resolveTeam(team);
    const graph = built.get(current) ?? (await teamGraph(current, options));
    built.set(current, graph);
    return graph;
  };
}

const STUDIO_ORIGIN = "https://smith.langchain.com";

/** For `http.app` in `langgraph.json`. CORS alone keeps other pages from reading, but lets them start runs. */
export const studioGuard = new Hono().use(async (context, next) => {
  const origin = context.req.header("origin") ?? STUDIO_ORIGIN;
  if (origin === STUDIO_ORIGIN && isLoopback(new URL(context.req.url).hostname)) return next();
  const message = `This server takes requests on loopback only, and from no web page but ${STUDIO_ORIGIN}.`;
  return context.json({ error: { code: "forbidden", message } }, 403);
});
