import { setTimeout as sleep } from "node:timers/promises";

/**
 * Runs `work` again and again, with a rest before each run. `work` must not throw. It returns the function that stops
 * the loop.
 */
export function repeat(restMs: number, work: () => Promise<void>): () => Promise<void> {
  const stop = new AbortController();
  const rest = () => sleep(restMs, true, { signal: stop.signal }).catch(() => false);
  const loop = async () => {
    while (await rest()) await work();
  };
  const ended = loop();
  return () => {
    stop.abort();
    return ended;
  };
}
