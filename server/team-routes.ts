import { type BrokenTeam, SearchQuery, SearchResult, TeamList, TeamQuery, TeamView } from "../contracts/api.ts";
import { toFailure } from "../contracts/errors.ts";
import { TeamSettings } from "../contracts/team.ts";
import { describeGraph } from "../graphs/describe-graph.ts";
import { documentId } from "../team-files/edit-documents.ts";
import { specialistOf } from "../team-files/edit-settings.ts";
import { originOf, versionOf } from "../team-files/edit-team.ts";
import type { Team } from "../team-files/team.ts";
import { type Route, route } from "./route.ts";
import type { ServedTeams } from "./served-teams.ts";

const SEARCH_RESULTS = 8;

export const teamRoutes = (teams: ServedTeams): Route[] => [
  route({
    method: "get",
    path: "/api/teams",
    summary: "List the served teams. One that does not load has an error.",
    reply: TeamList,
    async handle() {
      const view = (name: string) =>
        teams
          .find(name)
          .then(viewTeam)
          .catch(
            (error): BrokenTeam => ({ name, agents: [], graph: { nodes: [], edges: [] }, error: toFailure(error) }),
          );
      return { teams: await Promise.all(teams.names().map(view)) };
    },
  }),
  route({
    method: "get",
    path: "/api/teams/:team",
    summary: "Read a team. Its graph is drawn with or without review, as asked or as the team is set.",
    query: TeamQuery,
    reply: TeamView,
    handle: async ({ params, query }) => viewTeam(await teams.find(params.team), query.review),
  }),
  route({
    method: "get",
    path: "/api/teams/:team/specialists/:name/search",
    summary: "Try a search on a specialist's documents",
    query: SearchQuery,
    reply: SearchResult,
    async handle({ params, query }) {
      const team = await teams.find(params.team);
      const library = team.resources.libraries.get(specialistOf(team, params.name).name);
      return { passages: library?.search(query.q, SEARCH_RESULTS) ?? [] };
    },
  }),
];

/** It holds no command, address or secret. */
export async function viewTeam(team: Team, review = team.review): Promise<TeamView> {
  const filesOf = (specialist: string) =>
    (team.resources.libraries.get(specialist)?.documents ?? []).map(({ name, pages, unreadPages }) => {
      return { id: documentId(name), name, pages, unreadPages };
    });
  return {
    name: team.name,
    agents: team.specialists.map(({ name }) => name),
    graph: await describeGraph(team, review),
    ...TeamSettings.parse(team),
    specialists: team.specialists.map((specialist) => ({ ...specialist, files: filesOf(specialist.name) })),
    tools: toolsOf(team),
    origin: originOf(team),
    version: await versionOf(team),
    error: null,
  };
}

/** An MCP server's tools are known only once it runs, so these are `server/*` and whatever the files already name. */
function toolsOf({ resources, specialists }: Team): TeamView["tools"] {
  const own = [...resources.tools.values()].map(({ name, description, schema }) => {
    return { name, description, grounding: schema.safeParse({}).success };
  });
  const grounding = specialists.flatMap((specialist) => specialist.grounding);
  const servers = [...resources.mcpServers.keys()].map((server) => `${server}/*`);
  const named = new Set([...servers, ...grounding, ...specialists.flatMap(({ tools }) => tools)]);
  const others = [...named].filter((name) => !resources.tools.has(name));
  return [...own, ...others.map((name) => ({ name, description: "", grounding: grounding.includes(name) }))];
}
