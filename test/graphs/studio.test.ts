import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../support/free-port.ts";
import { chat } from "../support/graph-path.ts";
import { startModelServer } from "../support/model-server.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const STUDIO = "https://smith.langchain.com";
const PATIENCE = { timeout: 120_000, interval: 250 };

/** `npm run dev` in a copy of the project, since the dev server writes beside its configuration. */
async function startStudio(env) {
  const cwd = temporaryFolder();
  for (const path of ["package.json", "langgraph.json", ".gitignore", "teams", "dist"])
    cpSync(path, join(cwd, path), { recursive: true });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"), "junction");
  const port = await freePort();
  const args = ["run", "dev", "--", "--no-browser", "--host", "127.0.0.1", "--port", String(port)];
  const child = spawn("npm", args, { cwd, env: { ...process.env, ...env }, detached: true, stdio: "ignore" });
  onTestFinished(async () => {
    process.kill(-child.pid, "SIGKILL");
    await once(child, "close");
  });
  const call = (path, body, headers = {}) =>
    fetch(`http://127.0.0.1:${port}${path}`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
  const post = async (path, body) => (await call(path, body)).json();
  await expect.poll(() => post("/assistants/search", {}), PATIENCE).not.toHaveLength(0);
  return { cwd, call, post };
}

test("the dev server streams a run, takes a decision, keeps other origins out and survives a reload", async () => {
  const model = await startModelServer();
  onTestFinished(model.close);
  const { cwd, call, post } = await startStudio(model.env);
  const graphs = (await post("/assistants/search", {})).map(({ graph_id }) => graph_id);
  expect(graphs.sort()).toEqual(["claims", "claims_review", "emoji", "emoji_review", "travel", "travel_review"]);

  const run = { assistant_id: "travel", input: chat("A day in Ueno.") };
  const response = await call(
    "/runs/stream",
    { ...run, stream_mode: ["custom", "messages-tuple"] },
    { origin: STUDIO },
  );
  expect(response.headers.get("access-control-allow-origin")).toBe(STUDIO);
  expect(await response.text()).toMatch(/"route.decided".*"text.delta".*"turn.finished".*event: messages/s);

  const calls = model.requests.length;
  expect(
    (await call("/runs/wait", run, { origin: "https://elsewhere.example", "content-type": "text/plain" })).status,
  ).toBe(403);
  expect(model.requests).toHaveLength(calls);

  const runs = `/threads/${(await post("/threads", {})).thread_id}/runs/wait`;
  const paused = await post(runs, { assistant_id: "claims_review", input: chat("A pipe burst.") });
  expect(paused.__interrupt__[0].value.answer).toContain("**Review:** agreed");
  const decided = await post(runs, { assistant_id: "claims_review", command: { resume: { verdict: "deny" } } });
  expect(decided.turn.decision).toMatchObject({ verdict: "deny" });

  appendFileSync(join(cwd, "teams/studio.ts"), 'process.env.OPENAI_MODEL = "after-reload";\n');
  await expect
    .poll(async () => (await post("/runs/wait", run)).turn, PATIENCE)
    .toMatchObject({ model: "after-reload", error: null });
}, 300_000);
