import { setTimeout as sleep } from "node:timers/promises";

/** Runs `work`, which must not throw, again and again with a rest between. Gives the function that stops it. */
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
