import type { TeamSnapshot } from "../contracts/team.ts";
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

/** Read from a compiled graph, so a drawing cannot differ from what runs. A past turn's team will do too. */
const drawable = (team: TeamSnapshot, review: boolean, xray = false) =>
  buildGraph({ ...team, resources: NO_RESOURCES }, { models: () => null, review }).getGraphAsync({ xray });

export async function describeGraph(team: TeamSnapshot, review = team.review) {
  const { nodes, edges } = await drawable(team, review);
  return {
    nodes: Object.keys(nodes).map((id) => ({ id })),
    edges: edges.map(({ source, target }) => ({ source, target })),
  };
}

/** `xray` opens each consult node, and draws the specialist's graph inside it. */
export const drawMermaid = async (team: TeamSnapshot, review = team.review, xray = false) =>
  (await drawable(team, review, xray)).drawMermaid({ withStyles: true });
