import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { unrulyServer } from "../../support/mcp-servers.ts";
import { startModelServer } from "../../support/model-server.ts";
import { spawnCli, startCli } from "../../support/run-cli.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const REQUEST = "Is the marzipan plan sound?";
const ASK = ["ask", "--team", "t", "--json", REQUEST];
const FILES = {
  "teams/t/team.yaml": "description: Weighs a plan.\nroute: all\ntools: ./tools.ts\n",
  "teams/t/cost.md": "---\ndescription: Counts.\ngrounding: [ledger]\n---\nYou are COST.\n",
  "teams/t/risk.md": "---\ndescription: Warns.\n---\nYou are RISK.\n",
  "teams/t/tools.ts": `import { z } from "zod"; export const ledger = { name: "ledger", description: "Reads.",
    schema: z.object({}), run: (_, { request }) => [{ source: "ledger", text: request }] };`,
};

const plainly = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

/** A model, and an OTLP collector that keeps what it is sent. */
async function setUp(files = {}, status = 200) {
  const posts = [];
  const collector = createServer(async (request, response) => {
    posts.push({ url: request.url, headers: request.headers, body: String(await buffer(request)) });
    response.writeHead(status).end();
  }).listen(0, "127.0.0.1");
  await once(collector, "listening");
  const model = await startModelServer();
  onTestFinished(() => model.close().then(() => collector.close().closeAllConnections()));
  const address = `http://127.0.0.1:${collector.address().port}`;
  const env = { ...model.env, OTEL_EXPORTER_OTLP_ENDPOINT: address, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" };
  const spans = () =>
    posts
      .filter(({ url }) => url === "/v1/traces")
      .flatMap(({ body }) => JSON.parse(body).resourceSpans)
      .flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans))
      .map((span) => ({ ...span, attributes: plainly(span.attributes) }));
  const cwd = temporaryFolder({ ...FILES, ...files });
  return { posts, spans, model, address, with: (more = {}) => ({ cwd, env: { ...env, ...more } }) };
}

function pathsOf(spans): string[] {
  const pathOf = (span) => {
    const parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
    return parent ? `${pathOf(parent)} > ${span.name}` : span.name;
  };
  return spans.map(pathOf).sort();
}

test("a turn is one trace across the A2A hops, sent before the command ends, with nobody's words", async () => {
  const setup = await setUp();
  const { stdout } = await spawnCli(ASK, setup.with());
  const spans = setup.spans();
  const [cost, risk] = ["cost", "risk"].map((name) => `invoke_workflow t > invoke_agent ${name}`);
  expect(pathsOf(spans)).toEqual([
    "invoke_workflow t",
    "invoke_workflow t > chat test-model",
    cost,
    `${cost} > invoke_agent cost`,
    `${cost} > invoke_agent cost > chat test-model`,
    `${cost} > invoke_agent cost > execute_tool ledger`,
    risk,
    `${risk} > invoke_agent risk`,
    `${risk} > invoke_agent risk > chat test-model`,
  ]);
  const { id, turns } = JSON.parse(stdout);
  expect(spans.find(({ name }) => name === "invoke_workflow t").attributes["gen_ai.conversation.id"]).toBe(id);
  const tokens = spans.reduce((sum, { attributes }) => sum + Number(attributes["gen_ai.usage.input_tokens"] ?? 0), 0);
  expect(tokens).toBe(turns[0].usage.inputTokens);
  expect(setup.posts.map(({ body }) => body).join()).not.toMatch(/marzipan|You are|evidence shows/);
});

test("a failure marks its spans with a code and no message", async () => {
  const setup = await setUp();
  setup.model.answer = () => ({ status: 401, body: { error: { message: "No marzipan here" } } });
  await spawnCli(ASK, setup.with());
  const failed = setup.spans().filter(({ name }) => !name.startsWith("execute_tool"));
  expect(failed.map(({ status, attributes }) => [status.code, attributes["error.type"]])).toEqual(
    Array(7).fill([2, "model_refused"]),
  );
  expect(setup.posts[0].body).not.toContain("marzipan");
});

