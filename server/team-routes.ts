import { readFile } from "node:fs/promises";
import {
  type BrokenTeam,
  DocumentQuery,
  SearchQuery,
  SearchResult,
  TeamList,
  TeamQuery,
  TeamView,
} from "../contracts/api.ts";
import { DocumentInfo, type Upload } from "../contracts/document.ts";
import { type Failure, PlenumError, toFailure } from "../contracts/errors.ts";
import { TeamSettings } from "../contracts/team.ts";
import { shortPath } from "../documents/read-text-file.ts";
import { listFiles } from "../documents/search/list-files.ts";
import { describeGraph } from "../graphs/describe-graph.ts";
import { documentId, ownUploads } from "../team-files/edit-documents.ts";
import { specialistOf } from "../team-files/edit-settings.ts";
import { originOf, savedIn } from "../team-files/edit-team.ts";
import { BUILT_IN_NAMES } from "../team-files/find-team.ts";
import type { Team } from "../team-files/team.ts";
import { versionOf } from "../team-files/team-version.ts";
import { type Route, route } from "./route.ts";
import { FILE_MEDIA, sendFile, sendPage } from "./send-file.ts";
import type { Listed, ServedTeams } from "./served-teams.ts";

const SEARCH_RESULTS = 8;

export const teamRoutes = (teams: ServedTeams): Route[] => [
  route({
    method: "get",
    path: "/api/teams",
    summary: "List the served teams. One that does not load has an error.",
    reply: TeamList,
    handle: async () => ({ teams: await Promise.all((await teams.list()).map(viewListed)) }),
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
      return { passages: (await library?.search(query.q, SEARCH_RESULTS)) ?? [] };
    },
  }),
  route({
    method: "get",
    path: "/api/teams/:team/documents/:name",
    summary:
      "Download one of a team's documents, by a passage's file. With inline, a browser shows a PDF or a picture.",
    query: DocumentQuery,
    media: FILE_MEDIA,
    handle: async ({ params, query, response }) =>
      sendFile(response, await readOriginal(await teams.find(params.team), params.name, query.hash), query.inline),
  }),
  route({
    method: "get",
    path: "/api/teams/:team/documents/:name/pages/:page",
    summary: "Draw a page of a team's PDF. Pages count from 1.",
    query: DocumentQuery.pick({ hash: true }),
    media: ["image/png"],
    handle: async ({ params, query, response }) =>
      sendPage(response, await readOriginal(await teams.find(params.team), params.name, query.hash), params.page),
  }),
];

/** `name` is only compared with the names of the documents that the team has read, and is never taken for a path. */
async function readOriginal(
  { name: team, specialists, resources }: Team,
  name: string,
  hash?: string,
): Promise<Upload> {
  const found = specialists.flatMap((reader) => {
    const document = resources.libraries.get(reader.name)?.documents.find((each) => each.name === name && !each.error);
    return document ? [{ reader, document }] : [];
  });
  const match = found.find(({ document }) => hash === undefined || document.hash === hash);
  if (found.length && !match) {
    throw new PlenumError(
      "conflict",
      `${name} has changed since it was cited. The citation has the words that were read.`,
    );
  }
  const file =
    match && listFiles(resources.folder ?? process.cwd(), match.reader.documents).find((each) => each.name === name);
  if (!file) throw new PlenumError("not_found", `The ${team} team has no document ${JSON.stringify(name)}.`);
  return { name, bytes: await readFile(file.path) };
}

async function viewListed(listed: Listed): Promise<TeamView | BrokenTeam> {
  const broken = (error: Failure) => ({ name: listed.name, agents: [], graph: { nodes: [], edges: [] }, error });
  return "team" in listed ? viewTeam(listed.team).catch((error) => broken(toFailure(error))) : broken(listed.error);
}

/** Describes a team for the API. The view holds no command, address or secret. */
export async function viewTeam(team: Team, review = team.review): Promise<TeamView> {
  const filesOf = (specialist: string) => {
    const uploads = ownUploads(team, specialist);
    return (team.resources.libraries.get(specialist)?.documents ?? []).map((document) => {
      return {
        id: documentId(document.name),
        ...DocumentInfo.parse(document),
        upload: uploads.includes(document.name),
      };
    });
  };
  const [origin, folder] = [originOf(team), savedIn(team)];
  return {
    name: team.name,
    agents: team.specialists.map(({ name }) => name),
    graph: await describeGraph(team, review),
    ...TeamSettings.parse(team),
    facts: team.facts,
    specialists: team.specialists.map((specialist) => ({ ...specialist, files: filesOf(specialist.name) })),
    tools: toolsOf(team),
    origin,
    savedIn: folder && shortPath(folder),
    replacesBuiltIn: origin === "folder" && BUILT_IN_NAMES.includes(team.name),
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
