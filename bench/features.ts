// The CPU time of a claim with given facts or with a file through each interface, and of a batch and a report through
// the API and the command line. There is no model. Each figure is from one run, after a run that loads what it needs.
//   npm run build && npx tsx bench/features.ts [facts] [pdf] [csv] [scan] [desk]
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { FILE_MAKERS } from "./make-files.ts";
import { BARE_ENV, cpuMsOf, formOf, MAIN, startServer } from "./start-server.ts";

interface Claim {
  facts?: Record<string, unknown>;
  file?: { name: string; bytes: Buffer };
}

const team = "claims";
const request = "Hail broke two skylights, and the rain then soaked the attic. What do we owe?";
const isWanted = (part: string) => process.argv.length === 2 || process.argv.includes(part);

const server = await startServer();
const { cwd, call } = server;
const transport = new StdioClientTransport({ command: process.execPath, args: [MAIN, "mcp"], cwd, env: BARE_ENV });
const mcp = new Client({ name: "bench", version: "1" });
await mcp.connect(transport);

/** Whoever waits for a command is charged with its CPU time, which here includes its start-up. */
const command = (...args: string[]) =>
  execFileSync(process.execPath, [MAIN, ...args], { cwd, env: BARE_ENV, stdio: "ignore" });

const INTERFACES: [pid: Parameters<typeof cpuMsOf>[0], send: (claim: Claim) => unknown][] = [
  [
    server.pid,
    ({ facts = {}, file }) =>
      server.runTurn("/api/cases", formOf({ team, request, facts: JSON.stringify(facts) }, ...(file ? [file] : []))),
  ],
  [
    server.pid,
    ({ facts, file }) => {
      const sent = file && { type: "file", file: { filename: file.name, file_data: file.bytes.toString("base64") } };
      const content = [{ type: "text", text: request }, ...(sent ? [sent] : [])];
      return call("/v1/chat/completions", { model: team, facts, messages: [{ role: "user", content }] });
    },
  ],
  [
    server.pid,
    ({ facts, file }) => {
      const parts = [
        { text: request },
        file ? { raw: file.bytes.toString("base64"), filename: file.name } : { data: { facts } },
      ];
      return call(`/agents/${team}/message:send`, { message: { messageId: randomUUID(), role: "ROLE_USER", parts } });
    },
  ],
  [
    transport.pid,
    async ({ facts, file }) => {
      const attachments = file && [{ name: file.name, base64: file.bytes.toString("base64") }];
      const call = { name: `ask_${team}`, arguments: { request, facts, attachments } };
      const result = await mcp.callTool(call, { timeout: 600_000 });
      if (result.isError) throw new Error(JSON.stringify(result));
    },
  ],
  [
    "self",
    ({ facts = {}, file }) => {
      if (file) writeFileSync(join(cwd, file.name), file.bytes);
      const given = Object.entries(facts).map(([name, value]) => `--fact=${name}=${JSON.stringify(value)}`);
      command("ask", request, "--team", team, ...given, ...(file ? ["--attach", file.name] : []));
    },
  ],
];

async function secondsOf(pid: Parameters<typeof cpuMsOf>[0], work: () => unknown): Promise<string> {
  const before = cpuMsOf(pid);
  await work();
  return ((cpuMsOf(pid) - before) / 1000).toFixed(2);
}

let made = 0;

/** Each claim is made anew, so that no interface finds a file that another has read. */
async function compare(what: string, sizes: number[], make: (size: number, seed: number) => Promise<Claim>) {
  for (const [pid, send] of INTERFACES) if (pid !== "self") await send(await make(sizes[0] ?? 1, made++));
  for (const size of sizes) {
    const cells = [];
    for (const [pid, send] of INTERFACES) {
      const claim = await make(size, made++);
      cells.push(await secondsOf(pid, () => send(claim)));
    }
    console.log(`| ${what}: ${size} | ${cells.join(" | ")} |`);
  }
}

/** Runs a sheet both ways, decides the cases that the API opened, and reports on all the cases so far. */
async function runDesk(size: number): Promise<void> {
  const sheetOf = (street: string) =>
    `request,lossDate\n${Array.from({ length: size }, (_, at) => `"At ${at} ${street}: ${request}",2026-05-02\n`).join("")}`;
  const ids: string[] = [];
  const byApi = await secondsOf(server.pid, async () => {
    const sheet = { name: "claims.csv", bytes: Buffer.from(sheetOf(`Elm Street ${size}`)) };
    for (const row of JSON.parse(await call("/api/batch", formOf({ team }, sheet))).rows) {
      const { id } = JSON.parse(await call("/api/batch/rows", formOf({ team, row: JSON.stringify(row) }))).case;
      await call(`/api/cases/${id}/events`);
      ids.push(id);
    }
  });
  writeFileSync(join(cwd, "claims.csv"), sheetOf(`Oak Street ${size}`));
  const batch = () => command("batch", "claims.csv", "--team", team, "--out", `results-${size}.csv`);
  console.log(`| A batch, rows: ${size} | ${byApi} | | | | ${await secondsOf("self", batch)} |`);

  for (const id of ids) await call(`/api/cases/${id}/decision`, { verdict: "pay" });
  const report = [
    await secondsOf(server.pid, () => call("/api/report")),
    await secondsOf("self", () => command("cases", "report")),
  ];
  console.log(`| The report after it | ${report.join(" | | | | ")} |`);
  console.log(`| The list as a sheet | ${await secondsOf(server.pid, () => call("/api/sheet"))} | | | | |`);
}

try {
  console.log("| CPU seconds | API | `/v1` | A2A | MCP | Command |\n| --- | ---: | ---: | ---: | ---: | ---: |");
  if (isWanted("facts")) {
    await compare("Given facts, claimed items", [2, 200], async (size, seed) => ({
      facts: { items: Array.from({ length: size }, (_, at) => ({ kind: "other", amount: 100 + seed + at })) },
    }));
  }
  for (const [kind, sizes] of [
    ["pdf", [2, 200]],
    ["csv", [0.05, 5]],
    ["scan", [1]],
  ] as const) {
    const { unit, name, make } = FILE_MAKERS[kind];
    if (!isWanted(kind)) continue;
    await compare(`${kind}, ${unit}`, [...sizes], async (size, seed) => ({
      file: { name, bytes: await make(size, seed) },
    }));
  }
  if (isWanted("desk")) for (const size of [10, 100]) await runDesk(size);
} finally {
  await Promise.all([mcp.close(), server.stop()]);
}
