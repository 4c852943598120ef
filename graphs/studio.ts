import { Hono } from "hono";
import { isLoopback } from "../a2a-servers/guard.ts";
import { findTeam } from "../agents/team/find-team.ts";
import type { Team } from "../agents/team/team.ts";
import { configureModels } from "../model/configure-models.ts";
import type { Models } from "../model/model.ts";
import { buildGraph, type TeamGraph } from "./build-graph.ts";

/** One for the process, so that all graphs share each endpoint's limiter. */
let models: Models | undefined;

/**
 * A graph factory for `langgraph.json`, from a team's name or path. The dev server calls it on every request, so it
 * builds anew only once the team's files have changed.
 */
export function studioGraph(team: string, options: { review?: boolean } = {}): () => Promise<TeamGraph> {
  const built = new WeakMap<Team, TeamGraph>();
  return async () => {
    const current = await findTeam(team);
    models ??= await configureModels();
    const graph = built.get(current) ?? buildGraph(current, { ...options, models });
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
