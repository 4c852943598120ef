import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { PlenumError } from "../contracts/errors.ts";
import { continueTrace } from "../tracing/propagation.ts";
import type { Context } from "./context.ts";
import { repeat } from "./repeat.ts";
import { type Known, loadGraphs, runAttempt } from "./run-attempt.ts";
import type { Db, Work } from "./store/database.ts";
import { claim, countQueued, type Job, releaseDeadOwners, setLeases, takeOrphans } from "./store/leases.ts";

const UPKEEP_MS = 1000;

/** Hands jobs to the replicas of one database. */
export interface SharedQueue {
  add(job: Job): Promise<void>;
  /** Takes no more jobs, and resolves when those that it took have ended. */
  close(): Promise<void>;
}

interface Run extends Job {
  stop: AbortController;
}

/** Runs this process's cases, a bounded number at once, and keeps their leases. */
export class Runner {
  readonly #runs = new Set<Run>();
  readonly #slots: PQueue;
  readonly #stopUpkeep = repeat(UPKEEP_MS, () => this.#keepUp());
  #shared: SharedQueue | undefined;
  #sharedClosed: Promise<void> | undefined;
  #draining = false;

  constructor(private readonly context: Context) {
    this.#slots = new PQueue({ concurrency: context.maxRunning });
  }

  /** Takes up what dead processes left and, given a shared queue, what any replica starts. */
  async adopt(join?: (run: (job: Job) => Promise<void>) => Promise<SharedQueue>): Promise<void> {
    await loadGraphs();
    this.#shared = await join?.((job) => this.#run(job));
    await this.#write(releaseDeadOwners).catch(this.context.onError);
    await this.#keepUp();
  }

  requireOpen(): void {
    if (this.#draining) throw new PlenumError("busy", "Plenum is shutting down. Try again in a moment.");
  }

  /** Throws `busy` unless one more turn may start. Inside the write that starts it, the bound is exact on SQLite. */
  async admit(db: Db): Promise<void> {
    this.requireOpen();
    const { maxQueued } = this.context;
    if ((await countQueued(db)) < maxQueued) return;
    throw new PlenumError("busy", `Too many cases are waiting: MAX_QUEUED_CASES is ${maxQueued}. Try again later.`);
  }

  /** The job is already stored under a lease, so one that gets lost here is found again as an orphan. */
  start({ key, ticket, trace }: Job, known?: Known): void {
    // A case that has to wait is not kept in memory.
    const waits = this.#slots.pending >= this.context.maxRunning;
    if (this.#shared && !this.#draining) this.#shared.add({ key, ticket, trace }).catch(this.context.onError);
    else void this.#run({ key, ticket, trace }, waits ? undefined : known);
  }

  async drain(graceMs: number): Promise<void> {
    this.#draining = true;
    this.#sharedClosed ??= this.#shared?.close();
    const idle = this.#slots.onIdle();
    await Promise.race([idle, sleep(graceMs, undefined, { ref: false })]);
    for (const { stop } of this.#runs) stop.abort();
    await idle;
  }

  async close(): Promise<void> {
    await this.drain(0);
    await Promise.all([this.#stopUpkeep(), this.#sharedClosed]);
    // The last upkeep may have adopted cases, which are now being handed back.
    await this.#slots.onIdle();
  }

  #write<Result>(work: Work<Result>): Promise<Result> {
    return this.context.database.write(work, { repeatable: true });
  }

  async #run(job: Job, known?: Known): Promise<void> {
    const { watch, onError } = this.context;
    const run = { ...job, stop: new AbortController() };
    this.#runs.add(run);
    await this.#slots.add(async () => {
      try {
        const row = !this.#draining && (await this.#write((db) => claim(db, job)));
        if (row) await continueTrace(job.trace, () => runAttempt(this.context, row, run.stop, known));
        this.#runs.delete(run);
        if (this.#draining) await this.#write((db) => setLeases(db, [job.key], "released"));
      } catch (error) {
        this.#runs.delete(run);
        onError(error);
        if (error instanceof PlenumError) watch.publish(job.key, error);
      }
    });
  }

  async #keepUp(): Promise<void> {
    const adopts = this.context.adopt && !this.#draining;
    if (!adopts && this.#runs.size === 0) return;
    try {
      const orphans = await this.#write(async (db) => {
        const keys = [...this.#runs].map(({ key }) => key);
        if (keys.length) await setLeases(db, keys, "renewed");
        return adopts ? takeOrphans(db) : [];
      });
      for (const job of orphans) this.start(job);
    } catch (error) {
      this.context.onError(error);
    }
  }
}
