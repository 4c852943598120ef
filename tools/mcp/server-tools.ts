import { isDeepStrictEqual } from "node:util";
import type { CallToolResult, ContentBlock, fromJsonSchema, Tool as McpTool } from "@modelcontextprotocol/client";
import { z } from "zod";
import { PlenumError } from "../../contracts/errors.ts";
import type { Finding } from "../../contracts/opinion.ts";
import { parseJson } from "../../model/find-json.ts";
import type { Tool } from "../tool.ts";
import type { McpConnection } from "./mcp-connection.ts";
import { saysItWrites } from "./says-it-writes.ts";

const MAX_ERROR_CHARACTERS = 1000;

export interface ServerTool extends Tool {
  /** True if the server marks the tool as read-only. */
  isReadOnly: boolean;
}

const converted = new WeakMap<McpTool[], ServerTool[]>();

const latest = new WeakMap<McpConnection, McpTool[]>();

/**
 * Returns a server's tools, each named `server/tool`, and starts the server if need be. If the server has gone down,
 * its last known tools are returned. A model that is using them then gets a failed call, instead of seeing them vanish.
 */
export async function serverTools(connection: McpConnection, signal: AbortSignal): Promise<ServerTool[]> {
  // The signal is wrapped because many lookups may share it at once, and Node warns about more than ten listeners on
  // one signal.
  const listed = await connection
    .use(AbortSignal.any([signal]), (session) => session.tools())
    .catch((error) => latest.get(connection) ?? Promise.reject(error));
  signal.throwIfAborted();
  latest.set(connection, listed);
  // A misspelt name in `writes` is an error, because the tool that was meant would then run without approval.
  const unknown = connection.writes.find((name) => !listed.some((one) => one.name === name));
  if (unknown !== undefined) {
    const known = listed.map(({ name }) => name).join(", ");
    const problem = `the MCP server "${connection.name}" has no tool "${unknown}", which is listed under its "writes". It has: ${known}`;
    throw new PlenumError("tool_failed", problem);
  }
  const { fromJsonSchema } = await import("@modelcontextprotocol/client");
  const tools =
    converted.get(listed) ?? listed.map((one) => toServerTool(connection, one, schemaOf(one, fromJsonSchema)));
  converted.set(listed, tools);
  return tools;
}

function toServerTool(connection: McpConnection, listed: McpTool, schema: z.ZodType): ServerTool {
  const name = `${connection.name}/${listed.name}`;
  return {
    name,
    description: listed.description || listed.title || listed.name,
    schema,
    isReadOnly: listed.annotations?.readOnlyHint === true,
    writes: connection.writes.includes(listed.name) || saysItWrites(listed.annotations),
    async run(args, { signal }) {
      const call = args as Record<string, unknown>;
      return findingsOf(name, await connection.use(signal, (session) => session.call(listed, call, signal)));
    },
  };
}

/** The model sees the server's own schema, and the SDK's JSON Schema validator checks a call against it. */
function schemaOf({ inputSchema }: McpTool, compile: typeof fromJsonSchema): z.ZodType {
  const { $id: _, $schema, ...shown } = inputSchema;
  const anyArguments = z.looseObject(Object.fromEntries((shown.required ?? []).map((key) => [key, z.json()])));
  // `format` is not checked. In JSON Schema it only describes a value, and servers differ in what they accept.
  const checked = JSON.stringify({ $schema, ...shown }, (key, value) =>
    key === "format" && typeof value === "string" ? undefined : value,
  );
  try {
    const { validate } = compile(JSON.parse(checked))["~standard"];
    return anyArguments
      .superRefine((args, context) => {
        const result = validate(args);
        for (const { message } of ("issues" in result && result.issues) || []) context.addIssue(message);
      })
      .meta(shown);
  } catch {
    // The schema cannot be compiled, as when it has a pattern in Python's syntax. The server still checks the call.
    return anyArguments.meta(shown);
  }
}

function findingsOf(source: string, { content, structuredContent: data, isError }: CallToolResult): Finding[] {
  const findings = content.map((block) => ({ source, ...passageOf(block) })).filter(({ text }) => text.trim());
  if (isError) {
    const said = findings.map(({ text }) => text).join(" ");
    throw new Error(said.slice(0, MAX_ERROR_CHARACTERS) || "the server reported an error");
  }
  if (data === undefined || data === null) return findings;
  // Most servers repeat the structured content in a text block. Some only describe it there, so it then gets a finding
  // of its own.
  const holder = findings.find(
    ({ text }) => isDeepStrictEqual(parseJson(text), data) || isDeepStrictEqual(Object.values(data), [text]),
  );
  return holder
    ? findings.map((finding) => (finding === holder ? { ...finding, data } : finding))
    : [{ source, text: JSON.stringify(data), data }, ...findings];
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
