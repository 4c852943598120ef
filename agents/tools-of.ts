import { messageOf } from "../contracts/errors.ts";
import { type ServerTool, serverTools } from "../tools/mcp/server-tools.ts";
import { searchTool } from "../tools/search-tool.ts";
import type { Tool } from "../tools/tool.ts";
import { recordCall } from "./call-tool.ts";
import type { Workspace } from "./workspace.ts";

/** What a name in `grounding` or `tools` stands for. `first` is the part that grounding may run. */
interface Resolved {
  name: string;
  tools: Tool[];
  first: Tool[];
  error?: string;
}

/**
 * `grounding` runs before the model speaks. `offered` is all that the model may call. A name that an MCP server cannot
 * make good is recorded as a failed call, and the task goes on without it.
 */
export async function toolsOf(workspace: Workspace): Promise<{ grounding: Tool[]; offered: Tool[] }> {
  const { team, specialist, attachments, model } = workspace.assignment;
  // A server whose tools nobody could call is not started.
  const callable = model && workspace.input.kind !== "critique" ? specialist.tools : [];
  const names = [...new Set([...specialist.grounding, ...callable])];
  const resolved = await Promise.all(names.map((name) => resolve(workspace, name)));
  for (const { name, error } of resolved) {
    if (!error) continue;
    workspace.note("tool_failed", `could not use ${name}: ${error}`);
    recordCall(workspace, "code", { tool: name, args: {}, findings: [], error });
  }
  const library = team.resources.libraries.get(specialist.name);
  const search = library || attachments.length ? [searchTool(library)] : [];
  return {
    grounding: [...new Set(resolved.flatMap(({ first }) => first))],
    offered: [...new Set([...resolved.flatMap(({ tools }) => tools), ...search])],
  };
}

async function resolve({ assignment }: Workspace, name: string): Promise<Resolved> {
  const { team, specialist, signal } = assignment;
  const isGrounding = specialist.grounding.includes(name);
  const connection = name.includes("/") && team.resources.mcpServers.get(name.replace(/\/.*/, ""));
  if (!connection) {
    const tools = [team.resources.tools.get(name) ?? []].flat();
    return { name, tools, first: isGrounding ? tools : [] };
  }
  try {
    return { name, ...pickServerTools(await serverTools(connection, signal), name, isGrounding) };
  } catch (error) {
    signal.throwIfAborted();
    return { name, tools: [], first: [], error: messageOf(error) };
  }
}

/** Under `server/*`, code runs only what the server marks as read-only, since nobody chose each tool. */
export function pickServerTools(all: ServerTool[], name: string, isGrounding: boolean): Omit<Resolved, "name"> {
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
