import { Queue as BullQueue, createPostgresBackend, runMigrations, Worker } from "bullmq";
import type { Context } from "./cases.ts";
import { repeat } from "./repeat.ts";
import type { Queue, Run } from "./runner.ts";
import { storageError } from "./store/database.ts";
import { isDue, type Job, noLease, takeOrphans } from "./store/leases.ts";
import { connectPostgres } from "./store/open-postgres.ts";

const QUEUE = "plenum-cases";
/** BullMQ looks for its tables here whenever it is given a pool. */
const SCHEMA = "bullmq";
const LOCK_MS = 6000;
const SWEEP_MS = 1000;
/** BullMQ retries a job for as long as its case is running, because the case counts its own attempts. */
const WITHOUT_END = 1_000_000;

/** The queue of the servers on one Postgres. BullMQ hands out each case, and recovers it from a dead or frozen replica. */
export async function openBullmqQueue(
  { database, maxRunning, onError }: Context,
  run: Run,
  url: string,
): Promise<Queue> {
  const connection = connectPostgres(url, SCHEMA);
  try {
    const client = await connection.connect();
    await runMigrations(client, SCHEMA).finally(() => client.release());
  } catch (error) {
    await connection.end();
    throw storageError(error, database.place);
  }
  const defaultJobOptions = { attempts: WITHOUT_END, backoff: 500, removeOnComplete: true, removeOnFail: true };
  const queue = new BullQueue(QUEUE, { connection, defaultJobOptions }, createPostgresBackend).on("error", onError);
  const worker = new Worker(
    QUEUE,
    async ({ data: job }: { data: Job }) => {
      await run(job, noLease);
      if (await database.read((db) => isDue(db, job))) throw new Error("The attempt ended before the turn did.");
    },
    {
      connection,
      concurrency: maxRunning,
      lockDuration: LOCK_MS,
      lockRenewTime: LOCK_MS / 3,
      stalledInterval: 1000,
      runRetryDelay: 1000,
      maxStalledCount: WITHOUT_END,
    },
    createPostgresBackend,
  ).on("error", onError);
  await Promise.all([queue.waitUntilReady(), worker.waitUntilReady()]);

  // BullMQ drops a job whose id it still holds, so the sweep does not queue a waiting case twice.
  const add = (job: Job) => void queue.add("run", job, { jobId: `${job.key}-${job.ticket}` }).catch(onError);

  /**
   * Queues the cases whose leases have expired. That happens when a process dies between storing a case and queueing
   * it, or when a command that ran its own case is killed.
   */
  async function sweep(): Promise<void> {
    for (const job of await database.write(takeOrphans, { repeatable: true })) add(job);
  }
  await sweep().catch(onError);
  const stopSweeping = repeat(SWEEP_MS, () => sweep().catch(onError));

  return {
    add,
    finish: () => worker.close(),
    async close() {
      await stopSweeping();
      await queue.close();
      await connection.end();
    },
  };
}
