import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { doctor } from "../../cli/doctor.ts";
import {
  type ChatRequest,
  chunk,
  type ModelServerOptions,
  startModelServer,
  textEvents,
} from "../support/model-server.ts";

async function serve(options?: ModelServerOptions) {
  const server = await startModelServer(options);
  onTestFinished(server.close);
  return server;
}

function writeTeam(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "team-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

async function run(env: Record<string, string>, ...team: string[]) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  try {
    await doctor({ team });
    return { report: write.mock.calls.map(([text]) => text).join(""), status: process.exitCode };
  } finally {
    write.mockRestore();
    vi.unstubAllEnvs();
    process.exitCode = undefined;
  }
}

const callsTools = ({ body }: ChatRequest) =>
  body.tools && body.messages.length === 2 ? { calls: [{ name: "get_weather", args: { city: "Oslo" } }] } : undefined;

test("a good server and the built-in teams pass", async () => {
  const server = await serve({
    // Pieces that arrive together are joined, so this server pauses between them, as a real one does.
    answer: (request) =>
      request.prompt.includes("Count from")
        ? { events: [chunk({ content: "1," }), 300, ...textEvents([" 2"])] }
        : callsTools(request),
    pages: { "/props": { default_generation_settings: { n_ctx: 9000 } } },
  });
  const { report, status } = await run(server.env, "travel", "claims");
  for (const name of [
    "reachable",
    "model present",
    "streaming",
    "structured output",
    "tool calls",
    "speed",
    "documents",
  ]) {
    expect(report).toContain(`ok    ${name}`);
  }
  expect(report).toMatch(/window +9000 tokens, as the server reports.*ran .*lookup_transport_grounding/s);
  expect(status).toBe(0);
});

test("with no model it says how to add one, and checks the teams", async () => {
  const { report, status } = await run({}, "travel");
  expect(report).toMatch(/warn.*OPENAI_BASE_URL.*Team travel/s);
  expect(status).toBe(0);
});

test("a missing model, prose for JSON and refused tools are each reported", async () => {
  const refusal = { status: 400, body: { error: "tools are not supported" } };
  const server = await serve({ answer: ({ body }) => (body.tools ? refusal : "Just some prose.") });
  const { report, status } = await run({ ...server.env, OPENAI_MODEL: "other" });
  expect(report).toMatch(/FAIL +model present.*The server has: test-model/);
  expect(report).toMatch(/FAIL +structured output.*Just some prose/);
  expect(report).toMatch(/warn +tool calls.*grounding alone/);
  expect(status).toBe(1);
});

test("a server that is down exits 1, and bad settings or an unknown team exit 2", async () => {
  const server = await serve();
  await server.close();
  expect(await run(server.env)).toEqual({
    report: expect.stringMatching(/FAIL +reachable.*Start the server/),
    status: 1,
  });
  const { report, status } = await run({ OPENAI_MODEL: "gemma" }, "nowhere", "travel");
  expect(report).toMatch(/OPENAI_BASE_URL is not.*Unknown team "nowhere".*ok +tools/s);
  expect(status).toBe(2);
});

test("a team's grounding, remote agents and own model are tried, and its other tools are not", async () => {
  const server = await serve({ answer: callsTools, models: ["own-model"] });
  const folder = writeTeam({
    "team.yaml": `description: Tests.\ntools: ./tools.ts\nendpoints: { own: { baseUrl: "${server.url}", apiKey: sk-secret } }`,
    "tools.ts": `import { tool, z } from "plenum-agents";
      const failing = (name) => tool({ name, description: name, schema: z.object({}), run() { throw new Error(name + " broke"); } });
      export const look = failing("look"), pay = failing("pay");`,
    "local.md": "---\ndescription: Here.\ngrounding: [look]\ntools: [pay]\nmodel: own-model\nendpoint: own\n---\nHelp.",
    "far.md": `---\ndescription: There.\nurl: ${server.url}/no-agent\n---\n`,
  });
  const { report, status } = await run({}, folder);
  expect(report).toMatch(/FAIL +tools.*look broke/);
  expect(report).toMatch(/FAIL +remote far.*404/);
  expect(report).toMatch(/Model own-model at .*ok +tool calls/s);
  expect(report).not.toMatch(/pay broke|sk-secret/);
  expect(status).toBe(1);
});
