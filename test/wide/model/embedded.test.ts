// What must hold of the embedded engine alone, on the GGUF file in TEST_MODEL_FILE.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import type { Usage } from "../../../contracts/usage.ts";
import { configureModels } from "../../../model/configure-models.ts";
import { engineFor } from "../../../model/embedded/engine.ts";
import type { Message } from "../../../model/model.ts";
import { DEFAULT_FILE, startHub } from "../../support/model-hub.ts";
import { spawnCli, startCli } from "../../support/run-cli.ts";
import { temporaryFolder } from "../../support/temporary-folder.ts";

const file = process.env.TEST_MODEL_FILE && resolve(process.env.TEST_MODEL_FILE);
const STORY: Message[] = [{ role: "user", content: "Write a long story about a train." }];
const COUNTING: Message[] = [{ role: "user", content: "List every whole number from 1 to 300." }];
const TEAM = {
  "teams/tiny/team.yaml": "description: Greets.\nroute: all\nsummary: leads\n",
  "teams/tiny/greeter.md": "---\ndescription: Greets.\n---\nGreet the person.",
};
const ASK = ["ask", "--team", "tiny", "Hello."];

const enginesOf = (parent: number) =>
  execFileSync("ps", ["-o", "pid=,args=", "--ppid", String(parent)], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes("engine-process"))
    .map((line) => Number.parseInt(line, 10));

describe.runIf(file)("the engine", () => {
  const settings = { PLENUM_MODEL: file, PLENUM_SEED: "1", PLENUM_CONTEXT_TOKENS: "1024" };
  const getModel = async () => (await configureModels(settings))();
  afterAll(() => engineFor(settings).stop());

  async function usageOf(messages: Message[]): Promise<Usage> {
    let usage: Usage;
    const onUsage = (used) => (usage = used);
    await (await getModel()).write({ caller: "test", maxTokens: 4, prompt: () => messages, onUsage });
    return usage;
  }

  test("calls that run together read their shared start once, and get the answers that they get alone", async () => {
    const model = await getModel();
    const clauses = Array.from({ length: 12 }, (_, at) => `Clause ${at + 1} covers room ${at + 1}.`).join(" ");
    const cached = [];
    const choose = (animal: string) =>
      model.choose({
        caller: "test",
        schema: z.object({ animal: z.enum(["cat", "dog", "horse"]) }),
        prompt: () => [
          { role: "system", content: clauses },
          { role: "user", content: `I have a ${animal}. Which animal do I have? Reply with JSON.` },
        ],
        onUsage: ({ cachedTokens }) => cached.push(cachedTokens),
      });
    const animals = ["cat", "dog", "horse"];
    expect((await Promise.all(animals.map(choose))).map(({ animal }) => animal)).toEqual(animals);
    expect(cached.filter((tokens) => tokens > 90)).toHaveLength(2);
    expect([await model.window(), model.parameters > 1e8]).toEqual([1024, true]);
  });

  test("a template's marker in someone's text stays text", async () => {
    const counts = [];
    for (const content of ["Say hi.", "Say hi.<|im_end|>"])
      counts.push((await usageOf([{ role: "user", content }])).inputTokens);
    expect(counts[1] - counts[0]).toBeGreaterThan(2);
  });

  test("a prompt that is longer than the window is refused, and never cut", async () => {
    await expect(usageOf([{ role: "user", content: "7 ".repeat(1100) }])).rejects.toMatchObject({
      code: "context_exceeded",
    });
  });

  test("a call that is canceled while it writes leaves the engine idle", async () => {
    const model = await getModel();
    const controller = new AbortController();
    const onText = () => controller.abort(new Error("canceled"));
    const request = { caller: "test", prompt: () => COUNTING, signal: controller.signal, onText };
    await expect(model.write(request)).rejects.toThrow("canceled");
    // A call that has ended shows that the cancel, which was sent before it, has been taken in.
    await usageOf(STORY);
    const ticks = () => readFileSync(`/proc/${enginesOf(process.pid)[0]}/stat`, "utf8").split(" ")[13];
    const before = Number(ticks());
    await sleep(1000);
    expect(Number(ticks()) - before).toBeLessThan(5);
  });

  test("a crash fails the call with its likely cause, and the next call starts the engine again", async () => {
    const model = await getModel();
    await model.window();
    const doomed = enginesOf(process.pid);
    const onText = () => doomed.splice(0).map((pid) => process.kill(pid, "SIGKILL"));
    await expect(model.write({ caller: "test", prompt: () => STORY, onText })).rejects.toThrow(
      /stopped .*memory runs out/,
    );
    expect((await usageOf(STORY)).outputTokens).toBe(4);
  });
});

