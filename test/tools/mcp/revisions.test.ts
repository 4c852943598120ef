import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { createMcpHandler, fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { McpConnection } from "../../../tools/mcp/mcp-connection.ts";
import { serverTools } from "../../../tools/mcp/server-tools.ts";

const { signal } = new AbortController();
const SCHEMA = {
  type: "object",
  properties: {
    name: { type: "string", pattern: "^\\p{L}+$" },
    link: { type: "string", format: "uri-reference" },
    count: { type: "integer", maximum: 10 },
  },
};

async function listening(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A server that speaks only revision 2026-07-28, and whose one tool gives `result`. */
function modernServer(result) {
  const make = () => {
    const server = new McpServer({ name: "modern", version: "1" });
    server.registerTool("find", { inputSchema: fromJsonSchema(SCHEMA) }, () => result);
    return server;
  };
  const handler = createMcpHandler(make, { legacy: "reject" });
  return listening(async (request, response) => {
    if (request.url === "/old") return response.writeHead(307, { location: "/" }).end();
    const { method, headers } = request;
    const reply = await handler.fetch(
      new Request("http://127.0.0.1/", { method, headers, body: await buffer(request) }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
}

async function toolAt(settings) {
  const connection = new McpConnection("s", settings, process.cwd());
  onTestFinished(() => connection.retire());
  return (await serverTools(connection, signal))[0];
}

const said = (text) => ({ content: [{ type: "text", text }] });

test("a server of revision 2026-07-28 works over HTTP, through its own redirect too", async () => {
  const tool = await toolAt({ url: `${await modernServer(said("Found."))}/old` });
  expect(await tool.run({}, { signal })).toEqual([{ source: "s/find", text: "Found." }]);
});

test("and over stdio", async () => {
  const program = `import { McpServer } from "@modelcontextprotocol/server";
    import { serveStdio } from "@modelcontextprotocol/server/stdio";
    serveStdio(() => {
      const server = new McpServer({ name: "modern", version: "1" });
      server.registerTool("find", {}, () => (${JSON.stringify(said("Found."))}));
      return server;
    }, { legacy: "reject" });`;
  const tool = await toolAt({ command: process.execPath, args: ["--input-type=module", "-e", program] });
  expect(await tool.run({}, { signal })).toMatchObject([{ text: "Found." }]);
});

test("arguments are checked as JSON Schema means them", async () => {
  const { schema } = await toolAt({ url: await modernServer(said("Found.")) });
  expect(schema.safeParse({ name: "Zoë", link: "../notes" }).success).toBe(true);
  expect(schema.safeParse({ name: "R2" }).success).toBe(false);
  expect(schema.safeParse({ count: 11 }).error.message).toContain("<= 10");
});

test.each([
  ["Found 1 order.", ['{"total":42}', "Found 1 order."]],
  ['{ "total": 42 }', ['{ "total": 42 }']],
])("structured content beside the text %j is in the findings once", async (text, texts) => {
  const tool = await toolAt({ url: await modernServer({ ...said(text), structuredContent: { total: 42 } }) });
  const findings = await tool.run({}, { signal });
  expect(findings.map((finding) => finding.text)).toEqual(texts);
  expect(findings[0].data).toEqual({ total: 42 });
});

test("a redirect to another origin is named, and not followed", async () => {
  let reached = 0;
  const other = await listening((_, response) => response.end(String(++reached)));
  const url = await listening((_, response) => response.writeHead(307, { location: `${other}/mcp` }).end());
  await expect(toolAt({ url })).rejects.toThrow(`it redirects to another origin, ${other}.`);
  expect(reached).toBe(0);
});

test("a server that refuses every revision is quoted", async () => {
  const body = JSON.stringify({ jsonrpc: "2.0", id: null, error: { code: -32000, message: "Only 2031-01-01 here" } });
  const url = await listening((_, response) => response.writeHead(400).end(body));
  await expect(toolAt({ url })).rejects.toThrow("HTTP 400: Only 2031-01-01 here");
});
