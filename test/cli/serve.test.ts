import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { serve } from "../../cli/serve.ts";
import { startModelServer } from "../support/model-server.ts";
import { startCli } from "../support/run-cli.ts";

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
  const { child: server, result } = startCli(["serve", "--port", "0", "--team", "emoji"], { env: model.env });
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
  expect((await result).status).toBe(0);
  expect(
    log
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).level),
  ).toEqual(["info", "info"]);
});
