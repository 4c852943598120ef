import PQueue from "p-queue";
import type { Context } from "./cases.ts";
import { repeat } from "./repeat.ts";
import type { Known } from "./run-attempt.ts";
import type { Queue, Run } from "./runner.ts";
import type { Work } from "./store/database.ts";
import { type Job, newLease, releaseDeadOwners, setLeases, takeOrphans } from "./store/leases.ts";

const UPKEEP_MS = 1000;

/**
 * The in-process queue, which commands use, and servers on SQLite. It runs its jobs here and renews their leases. A
 * server also takes up the cases whose leases have expired.
 */
export async function openLeaseQueue({ database, adopt, maxRunning, onError }: Context, run: Run): Promise<Queue> {
  const slots = new PQueue({ concurrency: maxRunning });
  const held = new Set<Job>();
  let isFinishing = false;
  const write = <Result>(work: Work<Result>) => database.write(work, { repeatable: true });

  function add(job: Job, known?: Known): void {
    // A case that has to wait is not kept in memory.
    const kept = slots.pending < maxRunning ? known : undefined;
    held.add(job);
    void slots.add(async () => {
      await run(job, newLease, kept);
      held.delete(job);
      if (isFinishing) await write((db) => setLeases(db, [job.key], "released")).catch(onError);
    });
  }

  async function keepUp(): Promise<void> {
    const adopts = adopt && !isFinishing;
    if (!adopts && held.size === 0) return;
    const orphans = await write(async (db) => {
      const keys = [...held].map(({ key }) => key);
      if (keys.length) await setLeases(db, keys, "renewed");
      return adopts ? takeOrphans(db) : [];
    });
    for (const job of orphans) add(job);
  }

  if (adopt) await write(releaseDeadOwners).then(keepUp).catch(onError);
  const stopUpkeep = repeat(UPKEEP_MS, () => keepUp().catch(onError));
  return {
    add,
    finish() {
      isFinishing = true;
      return slots.onIdle();
    },
    async close() {
      await stopUpkeep();
      // The last upkeep may have adopted cases, which are now being handed back.
      await slots.onIdle();
    },
  };
}
