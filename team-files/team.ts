import type { z } from "zod";
import type { Endpoint, Specialist, TeamSnapshot } from "../contracts/team.ts";
import type { Library } from "../documents/search/library.ts";
import type { Model, Models } from "../model/model.ts";
import type { McpConnection } from "../tools/mcp/mcp-connection.ts";
import type { Tool } from "../tools/tool.ts";

export interface RemoteAgent {
  url: string;
  headers: Record<string, string>;
}

/**
 * What a team needs in order to run, none of which a turn may store. `models`, `outputs`, `libraries` and `remotes` are
 * keyed by the specialist's name.
 */
interface TeamResources {
  /** Null for a team defined in code. */
  folder: string | null;
  tools: ReadonlyMap<string, Tool>;
  facts: z.ZodObject | null;
  /** The models that specialists were given in code. */
  models: ReadonlyMap<string, Model>;
  outputs: ReadonlyMap<string, z.ZodObject>;
  libraries: ReadonlyMap<string, Library>;
  remotes: ReadonlyMap<string, RemoteAgent>;
  endpoints: Record<string, Endpoint>;
  mcpServers: ReadonlyMap<string, McpConnection>;
}

/** A loaded team. It never changes: an edit makes a new one. */
export interface Team<Stance extends string = string, Outputs = Record<string, unknown>> extends TeamSnapshot {
  stances: Stance[];
  resources: TeamResources;
  /** This field is never set. It only carries the type of each specialist's output from `defineTeam` to `ask`. */
  readonly outputTypes?: Outputs;
}

export const snapshotOf = ({ resources: _, ...snapshot }: Team): TeamSnapshot => snapshot;

/** Null when neither the specialist nor the settings name a model. */
export function modelOf({ resources }: Team, { name, model, endpoint }: Specialist, models: Models): Model | null {
  return (
    resources.models.get(name) ?? models({ model, endpoint: endpoint ? resources.endpoints[endpoint] : undefined })
  );
}
