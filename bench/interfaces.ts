// Times each interface of the built command line on a model that answers at once, at the usual size and at ten times it.
//   npm run build && npx tsx bench/interfaces.ts [interfaces] [specialists] [turns] [chunks] [start]
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { startModelServer, textEvents } from "../test/support/model-server.ts";
import { BARE_ENV, cpuMsOf, MAIN, startServer } from "./start-server.ts";

const SENTENCE = "From Ikebukuro to Odaiba in October with twins of nine: sights, clothes, trains and 12,000 yen. ";

let chunks = 250;
const model = await startModelServer({
  answer({ schema }) {
    model.requests.length = 0;
    return schema ? undefined : { events: textEvents(Array(chunks).fill(" day")) };
  },
});
const env = { ...BARE_ENV, ...model.env, PLENUM_CONTEXT_TOKENS: "128000" };
const server = await startServer(env);
const { cwd } = server;
for (const size of [1, 3, 32]) server.addTeam(`of${size}`, size);

async function call(...request: Parameters<typeof server.call>): Promise<string> {
  const reply = await server.call(...request);
  if (reply.includes('"error":{')) throw new Error(reply.slice(-500));
  return reply;
}

const newCase = (team: string, request = SENTENCE, review = false) =>
  server.runTurn("/api/cases", { team, request, review });

type Runs = Record<string, () => unknown>;

/**
 * Prints the median time by the clock, and the mean CPU time of the process `pid`. The runs take turns, so that other work
 * on the machine slows them alike. Each has one more run first, to warm up.
 */
async function row(what: string, runs: Runs, { rounds = 9, pid = server.pid as Parameters<typeof cpuMsOf>[0] } = {}) {
  const all = Object.entries(runs).map(([name, run]) => ({ name, run, times: [] as number[], cpuMs: 0 }));
  for (const { run } of all) await run();
  for (let round = 0; round < rounds; round++) {
    for (const each of all) {
      const [cpuMs, start] = [cpuMsOf(pid), performance.now()];
      await each.run();
      each.times.push(performance.now() - start);
      each.cpuMs += (cpuMsOf(pid) - cpuMs) / rounds;
    }
  }
  const cells = all.map(
    ({ name, times, cpuMs }) =>
      `${name}: ${times.sort((a, b) => a - b)[rounds >> 1]?.toFixed(0)} ms (CPU ${cpuMs.toFixed(0)} ms)`,
  );
  console.log(`| ${what} | ${cells.join(" | ")} |`);
}

const bySize = (sizes: number[], run: (size: number) => unknown): Runs =>
  Object.fromEntries(sizes.map((size) => [size, () => run(size)]));

async function timeInterface(name: string, ask: (text: string) => Promise<unknown>, pid = server.pid): Promise<void> {
  for (let warmUp = 0; warmUp < 20; warmUp++) await ask(SENTENCE);
  // Each request is new, since the checks remember what they have read.
  const runs = bySize([1000, 10_000], (size) => ask(`${SENTENCE.repeat(size / 100)}${randomUUID()}`));
  await row(`${name}, by characters of request`, runs, { pid });
}

/** Returns a function that adds one turn to a case that already has `turns`. */
async function caseOf(turns: number) {
  const id = await newCase("travel");
  let lastEvent = "0";
  async function next(headers = {}) {
    await server.call(`/api/cases/${id}/turns`, { request: `${SENTENCE}${randomUUID()}` }, headers);
    const events = await call(`/api/cases/${id}/events`, undefined, { "last-event-id": lastEvent });
    lastEvent = events.match(/(?<=^id: )\d+/gm)?.at(-1) ?? lastEvent;
  }
  for (let turn = 1; turn < turns; turn++) await next();
  return next;
}

const PARTS: Record<string, () => Promise<void>> = {
  async interfaces() {
    await timeInterface("API and event stream", (text) => newCase("travel", text));
    await timeInterface("`/v1`, streamed", (content) =>
      call("/v1/chat/completions", { model: "travel", stream: true, messages: [{ role: "user", content }] }),
    );
    await timeInterface("A2A, streamed", (text) => {
      const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ text }] };
      return call("/agents/travel", { jsonrpc: "2.0", id: 1, method: "SendStreamingMessage", params: { message } });
    });
    const transport = new StdioClientTransport({ command: process.execPath, args: [MAIN, "mcp"], cwd, env });
    const mcp = new Client({ name: "bench", version: "1" });
    await mcp.connect(transport);
    async function ask(request: string) {
      const result = await mcp.callTool({ name: "ask_travel", arguments: { request } });
      if (result.isError) throw new Error(JSON.stringify(result));
    }
    await timeInterface("MCP", ask, transport.pid ?? undefined).finally(() => mcp.close());
  },
  async specialists() {
    await row(
      "Specialists",
      bySize([3, 32], (size) => newCase(`of${size}`)),
      { rounds: 5 },
    );
    await row(
      "Specialists, with review",
      bySize([3, 32], (size) => newCase(`of${size}`, SENTENCE, true)),
      { rounds: 3 },
    );
  },
  /** The timed turns are the 3rd to the 7th of one case, and the 48th to the 52nd of another. */
  async turns() {
    const long = await caseOf(46);
    const [short, other] = [await caseOf(1), await caseOf(46)];
    const minimal = () => other({ prefer: "return=minimal" });
    await row("Turn of a case", { "5th": short, "50th": long, "50th, with a minimal reply": minimal }, { rounds: 5 });
  },
  async chunks() {
    const usual = chunks;
    const answerIn = (size: number) => {
      chunks = size;
      return newCase("of1");
    };
    await row("Chunks in an answer", bySize([1000, 10_000], answerIn));
    chunks = usual;
  },
  async start() {
    const command = (...args: string[]) =>
      execFileSync(process.execPath, [MAIN, ...args], { cwd, env: BARE_ENV, stdio: "ignore" });
    const runs = {
      "`--help`": () => command("--help"),
      "`ask`": () => command("ask", SENTENCE),
      "`serve`, to listen and stop": async () => (await startServer()).stop(),
    };
    await row("Start-up with no model", runs, { rounds: 3, pid: "self" });
  },
};

try {
  for (const [name, run] of Object.entries(PARTS))
    if (process.argv.length === 2 || process.argv.includes(name)) await run();
} finally {
  await Promise.all([server.stop(), model.close()]);
}