test("Ctrl-C still sends the turn's span", async () => {
  const setup = await setUp();
  setup.model.hold();
  const { child, result } = startCli(ASK, setup.with());
  await setup.model.until((requests) => requests.length === 2);
  child.kill("SIGINT");
  await result;
  expect(setup.spans().find(({ name }) => name === "invoke_workflow t").attributes["error.type"]).toBe("canceled");
});

test("protobuf is the default, and the standard variables name the service, add headers and opt in to text", async () => {
  const setup = await setUp();
  const env = {
    OTEL_EXPORTER_OTLP_PROTOCOL: "",
    OTEL_SERVICE_NAME: "claims-desk",
    OTEL_EXPORTER_OTLP_HEADERS: "x-key=abc",
    OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true",
  };
  await spawnCli(ASK, setup.with(env));
  expect(setup.posts[0].headers).toMatchObject({ "content-type": "application/x-protobuf", "x-key": "abc" });
  const sent = setup.posts.map(({ body }) => body).join();
  for (const text of ["claims-desk", "gen_ai.input.messages", REQUEST]) expect(sent).toContain(text);
});

test.each([
  [{ OTEL_SDK_DISABLED: "true" }, ""],
  [{ OTEL_TRACES_EXPORTER: "none" }, ""],
  [{ OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" }, 'plenum: tracing: the protocol is "grpc"'],
])("%j sends nothing", async (env, warning) => {
  const setup = await setUp();
  expect(await spawnCli(ASK, setup.with(env))).toMatchObject({ status: 0, stderr: expect.stringContaining(warning) });
  expect(setup.posts).toEqual([]);
});

test("a collector that refuses costs one warning", async () => {
  const { status, stderr } = await spawnCli(ASK, (await setUp({}, 403)).with());
  expect([status, stderr.match(/spans were lost/g).length]).toEqual([0, 1]);
});

test("an MCP server is told the span of its call", async () => {
  const setup = await setUp({
    "teams/t/team.yaml": JSON.stringify({ description: "x", route: "all", mcpServers: { s: unrulyServer().settings } }),
    "teams/t/cost.md": "---\ndescription: Counts.\ngrounding: [s/meta]\n---\nYou are COST.\n",
  });
  const { turns } = JSON.parse((await spawnCli(ASK, setup.with())).stdout);
  const { traceId, spanId } = setup.spans().find(({ name }) => name === "execute_tool s/meta");
  expect(JSON.parse(turns[0].opinions[0].evidence[0].text).traceparent).toBe(`00-${traceId}-${spanId}-01`);
});

test("a server continues each caller's own trace, and carries it to a remote agent and back", async () => {
  const setup = await setUp();
  const server = startCli(["serve", "--port", "0", "--team", "t"], setup.with());
  const [url] = /http:\S+/.exec(await once(server.child.stdout, "data"));
  const traces = ["a", "b"].map((digit) => digit.repeat(32));
  await Promise.all(
    traces.map((trace) =>
      fetch(`${url}/v1/chat/completions`, {
        method: "POST",
        headers: { "content-type": "application/json", traceparent: `00-${trace}-${"1".repeat(16)}-01` },
        body: JSON.stringify({ model: "t", messages: [{ role: "user", content: REQUEST }] }),
      }).then((response) => response.text()),
    ),
  );
  const cwd = temporaryFolder({
    "teams/outer/team.yaml": "description: Asks another.\nroute: all\n",
    "teams/outer/far.md": `---\ndescription: Is elsewhere.\nurl: ${url}/agents/t\n---\n`,
  });
  await spawnCli(["ask", "--team", "outer", REQUEST], { ...setup.with(), cwd });
  server.child.kill("SIGTERM");
  await server.result;

  const spans = setup.spans();
  for (const trace of traces) expect(spans.filter(({ traceId }) => traceId === trace)).toHaveLength(9);
  expect(pathsOf(spans)).toContain("invoke_workflow outer > invoke_agent far > invoke_workflow t > chat test-model");
});
