import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { serve } from "../../cli/serve.ts";
import { startModelServer } from "../support/model-server.ts";

it("refuses the network without tokens, a port that is none, and one in use", async () => {
  const taken = await startModelServer();
  onTestFinished(taken.close);
  const refusal = (words) => ({ code: "bad_settings", message: expect.stringContaining(words) });
  await expect(serve({ port: "0", host: "0.0.0.0" })).rejects.toMatchObject(refusal("PLENUM_TOKENS"));
  await expect(serve({ port: "70000", host: "127.0.0.1" })).rejects.toMatchObject(refusal("--port"));
  await expect(serve({ port: new URL(taken.url).port, host: "127.0.0.1" })).rejects.toMatchObject(refusal("in use"));
});

it("prints its address, and on SIGTERM finishes a running answer before it exits", async () => {
  const model = await startModelServer();
  onTestFinished(model.close);
  const args = ["--import", "tsx", "cli/main.ts", "serve", "--port", "0", "--team", "emoji"];
  const server = spawn(process.execPath, args, { env: { ...process.env, ...model.env, PLENUM_TOKENS: "" } });
  onTestFinished(() => void server.kill("SIGKILL"));
  const exited = once(server, "exit");
  let log = "";
  server.stderr.on("data", (chunk) => {
    log += chunk;
  });
  const [url] = /http:\S+/.exec(String(await once(server.stdout, "data")));

  const release = model.hold();
  const reply = fetch(`${url}/v1/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ model: "emoji", messages: [{ role: "user", content: "Good morning" }] }),
  });
  await model.until((requests) => requests.length > 0);
  server.kill("SIGTERM");
  while (!log.includes("Draining")) await once(server.stderr, "data");
  release();
  expect((await (await reply).json()).choices[0].message.content).toContain("evidence");
  expect(await exited).toEqual([0, null]);
  expect(
    log
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).level),
  ).toEqual(["info", "info"]);
});
