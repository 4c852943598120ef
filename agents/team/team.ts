import type { Endpoint, TeamSnapshot } from "../../contracts/team.ts";
import type { Library } from "../documents/library.ts";
import type { McpConnection } from "../mcp/mcp-connection.ts";
import type { Tool } from "../tool.ts";

export interface RemoteAgent {
  url: string;
  headers: Record<string, string>;
}

/** What a team needs in order to run, and what a turn must not store. Libraries and remotes go by specialist. */
interface TeamResources {
  /** Null for a team defined in code. */
  folder: string | null;
  tools: ReadonlyMap<string, Tool>;
  libraries: ReadonlyMap<string, Library>;
  remotes: ReadonlyMap<string, RemoteAgent>;
  endpoints: Record<string, Endpoint>;
  mcpServers: ReadonlyMap<string, McpConnection>;
}

/** Never changed once made: an edit gives a new object. */
export interface Team extends TeamSnapshot {
  resources: TeamResources;
}

export const snapshotOf = ({ resources: _, ...snapshot }: Team): TeamSnapshot => snapshot;
