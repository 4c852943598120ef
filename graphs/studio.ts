import { Hono } from "hono";
import { isLoopback } from "../a2a-servers/guard.ts";
import { resolveTeam } from "../team-files/find-team.ts";
import type { Team } from "../team-files/team.ts";
import { teamGraph } from "./ask.ts";
import type { TeamGraph } from "./build-graph.ts";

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

/** Studio's own pages, in every region. */
const STUDIO = /^https:\/\/([\w-]+\.)*smith\.langchain\.com$/;

/**
 * For `http.app` in `langgraph.json`. CORS alone keeps other pages from reading, but lets them start runs. So this refuses
 * every page but Studio and those that `http.cors` names, and every host name that someone else's DNS could point here.
 */
export const studioGuard = new Hono().use(async (context, next) => {
  const refuse = (message: string) => context.json({ error: { code: "forbidden", message } }, 403);
  const { hostname } = new URL(context.req.url);
  // `langgraphjs dev --tunnel` gets a name from Cloudflare, which nobody can point at this machine's loopback address.
  if (!isLoopback(hostname) && !hostname.endsWith(".trycloudflare.com")) {
    return refuse("This server takes requests on loopback only, or through the tunnel of --tunnel.");
  }
  const origin = context.req.header("origin");
  const selfHosted = URL.parse(process.env.LANGSMITH_ENDPOINT ?? "")?.origin;
  const named = context.res.headers.get("access-control-allow-origin");
  if (origin === undefined || STUDIO.test(origin) || origin === selfHosted || origin === named) return next();
  return refuse(
    `This server takes no requests from the page at ${origin}. To allow it, add it to http.cors in langgraph.json.`,
  );
});
