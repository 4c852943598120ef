import { createPostgresBackend, Queue, runMigrations, Worker } from "bullmq";
import type { Context } from "./context.ts";
import type { SharedQueue } from "./runner.ts";
import { connectPostgres } from "./store/connect-postgres.ts";
import { storageError } from "./store/database.ts";
import type { Job } from "./store/leases.ts";

const QUEUE = "plenum-cases";
/** BullMQ looks for its tables here whenever it is given a pool. */
const SCHEMA = "bullmq";
const LOCK_MS = 6000;

export async function joinBullmq(
  { database, maxRunning, onError }: Context,
  url: string,
  run: (job: Job) => Promise<void>,
): Promise<SharedQueue> {
  const connection = connectPostgres(url, SCHEMA);
  try {
    const client = await connection.connect();
    await runMigrations(client, SCHEMA).finally(() => client.release());
  } catch (error) {
    await connection.end();
    throw storageError(error, database.place);
  }
  const queue = new Queue(QUEUE, { connection }, createPostgresBackend).on("error", onError);
  const worker = new Worker(
    QUEUE,
    ({ data }) => run(data),
    {
      connection,
      concurrency: maxRunning,
      lockDuration: LOCK_MS,
      lockRenewTime: LOCK_MS / 3,
      stalledInterval: 1000,
      runRetryDelay: 1000,
      // The case counts its own attempts.
      maxStalledCount: 1000,
    },
    createPostgresBackend,
  ).on("error", onError);
  await Promise.all([queue.waitUntilReady(), worker.waitUntilReady()]);
  return {
    async add(job) {
      // BullMQ drops a job whose id it still holds, so an orphan that is only waiting is not queued twice.
      await queue.add("run", job, { jobId: `${job.key}-${job.ticket}`, removeOnComplete: true, removeOnFail: true });
    },
    async close() {
      await worker.close();
      await queue.close();
      await connection.end();
    },
  };
}
