import type { TeamSnapshot } from "../contracts/team.ts";
import type { Team } from "../team-files/team.ts";
import { buildGraph } from "./build-graph.ts";

const NO_RESOURCES = {
  folder: null,
  tools: new Map(),
  facts: null,
  models: new Map(),
  outputs: new Map(),
  libraries: new Map(),
  remotes: new Map(),
  endpoints: {},
  mcpServers: new Map(),
};

/** A drawing is read from a compiled graph, so that its nodes and edges are those that run. */
const drawable = (team: Team, review: boolean, xray = false) =>
  buildGraph(team, { models: () => null, review }).getGraphAsync({ xray });

/**
 * The graph for the console, which may be that of a past turn's team. It has no `approve` node, because a stored case
 * takes approvals itself.
 */
export async function describeGraph(team: TeamSnapshot, review = team.review) {
  const { nodes, edges } = await drawable({ ...team, resources: NO_RESOURCES }, review);
  return {
    nodes: Object.keys(nodes).map((id) => ({ id })),
    edges: edges.map(({ source, target }) => ({ source, target })),
  };
}

/** `xray` opens each consult node, and draws the specialist's graph inside it. */
export const drawMermaid = async (team: Team, review = team.review, xray = false) =>
  (await drawable(team, review, xray)).drawMermaid({ withStyles: true });
