import { z } from "zod";
import { saysItWrites } from "./mcp/says-it-writes.ts";
import type { Tool } from "./tool.ts";

/** The part of a LangChain tool that Plenum uses. */
export interface LangChainTool {
  name: string;
  description: string;
  schema: unknown;
  /**
   * `writes: true` here makes a call wait for approval. So do the `annotations` that LangChain copies from an MCP tool
   * that writes.
   */
  metadata?: Record<string, unknown>;
  invoke(args: never, config?: { signal?: AbortSignal; context?: unknown }): Promise<unknown>;
}

const has = (value: unknown, method: string) =>
  typeof value === "object" && value !== null && "name" in value && typeof Reflect.get(value, method) === "function";

export const isTool = (value: unknown): value is Tool | LangChainTool => has(value, "run") || has(value, "invoke");

/** A LangChain tool's result becomes one finding, with the tool's name as its source. */
export async function toTool(given: Tool | LangChainTool): Promise<Tool> {
  if ("run" in given) return given;
  const { toJsonSchema } = await import("@langchain/core/utils/json_schema");
  const { name, description, metadata } = given;
  return {
    name,
    description,
    schema: z.fromJSONSchema(toJsonSchema(given.schema as z.ZodType) as z.core.JSONSchema.JSONSchema),
    writes: Boolean(metadata?.writes) || saysItWrites(metadata?.annotations),
    async run(args, { signal, context }) {
      const result = await given.invoke(args as never, { signal, context });
      return [
        typeof result === "string"
          ? { source: name, text: result }
          : { source: name, text: JSON.stringify(result), data: result },
      ];
    },
  };
}
