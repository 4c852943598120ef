import { join } from "node:path";
import { z } from "zod";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { PACKAGE_ROOT } from "../documents/package-root.ts";
import { isTool } from "../tools/to-tool.ts";
import type { TeamParts } from "./assemble-team.ts";

/**
 * Runs a team's tools module afresh, TypeScript or JavaScript, and gives the tools and zod objects among its exports.
 * Its imports of Plenum and zod lead to the running copies, so a team folder works with nothing installed beside it.
 */
export async function importTools(
  path: string,
  source: string,
  where: string,
): Promise<Pick<TeamParts, "tools" | "schemas">> {
  const [{ createJiti }, zod] = await Promise.all([import("jiti"), import("zod")]);
  const jiti = createJiti(path, {
    moduleCache: false,
    virtualModules: { zod },
    alias: { "plenum-agents": join(PACKAGE_ROOT, "dist/index.js") },
  });
  try {
    const exports = (await jiti.evalModule(source, { filename: path, async: true, forceTranspile: true })) as object;
    return {
      tools: [...new Set(Object.values(exports).flat())].filter(isTool),
      schemas: new Map(Object.entries(exports).filter(([, value]) => value instanceof z.ZodObject)),
    };
  } catch (error) {
    const remedy = '. Install it, or correct the import: tool and z come from "plenum-agents".';
    const problem = messageOf(error).replace(/\nRequire stack:.*/s, remedy);
    throw new PlenumError("bad_team", `${where} could not be loaded: ${problem}`, { cause: error });
  }
}
