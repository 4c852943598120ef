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
/** A job lasts for as long as its case is running. The case counts its own attempts. */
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

  /** Storing a case and queueing it are two writes, and a command never queues its own. Such a case's lease runs out. */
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
