import type { z } from "zod";
import type { Endpoint, TeamSnapshot } from "../contracts/team.ts";
import type { Library } from "../documents/search/library.ts";
import type { McpConnection } from "../tools/mcp/mcp-connection.ts";
import type { Tool } from "../tools/tool.ts";

export interface RemoteAgent {
  url: string;
  headers: Record<string, string>;
}

/** What a team needs in order to run, and what a turn must not store. Outputs, libraries and remotes go by specialist. */
interface TeamResources {
  /** Null for a team defined in code. */
  folder: string | null;
  tools: ReadonlyMap<string, Tool>;
  facts: z.ZodObject | null;
  outputs: ReadonlyMap<string, z.ZodObject>;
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