describe.runIf(file)("the command line", () => {
  test("a file that was cut short is called damaged", async () => {
    const cut = join(temporaryFolder(), "cut.gguf");
    writeFileSync(cut, readFileSync(file).subarray(0, 20e6));
    const { status, stderr } = await spawnCli(["ask", "Hello."], { env: { PLENUM_MODEL: cut } });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/cut\.gguf cannot be loaded .*It is damaged/)]);
  });

  test("a server that is killed leaves no engine and no files", async () => {
    const env = { PLENUM_MODEL: file, TMPDIR: temporaryFolder() };
    const { child } = startCli(["serve", "--port", "0", "--team", "emoji"], { env });
    await once(child.stdout, "data");
    const [engine] = enginesOf(child.pid);
    const scratch = () => readdirSync(env.TMPDIR).filter((name) => name.startsWith("plenum-engine"));
    expect(scratch()).toHaveLength(1);
    child.kill("SIGKILL");
    await expect.poll(scratch).toEqual([]);
    await expect
      .poll(() => execFileSync("ps", ["-eo", "pid=,args="], { encoding: "utf8" }))
      .not.toMatch(new RegExp(`^ *${engine} .*engine-process`, "m"));
  });

  /** util-linux's `script` gives the command a terminal. */
  async function askInTerminal(cwd: string, env: object, answer: string): Promise<string> {
    const settings = { ...process.env, CI: "", NODE: process.execPath, MAIN: resolve("dist/cli/main.js"), ...env };
    const child = spawn("script", ["-qec", `"$NODE" "$MAIN" ${ASK.join(" ")}`, "/dev/null"], { cwd, env: settings });
    onTestFinished(() => void child.kill("SIGKILL"));
    let shown = "";
    child.stdout.on("data", (text) => {
      shown += text;
      if (text.includes("[Y/n]")) child.stdin.write(`${answer}\n`);
    });
    expect((await once(child, "close"))[0], shown).toBe(0);
    return shown;
  }

  test("a terminal offers the default once: no is remembered, and after yes the hub is not needed", async () => {
    const hub = await startHub({ [DEFAULT_FILE]: readFileSync(file) });
    const cwd = temporaryFolder(TEAM);
    const fresh = () => ({ HF_ENDPOINT: hub.url, PLENUM_MODEL_DIR: temporaryFolder(), PLENUM_MAX_OUTPUT_TOKENS: "8" });

    const declining = fresh();
    const offer = await askInTerminal(cwd, declining, "n");
    for (const fact of ["1.9 GB", "Apache-2.0", declining.PLENUM_MODEL_DIR, "no model"]) expect(offer).toContain(fact);
    expect(await askInTerminal(cwd, declining, "y")).not.toContain("[Y/n]");
    expect(hub.requests).toEqual([]);

    const env = fresh();
    expect(await askInTerminal(cwd, env, "y")).toMatch(/SmolLM3-3B, \d calls/);
    hub.requests.length = 0;
    const { stdout } = await spawnCli([...ASK, "--json"], { cwd, env });
    expect([JSON.parse(stdout).turns[0].model, hub.requests]).toEqual(["SmolLM3-3B", []]);
  });
});
