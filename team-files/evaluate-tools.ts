import { join } from "node:path";
import { createJiti } from "jiti";
import * as zod from "zod";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { PACKAGE_ROOT } from "../documents/package-root.ts";
import { shortPath } from "../documents/read-text-file.ts";
import { isTool, toTool } from "../tools/to-tool.ts";
import type { Tool } from "../tools/tool.ts";
import type { ToolsSource } from "./tools-process.ts";

export interface ToolsExports {
  tools: Tool[];
  schemas: Map<string, zod.ZodObject>;
}

/** jiti ends a syntax error with a line that gives its file, line and column. */
const SYNTAX_ERROR = /^(?<problem>.*?)\s*\n\s*(?<file>[^\n]+):(?<line>\d+):\d+$/s;

export const cannotLoad = (where: string, problem: string, cause?: unknown) =>
  new PlenumError("bad_team", `${where} could not be loaded: ${problem}`, { cause });

/**
 * Runs a team's tools module, in TypeScript or JavaScript and with no cache, and returns the tools and zod objects that
 * it exports. Its imports of Plenum and zod resolve to the running copies, so a team folder works with nothing
 * installed.
 */
export async function evaluateTools({ path, source, where }: ToolsSource): Promise<ToolsExports> {
  const jiti = createJiti(path, {
    moduleCache: false,
    virtualModules: { zod },
    alias: { "plenum-agents": join(PACKAGE_ROOT, "dist/index.js") },
  });
  try {
    const exports = (await jiti.evalModule(source, { filename: path, async: true, forceTranspile: true })) as object;
    return {
      tools: await Promise.all([...new Set(Object.values(exports).flat())].filter(isTool).map(toTool)),
      schemas: new Map(Object.entries(exports).filter(([, value]) => value instanceof zod.ZodObject)),
    };
  } catch (error) {
    const { problem, file, line } = SYNTAX_ERROR.exec(messageOf(error))?.groups ?? {};
    if (problem && file) throw cannotLoad(shortPath(file), `line ${line}: ${problem}`, error);
    const remedy = '. Install it, or correct the import: tool and z come from "plenum-agents".';
    throw cannotLoad(where, messageOf(error).replace(/\nRequire stack:.*/s, remedy), error);
  }
}
