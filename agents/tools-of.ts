import { searchTool } from "./documents/search-tool.ts";
import type { Tool } from "./tool.ts";
import type { Workspace } from "./workspace.ts";

/** `grounding` runs before the model speaks. `offered` is all that the model may call. */
export async function toolsOf({ assignment }: Workspace): Promise<{ grounding: Tool[]; offered: Tool[] }> {
  const { team, specialist, attachments } = assignment;
  const library = team.resources.libraries.get(specialist.name);
  const named = (names: string[]) => names.flatMap((name) => team.resources.tools.get(name) ?? []);
  const grounding = named(specialist.grounding);
  const search = library || attachments.length ? [searchTool(library)] : [];
  return { grounding, offered: [...new Set([...grounding, ...named(specialist.tools), ...search])] };
}
