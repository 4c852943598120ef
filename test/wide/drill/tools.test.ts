import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startDrill } from "../../support/drill.ts";
import { eventually } from "../../support/test-cases.ts";

/** The request names what the tool does. Each run is logged with its process. */
const FILES = {
  "drill/team.yaml": "description: A drill.\nroute: all\ndecision: true\ntools: ./tools.ts\n",
  "drill/ann.md": "---\ndescription: One view.\ngrounding: [act]\n---\nYou are drill-ann.\n",
  "drill/tools.ts": `import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { tool, z } from "plenum-agents";
setTimeout(() => { throw new Error("From the top level."); }, 100);
const block = (ms) => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
const acts = {
  nothing() {},
  wait: () => sleep(8000),
  forget: () => void Promise.reject(new Error("No await.")),
  exit: () => process.exit(1),
  fill() { for (const all = []; ; ) all.push(Array(1e6).fill(0.5)); },
  block: () => block(14_000),
  hang: () => block(Infinity),
};
export const act = tool({
  name: "act",
  description: "Acts.",
  schema: z.object({}),
  async run(_, { request }) {
    appendFileSync("runs.log", \`\${request} \${process.pid}\\n\`);
    await acts[request]();
    return [{ source: "act", text: "It went well." }];
  },
});`,
};

async function startTools() {
  const drill = await startDrill({ NODE_OPTIONS: "--max-old-space-size=400" }, FILES);
  const runsOf = (request) =>
    [...readFileSync(join(drill.cwd, "runs.log"), "utf8").matchAll(new RegExp(`^${request} (\\d+)`, "gm"))].map(
      ([, pid]) => Number(pid),
    );
  /** Gives the error of the tool's call. */
  async function ask(request) {
    const { id } = (await drill.call("/api/cases", { team: "drill", request })).body;
    await drill.follow(id, [], "awaiting_decision");
    const { tasks } = (await drill.call(`/api/cases/${id}`)).body.turns[0];
    return tasks.find(({ agent }) => agent === "ann").toolCalls[0].error;
  }
  return { ...drill, ask, runsOf, started: (request) => eventually(() => expect(runsOf(request)).toHaveLength(1)) };
}

test("no tool ends a server, costs another case, or makes two servers fight", async () => {
  const { serve, ask, runsOf, started } = await startTools();
  const servers = [serve(), serve()];
  await Promise.all(servers.map(({ ready }) => ready));
  expect(await Promise.all(["forget", "exit", "fill", "nothing", "wait", "wait"].map(ask))).toEqual([
    "No await.",
    expect.stringContaining("process.exit(1)"),
    expect.stringContaining("out of memory"),
    null,
    null,
    null,
  ]);
  const blocked = ask("block");
  await started("block");
  expect(await Promise.race([Promise.all([ask("nothing"), ask("nothing")]), blocked])).toEqual([null, null]);
  expect([await blocked, runsOf("block").length]).toEqual([null, 1]);
  expect(servers.map(({ child }) => child.exitCode)).toEqual([null, null]);
});

test("a tool that blocks for ever costs only its call, and does not outlive the server", async () => {
  const { serve, ask, runsOf, started, call } = await startTools();
  const server = serve();
  await server.ready;
  const waiting = ask("wait");
  await started("wait");
  expect(await Promise.all([ask("hang"), waiting])).toEqual(["no result within 60 s", null]);

  const earlier = runsOf("hang").length;
  await call("/api/cases", { team: "drill", request: "hang" });
  await eventually(() => expect(runsOf("hang"), server.output).toHaveLength(earlier + 1));
  server.child.kill("SIGKILL");
  // Its tools' processes share its stderr, which closes only when they have all ended.
  expect(await server.exited).toEqual([null, "SIGKILL"]);
});
