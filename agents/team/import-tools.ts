import { messageOf, PlenumError } from "../../contracts/errors.ts";
import type { Tool } from "../tool.ts";
import { isTool, type LangChainTool } from "./to-tool.ts";

/**
 * Runs a team's tools module afresh, TypeScript or JavaScript, and gives the tools among its exports.
 * The module gets the running Plenum and zod, so a team folder works with nothing installed beside it.
 */
export async function importTools(path: string, source: string, where: string): Promise<(Tool | LangChainTool)[]> {
  const [{ createJiti }, plenum, zod] = await Promise.all([import("jiti"), import("plenum-agents"), import("zod")]);
  const jiti = createJiti(path, { moduleCache: false, virtualModules: { "plenum-agents": plenum, zod } });
  try {
    const exports = await jiti.evalModule(source, { filename: path, async: true, forceTranspile: true });
    return [...new Set(Object.values(exports as object).flat())].filter(isTool);
  } catch (error) {
    const remedy = '. Install it, or correct the import: tool and z come from "plenum-agents".';
    const problem = messageOf(error).replace(/\nRequire stack:.*/s, remedy);
    throw new PlenumError("bad_team", `${where} could not be loaded: ${problem}`, { cause: error });
  }
}
