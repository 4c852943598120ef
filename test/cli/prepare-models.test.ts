import { randomBytes } from "node:crypto";
import { readdirSync, truncateSync } from "node:fs";
import { totalmem } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_FILE, startHub } from "../support/model-hub.ts";
import { runCli, startCli } from "../support/run-cli.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const ASK = ["ask", "Split a budget of 8000 yen."];

async function setUp() {
  const hub = await startHub({ [DEFAULT_FILE]: randomBytes(200_000) });
  return { hub, env: { HF_ENDPOINT: hub.url, PLENUM_MODEL_DIR: temporaryFolder() } };
}

test("outside a terminal nothing is downloaded unasked, and the answer names the setting that asks", async () => {
  const { hub, env } = await setUp();
  const { status, stdout } = await runCli(ASK, { env, input: "y\n" });
  expect([status, hub.requests, readdirSync(env.PLENUM_MODEL_DIR)]).toEqual([0, [], []]);
  expect(stdout).toMatch(/PLENUM\\?_MODEL=embedded/);
});

test.each([
  [[...ASK, "--team", "travle"], /Unknown team "travle"/],
  [[...ASK, "--only", "nobody"], /"nobody" writes no opinion/],
  [[...ASK, "--case", "missing"], /missing/],
  [["scenarios", "--team", "travle"], /Unknown team "travle"/],
  [["serve", "--port", "0", "--team", "travle"], /Unknown team "travle"/],
  [["serve", "--port", "TAKEN"], /is in use/],
])("the mistake in %j is reported before anything is downloaded", async (args, message) => {
  const { hub, env } = await setUp();
  const command = args.map((word) => word.replace("TAKEN", new URL(hub.url).port));
  const { stderr } = await runCli(command, { env: { ...env, PLENUM_MODEL: "embedded" } });
  expect([stderr, hub.requests.length]).toEqual([expect.stringMatching(message), 0]);
});

test("two processes download once between them, and each says that the file is no model", async () => {
  const { hub, env } = await setUp();
  const runs = [0, 1].map(() => startCli(ASK, { env: { ...env, PLENUM_MODEL: "embedded" } }));
  const waiting = new Promise((resolve) => {
    for (const { child } of runs) child.stderr.on("data", (text) => /Another process/.test(text) && resolve(null));
  });
  hub.send = (response, body) => waiting.then(() => response.end(body));
  for (const { status, stderr } of await Promise.all(runs.map(({ result }) => result))) {
    expect(stderr).toContain(`Downloading SmolLM3-3B to ${env.PLENUM_MODEL_DIR}`);
    expect(stderr).toMatch(/cannot be loaded .*damaged.*Delete the folder .*SmolLM3-Q4_K_M, and it will be downloaded/);
    expect(status).toBe(2);
  }
  expect(hub.fetches).toHaveLength(1);
});

test("a model that is larger than memory is refused", async () => {
  const file = join(temporaryFolder({ "huge.gguf": "" }), "huge.gguf");
  // The file is sparse, and takes no room.
  truncateSync(file, 2 * totalmem());
  const { status, stderr } = await runCli(ASK, { env: { PLENUM_MODEL: file, NODE_LLAMA_CPP_GPU: "false" } });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/huge needs [\d.]+ GB of memory.*smaller model/)]);
});
