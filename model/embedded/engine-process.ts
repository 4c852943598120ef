// The embedded engine's process. engine.ts starts it, sends it orders and reads its reports.
import { rmSync } from "node:fs";
import { messageOf, PlenumError } from "../../contracts/errors.ts";
import type { Order, Report, Setup } from "./engine.ts";

const setup: Setup = JSON.parse(process.argv[2] as string);
const report = (id: number, report: Report) => process.send?.({ id, ...report }, () => {});

function reportFailure(id: number, error: unknown): void {
  const unexpected = `The embedded engine failed on ${setup.name} (${messageOf(error)}). Run \`plenum doctor\` to try it.`;
  const { code, message } = error instanceof PlenumError ? error : new PlenumError("model_failed", unexpected);
  report(id, { type: "failed", code, message });
}

// Ctrl-C reaches the whole process group, and a server that is draining still needs its model.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
function end(): void {
  rmSync(setup.scratch, { recursive: true, force: true });
  // An orderly exit would wait for the batch that llama.cpp is working on.
  process.kill(process.pid, "SIGKILL");
}
process.on("disconnect", end);
if (!process.connected) end();

try {
  const [{ loadModel }, { generate }] = await Promise.all([import("./load-model.ts"), import("./generate.ts")]);
  const running = new Map<number, AbortController>();
  const loaded = await loadModel(setup, () => {
    for (const id of running.keys()) report(id, { type: "reading" });
  });
  process.on("message", ({ id, job }: Order) => {
    if (!job) return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    generate(loaded, job, controller.signal, (text) => report(id, { type: "text", text }))
      .then((ending) => report(id, ending))
      .catch((error) => reportFailure(id, error))
      .finally(() => running.delete(id));
  });
  report(0, { type: "ready", facts: loaded.facts });
} catch (error) {
  reportFailure(0, error);
}
