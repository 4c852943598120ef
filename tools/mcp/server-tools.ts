import type { CallToolResult, ContentBlock, Tool as McpTool } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import type { Finding } from "../../contracts/opinion.ts";
import type { Tool } from "../tool.ts";
import type { McpConnection } from "./mcp-connection.ts";

const MAX_ERROR_CHARACTERS = 1000;

export interface ServerTool extends Tool {
  /** The server says so. */
  isReadOnly: boolean;
}

const converted = new WeakMap<McpTool[], ServerTool[]>();

/** Starts the server if need be, and gives its tools, each named `server/tool`. */
export async function serverTools(connection: McpConnection, signal: AbortSignal): Promise<ServerTool[]> {
  const listed = await connection.use(signal, (session) => session.tools());
  const tools = converted.get(listed) ?? listed.map((one) => toServerTool(connection, one));
  converted.set(listed, tools);
  return tools;
}

function toServerTool(connection: McpConnection, listed: McpTool): ServerTool {
  const name = `${connection.name}/${listed.name}`;
  return {
    name,
    description: listed.description || listed.title || listed.name,
    schema: schemaOf(listed),
    isReadOnly: listed.annotations?.readOnlyHint === true,
    async run(args, { signal }) {
      const call = args as Record<string, unknown>;
      return findingsOf(name, await connection.use(signal, (session) => session.call(listed.name, call, signal)));
    },
  };
}

function schemaOf({ inputSchema }: McpTool): z.ZodType {
  try {
    return z.fromJSONSchema(inputSchema as z.core.JSONSchema.JSONSchema);
  } catch {
    // zod cannot express all of JSON Schema. The model still sees the whole of it, and the server checks the call.
    const { properties, required = [], $defs } = inputSchema;
    return z.looseObject(Object.fromEntries(required.map((key) => [key, z.json()]))).meta({ properties, $defs });
  }
}

function findingsOf(source: string, { content, structuredContent: data, isError }: CallToolResult): Finding[] {
  const findings = content.map((block) => ({ source, ...passageOf(block) })).filter(({ text }) => text.trim());
  if (isError) {
    const said = findings.map(({ text }) => text).join(" ");
    throw new Error(said.slice(0, MAX_ERROR_CHARACTERS) || "the server reported an error");
  }
  const [first = data && { source, text: JSON.stringify(data) }, ...rest] = findings;
  return first ? [{ ...first, data }, ...rest] : [];
}

function passageOf(block: ContentBlock): { source?: string; text: string } {
  const unread = (type = "binary") => `(${type} content, which is not read)`;
  if (block.type === "text") return { text: block.text };
  if (block.type === "resource_link")
    return { source: block.uri, text: [block.name, block.description].join("\n").trim() };
  if (block.type !== "resource") return { text: unread(block.mimeType) };
  const { resource } = block;
  return { source: resource.uri, text: "text" in resource ? resource.text : unread(resource.mimeType) };
}
