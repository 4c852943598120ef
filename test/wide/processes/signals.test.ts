import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { startModelServer, textEvents } from "../../support/model-server.ts";
import { startCli } from "../../support/run-cli.ts";
import { PANEL } from "../../support/start-app.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

async function serveModel(options) {
  const server = await startModelServer(options);
  onTestFinished(server.close);
  return server;
}

test("ask prints the answer while it is written, and says so if that text is withdrawn", async () => {
  const model = await serveModel({ answer: () => ({ events: textEvents(["So far, "]).slice(0, 1), end: "hang" }) });
  const { child, result } = startCli(["ask", "--team", "panel", "--only", "cost", "Shall we move?"], {
    cwd: temporaryFolder(PANEL),
    env: model.env,
  });
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect((await result).stdout.trim()).toBe("## cost\n\nSo far,\n\n*The text above is withdrawn.*");
});

test("a reader that closes the pipe early does not stop the turn", async () => {
  const model = await serveModel();
  const { child, result } = startCli(["ask", "--only", "budget", "A day in Ueno."], { env: model.env });
  result.catch(() => {});
  const errors = [];
  child.stderr.on("data", (chunk) => errors.push(chunk));
  child.stdout.destroy();
  expect((await once(child, "close"))[0]).toBe(0);
  expect(errors.join("")).toContain("Follow up: plenum ask --case");
});

test("Ctrl-C stops the model calls and cancels the case", async () => {
  const model = await serveModel();
  model.hold();
  const { child, result } = startCli(["ask", "--json", "--team", "panel", "Shall we move?"], {
    cwd: temporaryFolder(PANEL),
    env: model.env,
  });
  await model.until((requests) => requests.length === 2);
  child.kill("SIGINT");
  await model.until((requests) => requests.every(({ aborted }) => aborted));
  const { status, stdout } = await result;
  expect([status, JSON.parse(stdout).status]).toEqual([130, "canceled"]);
});

test("serve prints its address, and on SIGTERM finishes a running answer before it exits", async () => {
  const model = await serveModel();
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
