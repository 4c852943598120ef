// llama.cpp's threads spin while they wait for one another. One thread too many for the idle cores makes every token
// wait for the scheduler, which is many times slower than one thread too few.
import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";

const SAMPLE_MS = 1000;

/** The cores that this process may use, of those that are good at arithmetic. */
export const usableCores = (mathCores: number): number =>
  Math.max(1, Math.min(mathCores, availableParallelism(), containerCores()));

/** Node 20 does not count a container's quota, which is two numbers such as "200000 100000". */
function containerCores(): number {
  try {
    const [quota, period] = readFileSync("/sys/fs/cgroup/cpu.max", "utf8").split(" ");
    return Math.ceil(Number(quota) / Number(period)) || Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}

/**
 * `at` is the clock, and `ours` is the time of all cores that was idle or used by this process. Both are in
 * milliseconds.
 */
export interface Sample {
  at: number;
  ours: number;
}

export function takeSample(): Sample {
  const { user, system } = process.cpuUsage();
  return { at: performance.now(), ours: cpus().reduce((sum, { times }) => sum + times.idle, (user + system) / 1000) };
}

/** A core counts as free if other programs took less than 40% of it. */
export const threadsFor = (before: Sample, now: Sample, most: number): number =>
  Math.max(1, Math.min(most, Math.floor((now.ours - before.ours) / (now.at - before.at) + 0.4)));

/** Keeps `maxThreads` at the number of cores that other programs leave free, starting from the `first` sample. */
export function followIdleCores(llama: { maxThreads: number }, first: Sample): void {
  const most = llama.maxThreads;
  let before = first;
  function adjust() {
    const now = takeSample();
    // Some sandboxes list no cores, and the system counts their time too coarsely for a short sample.
    if (!cpus().length || now.at - before.at < SAMPLE_MS / 4) return;
    llama.maxThreads = threadsFor(before, now, most);
    before = now;
  }
  setInterval(adjust, SAMPLE_MS).unref();
  adjust();
}
