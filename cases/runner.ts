import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { PlenumError } from "../contracts/errors.ts";
import { continueTrace } from "../tracing/propagation.ts";
import type { Context } from "./cases.ts";
import { type Known, runAttempt } from "./run-attempt.ts";
import type { Db, Work } from "./store/database.ts";
import { claim, countQueued, forgiveAttempt, type Hold, isDue, type Job } from "./store/leases.ts";

/** After this many attempts in a row were cut short, the case is suspected of crashing its process. */
const SUSPECT_ATTEMPTS = 2;

/** Makes one attempt at a job's case. `hold` gives the lease to claim it with. It never throws. */
export type Run = (job: Job, hold: Hold, known?: Known) => Promise<void>;

/** Hands out jobs, a bounded number at once, and hands out again those whose process has died. */
export interface Queue {
  /**
   * Adds a job. Its case is already stored with a lease, so if the job is lost, the case is found again when the lease
   * expires.
   */
  add(job: Job, known?: Known): void;
  /** Takes no more jobs, and resolves when those that it took have ended. */
  finish(): Promise<void>;
  close(): Promise<void>;
}

/** Runs the cases that its queue hands to this process. */
export class Runner {
  readonly #stops = new Set<AbortController>();
  /**
   * Cases that are suspected of crashing the process run one at a time until they have a result, so that the next crash
   * counts against only one.
   */
  readonly #suspects = new PQueue({ concurrency: 1 });
  #queue!: Queue;
  #finished: Promise<void> | undefined;

  private constructor(private readonly context: Context) {}

  static async open(context: Context, openQueue: (run: Run) => Promise<Queue>): Promise<Runner> {
    const runner = new Runner(context);
    runner.#queue = await openQueue((job, hold, known) => runner.#run(job, hold, known));
    return runner;
  }

  requireOpen(): void {
    if (this.#finished) throw new PlenumError("busy", "Plenum is shutting down. Try again in a moment.");
  }

  /**
   * Throws `busy` if the queue is full. Call it inside the write that starts the turn, which makes the limit exact on
   * SQLite.
   */
  async admit(db: Db): Promise<void> {
    this.requireOpen();
    const { maxQueued } = this.context;
    if ((await countQueued(db)) < maxQueued) return;
    const most = maxQueued.toLocaleString("en-US");
    throw new PlenumError(
      "busy",
      `Too many cases are waiting: at most ${most} may (MAX_QUEUED_CASES). Try again later.`,
    );
  }

  start({ key, ticket, trace }: Job, known?: Known): void {
    this.#queue.add({ key, ticket, trace }, known);
  }

  async drain(graceMs: number): Promise<void> {
    this.#finished ??= this.#queue.finish();
    await Promise.race([this.#finished, sleep(graceMs, undefined, { ref: false })]);
    for (const stop of this.#stops) stop.abort();
    await this.#finished;
  }

  async close(): Promise<void> {
    await this.drain(0);
    await this.#queue.close();
  }

  async #run(job: Job, hold: Hold, known?: Known): Promise<void> {
    const { database, watch, onError } = this.context;
    const write = <Result>(work: Work<Result>) => database.write(work, { repeatable: true });
    const claimUnlessDraining = (most?: number) => !this.#finished && write((db) => claim(db, job, hold, most));
    const stop = new AbortController();
    let admitNextSuspect = () => {};
    this.#stops.add(stop);
    try {
      let row = await claimUnlessDraining(SUSPECT_ATTEMPTS);
      if (row === undefined && (await database.read((db) => isDue(db, job)))) {
        admitNextSuspect = await new Promise((enter) => this.#suspects.add(() => new Promise<void>(enter)));
        row = await claimUnlessDraining();
      }
      if (!row) return;
      const attempt = { row, stop, known, onResult: admitNextSuspect };
      await continueTrace(job.trace, () => runAttempt(this.context, attempt));
      if (this.#finished) await write((db) => forgiveAttempt(db, attempt.row));
    } catch (error) {
      onError(error);
      if (error instanceof PlenumError) watch.publish(job.key, error);
    } finally {
      admitNextSuspect();
      this.#stops.delete(stop);
    }
  }
}
