// The embedded engine against llama-server, on the same file and threads, in turns. Run it on an idle machine, after a build.
// npx tsx bench/embedded.ts MODEL.gguf LLAMA_SERVER [rounds] [sentences in the long prompt]
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { addUsage, NO_USAGE, type Usage } from "../contracts/usage.ts";
import { configureModels } from "../model/configure-models.ts";
import { engineFor } from "../model/embedded/engine.ts";
import type { Message, Model } from "../model/model.ts";
import { freePort } from "../test/support/free-port.ts";

const [file, program, rounds = "3", sentences = "40"] = process.argv.slice(2);
if (!file || !program) throw new Error("Give a GGUF file and the path of llama-server.");

const ROLES = ["a lawyer", "an accountant", "a surveyor"];
/** Longer than any cap here, so that both write the same number of tokens. */
const LIST = "List every whole number from 1 to 300, with commas between them.";
const Choice = z.object({ covered: z.enum(["yes", "no"]) });

/** Its number keeps every earlier prompt's cache out of this one. */
const policy = (length: number): Message => ({
  role: "system",
  content: `${randomInt(1e8, 1e9)} is the policy. ${Array.from({ length }, (_, at) => `Clause ${at + 1} covers the contents of room ${at + 1}.`).join(" ")}`,
});

type Call = { caller: string; onUsage(usage: Usage): void };
const WORK: Record<string, (model: Model, call: Call) => Promise<unknown>> = {
  "Reading a long prompt": (model, call) => {
    const messages: Message[] = [policy(Number(sentences)), { role: "user", content: LIST }];
    return model.write({ ...call, maxTokens: 2, prompt: () => messages });
  },
  "Writing one reply": (model, call) =>
    model.write({ ...call, maxTokens: 64, prompt: () => [{ role: "user", content: LIST }] }),
  "Three specialists write, then choose": (model, call) => {
    const start = policy(Number(sentences));
    return Promise.all(
      ROLES.map(async (role) => {
        const asked: Message[] = [start, { role: "user", content: `You are ${role}. ${LIST}` }];
        const reply = await model.write({ ...call, maxTokens: 32, prompt: () => asked });
        const content = 'Is room 7 covered? Reply with JSON: {"covered": "yes" or "no"}.';
        await model.choose({ ...call, schema: Choice, prompt: () => [...asked, reply, { role: "user", content }] });
      }),
    );
  },
};

const settings = { PLENUM_MODEL: file, PLENUM_THREADS: process.env.PLENUM_THREADS };
const facts = await engineFor(settings)?.start();
const port = await freePort();
// Without PLENUM_THREADS each takes its own default, which on an idle machine is one thread for each core.
const threads = settings.PLENUM_THREADS ? ["--threads", settings.PLENUM_THREADS] : [];
const flags = `--host 127.0.0.1 --port ${port} --jinja --parallel 4 --ctx-size 32768 --no-webui`.split(" ");
const server = spawn(program, ["--model", file, ...flags, ...threads], { stdio: "ignore" });
try {
  while (!(await fetch(`http://127.0.0.1:${port}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`${program} ended with status ${server.exitCode}.`);
    await sleep(500);
  }
  const served = { OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`, OPENAI_MODEL: "bench" };
  const contenders = Object.entries({
    embedded: (await configureModels(settings))() as Model,
    "llama-server": (await configureModels(served))() as Model,
  });
  console.log(facts);
  for (const [, model] of contenders) {
    await model.write({ caller: "bench", maxTokens: 8, prompt: () => [policy(4), { role: "user", content: LIST }] });
  }
  for (const [title, work] of Object.entries(WORK)) {
    const runs: (Usage & { name: string; seconds: number })[] = [];
    for (let round = 0; round < Number(rounds); round++) {
      for (const [name, model] of round % 2 ? contenders.toReversed() : contenders) {
        // The engine would take the other's last second of work for a busy machine.
        await sleep(2000);
        let usage = NO_USAGE;
        const startedAt = performance.now();
        await work(model, { caller: "bench", onUsage: (more) => (usage = addUsage(usage, more)) });
        runs.push({ ...usage, name, seconds: (performance.now() - startedAt) / 1000 });
      }
    }
    console.log(`\n${title}: the median of ${rounds}`);
    for (const [name] of contenders) {
      const own = runs.filter((run) => run.name === name).sort((a, b) => a.seconds - b.seconds);
      const { seconds, inputTokens, cachedTokens = 0, outputTokens } = own[own.length >> 1] as (typeof own)[number];
      const all = own.map((run) => run.seconds.toFixed(2)).join(", ");
      const tokens = `read ${inputTokens - cachedTokens} of ${inputTokens} tokens, wrote ${outputTokens}`;
      console.log(`  ${name.padEnd(12)}  ${seconds.toFixed(2)} s (${all}); ${tokens}`);
    }
  }
} finally {
  server.kill();
}
