// Times each interface of the built command line on a model that answers at once, at the usual size and at ten times it.
//   npx tsx bench/interfaces.ts
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PACKAGE_ROOT } from "../documents/package-root.ts";
import { startModelServer, textEvents } from "../test/support/model-server.ts";

const MAIN = join(PACKAGE_ROOT, "dist/cli/main.js");
const SENTENCE = "From Ikebukuro to Odaiba in October with twins of nine: sights, clothes, trains and 12,000 yen. ";

const cwd = mkdtempSync(join(tmpdir(), "plenum-bench-"));
for (const size of [1, 3, 32]) {
  const folder = join(cwd, "teams", `of${size}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "team.yaml"), "description: A bench.\nroute: all\n");
  for (let index = 0; index < size; index++) {
    writeFileSync(join(folder, `s${index}.md`), "---\ndescription: One view.\n---\nYou give one view.\n");
  }
}

let chunks = 250;
const model = await startModelServer({
  answer({ schema }) {
    model.requests.length = 0;
    return schema ? undefined : { events: textEvents(Array(chunks).fill(" day")) };
  },
});
const bare = { PATH: process.env.PATH ?? "" };
const env = { ...bare, ...model.env, PLENUM_CONTEXT_TOKENS: "128000", PLENUM_LOG_LEVEL: "error" };
const server = spawn(process.execPath, [MAIN, "serve", "--port", "0"], {
  cwd,
  env,
  stdio: ["ignore", "pipe", "inherit"],
});
const url = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0];
const mcp = new Client({ name: "bench", version: "1" });
await mcp.connect(new StdioClientTransport({ command: process.execPath, args: [MAIN, "mcp"], cwd, env }));

async function call(path: string, body?: object, lastEvent = "0"): Promise<string> {
  const headers = { "content-type": "application/json", "a2a-version": "1.0", "last-event-id": lastEvent };
  const response = await fetch(url + path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  return expectDone(await response.text(), !response.ok);
}

function expectDone(reply: string, failed: boolean): string {
  if (failed || /"error":\{/.test(reply)) throw new Error(reply.slice(-500));
  return reply;
}

async function turn(path: string, body: object): Promise<string> {
  const { id } = JSON.parse(await call(path, body));
  await call(`/api/cases/${id}/events`);
  return id;
}

const newCase = (team: string, request = SENTENCE, review = false) => turn("/api/cases", { team, request, review });

/** The median of several runs, after one to warm up. */
async function time(run: () => Promise<unknown>, runs = 9): Promise<string> {
  const times = [];
  for (let index = 0; index <= runs; index++) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return `${times
    .slice(1)
    .sort((a, b) => a - b)
    [runs >> 1]?.toFixed(0)} ms`;
}

async function row(what: string, sizes: number[], measure: (size: number) => Promise<string>): Promise<void> {
  const cells = [];
  for (const size of sizes) cells.push(`${size.toLocaleString("en-US")}: ${await measure(size)}`);
  console.log(`| ${what} | ${cells.join(" | ")} |`);
}

const INTERFACES: Record<string, (text: string) => Promise<unknown>> = {
  "API and event stream": (text) => newCase("travel", text),
  "`/v1`, streamed": (content) =>
    call("/v1/chat/completions", { model: "travel", stream: true, messages: [{ role: "user", content }] }),
  "A2A, streamed": (text) => {
    const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }] };
    return call("/agents/travel", { jsonrpc: "2.0", id: 1, method: "SendStreamingMessage", params: { message } });
  },
  MCP: async (request) => {
    const result = await mcp.callTool({ name: "ask_travel", arguments: { request } });
    expectDone(JSON.stringify(result), result.isError === true);
  },
};

try {
  for (const [name, ask] of Object.entries(INTERFACES)) {
    await time(() => ask(SENTENCE), 20);
    await row(`${name}, by characters of request`, [100, 1000, 10_000], (size) =>
      time(() => ask(SENTENCE.repeat(size / 100))),
    );
  }
  await row("Specialists", [3, 32], (size) => time(() => newCase(`of${size}`)));
  await row("Specialists, with review", [3, 32], (size) => time(() => newCase(`of${size}`, SENTENCE, true), 5));
  await row("Turns of a case, time for the next one", [5, 50], async (size) => {
    const id = await newCase("travel");
    let lastEvent = "0";
    const next = async () => {
      await call(`/api/cases/${id}/turns`, { request: `${SENTENCE}${randomUUID()}` });
      const events = await call(`/api/cases/${id}/events`, undefined, lastEvent);
      lastEvent = events.match(/(?<=^id: )\d+/gm)?.at(-1) ?? lastEvent;
    };
    for (let turns = 1; turns < size - 2; turns++) await next();
    return time(next, 3);
  });
  await row("Chunks in an answer", [1000, 10_000], (size) => {
    chunks = size;
    return time(() => newCase("of1"));
  });
  for (const args of [["--help"], ["ask", SENTENCE]]) {
    const run = () => promisify(execFile)(process.execPath, [MAIN, ...args], { cwd, env: bare });
    console.log(`| \`plenum ${args[0]}\`, no model | ${await time(run)} |`);
  }
} finally {
  server.kill();
  await Promise.all([once(server, "exit"), mcp.close(), model.close()]);
  rmSync(cwd, { recursive: true });
}
