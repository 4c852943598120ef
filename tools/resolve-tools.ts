import { messageOf } from "../contracts/errors.ts";
import type { McpConnection } from "./mcp/mcp-connection.ts";
import { type ServerTool, serverTools } from "./mcp/server-tools.ts";
import type { Tool } from "./tool.ts";

/**
 * The tools that a name in a specialist's `grounding` or `tools` stands for. `first` holds those that grounding may
 * run.
 */
interface ResolvedTools {
  tools: Tool[];
  first: Tool[];
  /** Why the name could not be resolved to tools of an MCP server. */
  error?: string;
}

interface TeamTools {
  tools: ReadonlyMap<string, Tool>;
  mcpServers: ReadonlyMap<string, McpConnection>;
}

/** `name` is a tool of the team, `server/tool` or `server/*`. An MCP server is started if it is not yet running. */
export async function resolveTools(
  team: TeamTools,
  name: string,
  isGrounding: boolean,
  signal: AbortSignal,
): Promise<ResolvedTools> {
  const connection = name.includes("/") && team.mcpServers.get(name.replace(/\/.*/, ""));
  if (!connection) {
    const tools = [team.tools.get(name) ?? []].flat();
    return { tools, first: isGrounding ? tools : [] };
  }
  try {
    return pickServerTools(await serverTools(connection, signal), name, isGrounding);
  } catch (error) {
    signal.throwIfAborted();
    return { tools: [], first: [], error: messageOf(error) };
  }
}

/**
 * If the name is `server/*`, grounding runs only the tools that the server marks as read-only, since nobody chose them
 * one by one.
 */
export function pickServerTools(all: ServerTool[], name: string, isGrounding: boolean): ResolvedTools {
  const isAll = name.endsWith("/*");
  const tools = all.filter((tool) => isAll || tool.name === name);
  if (tools.length === 0) {
    const known = all.map((tool) => tool.name).join(", ") || "none";
    return { tools, first: [], error: `no such tool. Its server has: ${known}` };
  }
  if (!isGrounding) return { tools, first: [] };
  const first = tools.filter(({ schema, isReadOnly }) => (isReadOnly || !isAll) && schema.safeParse({}).success);
  if (first.length) return { tools, first };
  return { tools, first, error: "grounding is for read-only tools that need no arguments. List it under tools" };
}
