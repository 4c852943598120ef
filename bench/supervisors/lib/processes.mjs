import { fork } from "node:child_process";
import { fileURLToPath } from "node:url";

const PRELOAD = new URL("preload.mjs", import.meta.url).href;
const REPLY_TIMEOUT_MS = 1000 * Number(process.env.BENCH_REPLY_SECONDS ?? 180);

/** Starts a script and waits until it is ready. It exits by itself when this process goes. */
export async function start(script, args = []) {
  const child = fork(fileURLToPath(script), args, { execArgv: ["--import", PRELOAD] });
  const reply = () =>
    new Promise((resolve, reject) => {
      const settle = (finish, value) => {
        clearTimeout(timer);
        child.off("exit", onExit).off("message", onMessage);
        finish(value);
      };
      const onExit = (code) => settle(reject, new Error(`${script} ${args} exited with ${code}`));
      const onMessage = (message) =>
        message.error ? settle(reject, new Error(message.error)) : settle(resolve, message);
      const timer = setTimeout(() => settle(reject, new Error(`${script} ${args} did not reply`)), REPLY_TIMEOUT_MS);
      child.on("exit", onExit).on("message", onMessage);
    });
  await reply();
  const ask = (message) => {
    child.send(message);
    return reply();
  };
  return {
    ask,
    usage: () => ask("usage"),
    stop: () => new Promise((resolve) => child.once("exit", resolve).kill()),
  };
}
