import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { importTools } from "../../team-files/import-tools.ts";
import { ToolsProcess } from "../../team-files/tools-process.ts";
import { callContained, containTools } from "../../tools/contain-tools.ts";
import { temporaryFolder } from "../support/temporary-folder.ts";

const faults = [];
containTools((error) => faults.push(error.message));

const MODULE = `import { setTimeout as sleep } from "node:timers/promises";
import { tool, z } from "plenum-agents";
let calls = 0;
const acts = {
  count: () => ++calls,
  pid: () => process.pid,
  wait: () => sleep(1500, "waited"),
  echo: ({ context, attachments }, url) => [url?.host, context, attachments[0]?.passages.length].join(),
  live: ({ context }) => context.ask(),
  read: async ({ read }) => (await read(z.object({ sum: z.number() }), "How much?")).sum,
  forget: () => void Promise.reject(new Error("No await.")),
  timer: () => void setTimeout(() => { throw new Error("From a timer."); }, 20),
  exit: () => process.exit(3),
  crash: () => sleep(300).then(() => process.kill(process.pid, "SIGKILL")),
  block: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0) && undefined,
  listen: ({ signal }) => new Promise(() => signal.addEventListener("abort", () => { calls = 100; })),
};
export const act = tool({
  name: "act",
  description: "Acts.",
  schema: z.object({ how: z.string(), url: z.string().transform((text) => new URL(text)).optional() }),
  run: async ({ how, url }, task) => [{ source: "act", text: String(await acts[how](task, url)) }],
});`;

function load(source, others = {}) {
  const path = join(temporaryFolder({ "tools.ts": source, ...others }), "tools.ts");
  return importTools(path, readFileSync(path, "utf8"), "tools.ts");
}

async function loadActs() {
  const [tool] = (await load(MODULE)).tools;
  return async (how, own = {}, url = undefined) => {
    const task = { attachments: [], read: async () => null, signal: new AbortController().signal, ...own };
    const given = { how, url };
    return (await callContained(tool, { given, valid: tool.schema.parse(given) }, task))[0].text;
  };
}

const isAlive = (pid) => spawnSync("kill", ["-0", pid]).status === 0;

test("a folder's tool runs in another process, with its state, parsed arguments, files, context and signal", async () => {
  const act = await loadActs();
  expect(await act("pid")).not.toBe(String(process.pid));
  expect([await act("count"), await act("count")]).toEqual(["1", "2"]);
  const attachments = [{ name: "a.csv", passages: Array(1234).fill({ source: "a.csv", text: "A." }) }];
  expect(await act("echo", { context: "k", attachments }, "http://a.test/")).toBe("a.test,k,1234");
  expect(await act("live", { context: { ask: () => "here" } })).toBe("here");
  expect(await act("read", { read: async (schema, question) => schema.parse({ sum: question.length }) })).toBe("9");

  const stop = new AbortController();
  const listening = act("listen", { signal: stop.signal });
  await act("pid");
  stop.abort(new Error("Stop."));
  await expect(listening).rejects.toThrow("Stop.");
  expect(await act("count")).toBe("101");
});

test("a forgotten await, a timer's exception and process.exit cost neither the process nor its state", async () => {
  const act = await loadActs();
  await act("count");
  await expect(act("forget")).rejects.toThrow("No await.");
  await expect(act("exit")).rejects.toThrow("it called process.exit(3)");
  await act("timer").catch(() => {});
  await expect.poll(() => faults).toContain("tools.ts left an error uncaught: From a timer.");
  expect(await act("count")).toBe("2");
});

test("a call that ends the process fails with that cause, and the calls beside it succeed", async () => {
  const act = await loadActs();
  const [waited, crashed] = await Promise.allSettled([act("wait"), act("crash")]);
  expect(waited.value).toBe("waited");
  expect(crashed.reason.message).toMatch(/ended the process.*out of memory/);
  expect(await act("count")).toBe("1");
});

test.skipIf(process.platform === "win32")("a call that blocks holds up no later one, and is ended", async () => {
  const act = await loadActs();
  const pid = await act("pid");
  const stop = new AbortController();
  const blocked = act("block", { signal: stop.signal }).catch(() => "stopped");
  expect(await act("count")).toBe("1");
  expect(isAlive(pid)).toBe(true);
  stop.abort();
  expect(await blocked).toBe("stopped");
  await expect.poll(() => isAlive(pid)).toBe(false);
});

test.each([
  ["await new Promise(() => {});", "tools.ts could not be loaded: an await at its top level never ends."],
  ["process.exit(0);", "tools.ts could not be loaded: it called process.exit(0)"],
  ['process.kill(process.pid, "SIGKILL");', "tools.ts could not be loaded: it ended the process"],
  ['import "./rates.ts";', /rates\.ts could not be loaded: line 2: .*Unexpected token/],
])("a module that cannot load is refused with the cause: %s", async (source, message) => {
  await expect(load(source, { "rates.ts": "\nexport const = ;" })).rejects.toThrow(message);
});

test.each([
  ["an idle machine is refused", 0, "it was still loading after 20 s."],
  ["a machine that was slow to start its process is waited for", 60_000, "loaded"],
])("a module that takes a minute on %s", async (_, startMs, outcome) => {
  const folder = temporaryFolder();
  const [begun, go] = [join(folder, "begun"), join(folder, "go")];
  const source = `import { existsSync, writeFileSync } from "node:fs";
    writeFileSync(${JSON.stringify(begun)}, "");
    while (!existsSync(${JSON.stringify(go)})) await new Promise((wake) => setTimeout(wake, 20));`;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const loading = ToolsProcess.start({ path: join(folder, "tools.ts"), source, where: "tools.ts" }).then(
    (started) => started.retire() ?? "loaded",
    ({ message }) => message,
  );
  vi.advanceTimersByTime(startMs);
  while (!existsSync(begun)) await sleep(20);
  vi.advanceTimersByTime(60_000);
  writeFileSync(go, "");
  expect(await loading).toContain(outcome);
});

test("a module whose process was killed while it loaded is tried again at once", async () => {
  const source = `import { existsSync } from "node:fs";
    if (!existsSync(new URL("./calm", import.meta.url))) process.kill(process.pid, "SIGKILL");`;
  const folder = temporaryFolder();
  const attempt = () => importTools(join(folder, "tools.ts"), source, "tools.ts");
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  await expect(attempt()).rejects.toThrow("it ended the process");
  writeFileSync(join(folder, "calm"), "");
  expect((await attempt()).tools).toEqual([]);
});

test("a tool in code cannot end the process by mistake, and the program's own errors still do", () => {
  const program = `
    import { callContained, containTools } from ${JSON.stringify(new URL("../../dist/tools/contain-tools.js", import.meta.url))};
    containTools(({ message }) => console.log(message));
    const call = (run) => callContained({ name: "t", run }, {}, {}).catch(({ message }) => console.log("Failed:", message));
    await call(() => void Promise.reject(new Error("No await.")));
    await call(() => new Promise(() => setTimeout(() => process.exit(7))));
    Promise.reject(new Error("The program's own."));`;
  const { stdout, stderr, status } = spawnSync(process.execPath, ["--input-type=module", "-e", program]);
  expect(String(stdout)).toMatch(/Failed: No await\..*Failed: it called process\.exit\(7\)/s);
  expect([status, String(stderr)]).toEqual([1, expect.stringContaining("The program's own.")]);
});
