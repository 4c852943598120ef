// Sends a 49 MB CSV through each interface of the built server, and reports the slowest /healthz until the turn ends.
//   npx tsx bench/uploads.ts [megabytes]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PACKAGE_ROOT } from "../documents/package-root.ts";

const ROW = "Dining chair,Kitchen,2019-04-02,120.50,Water damage to the legs\n";
const megabytes = Number(process.argv[2] ?? 49);
const csv = (name: string) =>
  Buffer.from(`${name},room,bought,price,note\n${ROW.repeat((megabytes * 1e6) / ROW.length)}`);
const text = "What did the chairs cost?";

const json = (body: object) => new Blob([JSON.stringify(body)], { type: "application/json" });
/** Each file has its own first column, so that no interface finds another's index. */
const INTERFACES: Record<string, () => FormData | Blob> = {
  "/api/cases"() {
    const form = new FormData();
    form.set("team", "desk");
    form.set("request", text);
    form.set("files", new Blob([csv("item")]), "items.csv");
    return form;
  },
  "/v1/chat/completions"() {
    const file = { filename: "items.csv", file_data: csv("thing").toString("base64") };
    const content = [
      { type: "text", text },
      { type: "file", file },
    ];
    return json({ model: "desk", messages: [{ role: "user", content }] });
  },
  "/agents/desk/message:send"() {
    const parts = [{ text }, { raw: csv("object").toString("base64"), filename: "items.csv" }];
    return json({ message: { messageId: "1", role: "ROLE_USER", parts } });
  },
};

const cwd = mkdtempSync(join(tmpdir(), "plenum-bench-"));
mkdirSync(join(cwd, "desk"));
writeFileSync(join(cwd, "desk/team.yaml"), "description: A bench.\nroute: all\n");
writeFileSync(join(cwd, "desk/clerk.md"), "---\ndescription: Reads lists.\n---\nYou read lists.\n");
const server = spawn(
  process.execPath,
  [join(PACKAGE_ROOT, "dist/cli/main.js"), "serve", "--port", "0", "--team", "./desk"],
  {
    cwd,
    env: { PLENUM_LOG_LEVEL: "error" },
    stdio: ["ignore", "pipe", "inherit"],
  },
);
const url = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0];

async function call(path: string, body?: FormData | Blob): Promise<string> {
  const response = await fetch(url + path, { method: body ? "POST" : "GET", body });
  const reply = await response.text();
  if (!response.ok) throw new Error(reply);
  return reply;
}

async function runTurn(path: string, body: FormData | Blob): Promise<void> {
  const reply = await call(path, body);
  if (path === "/api/cases") await call(`${path}/${JSON.parse(reply).id}/events`);
}

try {
  await runTurn("/api/cases", json({ team: "desk", request: text }));
  for (const [path, makeBody] of Object.entries(INTERFACES)) {
    const turn = runTurn(path, makeBody()).then(() => true);
    const start = performance.now();
    const waits: number[] = [];
    while (!(await Promise.race([turn, sleep(20, false)]))) {
      const asked = performance.now();
      await call("/healthz");
      waits.push(performance.now() - asked);
    }
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.log(
      `| \`${path}\` | ${seconds} s | slowest of ${waits.length} /healthz: ${Math.max(...waits).toFixed(0)} ms |`,
    );
  }
} finally {
  server.kill();
  await once(server, "exit");
  rmSync(cwd, { recursive: true });
}
