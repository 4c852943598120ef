// The CPU time of Plenum's side of a model call. The server is a child process, so its time is not counted.
// npx tsx bench/model-call.ts
import { fork } from "node:child_process";
import { once } from "node:events";
import { configureModels } from "../model/configure-models.ts";
import { startModelServer } from "../test/support/model-server.ts";

if (process.send) {
  const server = await startModelServer({ answer: ({ prompt }) => " word".repeat(Number(prompt)) });
  process.send(server.env);
} else {
  const child = fork(import.meta.filename);
  const [env] = await once(child, "message");
  const model = (await configureModels(env))();
  for (const [name, calls, chunks] of [
    ["first call", 1, 50],
    ["50 chunks", 500, 50],
    ["10,000 chunks", 10, 10_000],
  ] as const) {
    const before = process.cpuUsage();
    for (let call = 0; call < calls; call++) {
      await model?.write({
        caller: "bench",
        maxTokens: chunks,
        prompt: () => [{ role: "user", content: `${chunks}` }],
      });
    }
    const { user, system } = process.cpuUsage(before);
    console.log(`${name}: ${((user + system) / 1000 / calls).toFixed(1)} ms of CPU a call (${calls} calls)`);
  }
  child.kill();
}
