import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freePort } from "../../support/free-port.ts";
import { chat } from "../../support/graph-path.ts";
import { DEFAULT_TEXT, startModelServer } from "../../support/model-server.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const STUDIO = "https://eu.smith.langchain.com";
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
  const get = async (path) => (await fetch(`http://127.0.0.1:${port}${path}`)).json();
  return { cwd, call, post, get };
}

/** The events of a stream, as `[name, data]`. */
const eventsOf = async (response) =>
  [...(await response.text()).matchAll(/^event: (.*)\r?\ndata: ((?:.*\r?\n)+?)(?:id: .*\r?\n)?\r?\n/gm)].map(
    ([, name, data]) => [name, JSON.parse(data.replace(/^data: /gm, ""))],
  );

test("the dev server shows the inside of each specialist, takes a decision, keeps other origins out and reloads", async () => {
  const model = await startModelServer();
  onTestFinished(model.close);
  const { cwd, call, post, get } = await startStudio({ ...model.env, OPENAI_API_KEY: "a-key-that-no-run-may-show" });
  const assistants = await post("/assistants/search", {});
  const graphs = assistants.map(({ graph_id }) => graph_id);
  expect(graphs.sort()).toEqual(["claims", "claims_review", "emoji", "emoji_review", "travel", "travel_review"]);

  const travel = `/assistants/${assistants.find(({ graph_id }) => graph_id === "travel").assistant_id}`;
  const { nodes } = await get(`${travel}/graph?xray=true`);
  for (const node of ["ground", "write", "tools", "position", "check"])
    expect(nodes.map(({ id }) => id)).toContain(`consult_budget_agent:${node}`);
  expect(Object.keys(await get(`${travel}/subgraphs`))).toContain("consult_budget_agent");
  const { input_schema, context_schema } = await get(`${travel}/schemas`);
  expect(input_schema.properties).toMatchObject({
    messages: { langgraph_type: "messages" },
    review: {},
    only: {},
    context: {},
  });
  expect(context_schema).toMatchObject({ type: "object" });

  const run = { assistant_id: "travel", input: { ...chat("A day in Ueno."), only: ["sightseeing", "budget"] } };
  for (const stream_subgraphs of [false, true]) {
    const stream_mode = ["custom", "messages-tuple", "events", "updates"];
    const response = await call("/runs/stream", { ...run, stream_mode, stream_subgraphs }, { origin: STUDIO });
    expect(response.headers.get("access-control-allow-origin")).toBe(STUDIO);
    const events = await eventsOf(response);
    const named = (start) => events.filter(([name]) => name.startsWith(start)).map(([, data]) => data);
    expect(
      named("custom")
        .map(({ type }) => type)
        .join(),
    ).toMatch(/route.decided.*text.delta.*turn.finished/);
    for (const specialist of run.input.only) {
      const tokens = named("messages").filter(
        ([{ content }, metadata]) => content && metadata.specialist === specialist,
      );
      expect(tokens.length).toBeGreaterThan(1);
      expect(tokens.map(([{ content }]) => content).join("")).toBe(DEFAULT_TEXT);
      const runs = named("events").filter(({ metadata }) => metadata?.specialist === specialist);
      const dataOf = (event) => runs.find((one) => one.event === event).data;
      expect(JSON.stringify(dataOf("on_chat_model_start").input)).toContain("A day in Ueno.");
      expect(JSON.stringify(dataOf("on_chat_model_end").output)).toMatch(/"input_tokens":\d/);
      expect(dataOf("on_tool_end").output[0].text).toBeTruthy();
    }
    expect(events.some(([name]) => name.startsWith("updates|consult_budget_agent"))).toBe(stream_subgraphs);
    expect(JSON.stringify(events)).not.toContain("a-key-that-no-run-may-show");
  }

  const calls = model.requests.length;
  expect(
    (await call("/runs/wait", run, { origin: "https://elsewhere.example", "content-type": "text/plain" })).status,
  ).toBe(403);
  expect(model.requests).toHaveLength(calls);

  const runs = `/threads/${(await post("/threads", {})).thread_id}/runs/wait`;
  const paused = await post(runs, { assistant_id: "claims_review", input: chat("A pipe burst.") });
  expect(paused.__interrupt__[0].value.answer).toContain("**Review:** agreed");
  const decided = await post(runs, { assistant_id: "claims_review", command: { resume: "deny" } });
  expect(decided.turn.decision).toMatchObject({ verdict: "deny" });

  appendFileSync(join(cwd, "teams/studio.ts"), 'process.env.OPENAI_MODEL = "after-reload";\n');
  await expect
    .poll(async () => (await post("/runs/wait", run)).turn, PATIENCE)
    .toMatchObject({ model: "after-reload", error: null });
}, 300_000);
