import { now } from "./job.mjs";
import { start } from "./processes.mjs";
import { startServer } from "./server-process.mjs";

const here = (file) => new URL(file, import.meta.url);

/** Starts a contender. Where it has a server, `usage` and `readyMs` are the server's and the worker is only its client. */
export async function startContender(contender) {
  const spawned = now();
  const server = contender.server && (await startServer(contender.server));
  const serverReady = now();
  const module = contender.module ?? here("chat-client.mjs");
  const worker = await start(here("../worker.mjs"), [
    JSON.stringify({ module, options: { url: server?.url, ...contender.options } }),
  ]);
  return {
    readyMs: (server ? serverReady : now()) - spawned,
    ask: worker.ask,
    usage: server?.usage ?? worker.usage,
    stop: () => Promise.all([worker.stop(), server?.stop()]),
  };
}
