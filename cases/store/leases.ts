import { hostname } from "node:os";
import type { TraceHeaders } from "../../tracing/propagation.ts";
import type { CaseRow, Db } from "./database.ts";

/** A running case whose lease has run out has lost its process. */
const LEASE_MS = 10_000;

/**
 * A case to run. The job is out of date once the case has a newer `ticket`. `trace` continues the trace of whoever
 * started it.
 */
export type Job = Pick<CaseRow, "key" | "ticket"> & { trace?: TraceHeaders };

const HOST = `@${hostname()}`;
const OWNER = `${process.pid}:${performance.timeOrigin}${HOST}`;

export const newLease = () => ({ owner: OWNER, lease_until: Date.now() + LEASE_MS });

/** A lease that never expires, for a case that BullMQ has handed out and will recover by itself. */
export const noLease = () => ({ owner: OWNER, lease_until: Number.MAX_SAFE_INTEGER });

export type Hold = typeof newLease;

const running = (db: Db) => db.updateTable("cases").where("status", "=", "running");

/** Starts an attempt, which ends any other. Gives nothing if the job is out of date, or has had `most` attempts. */
export const claim = (db: Db, { key, ticket }: Job, hold: Hold, most = 2 ** 31 - 1): Promise<CaseRow | undefined> =>
  running(db)
    .set((row) => ({ ...hold(), epoch: row("epoch", "+", 1), attempts: row("attempts", "+", 1) }))
    .where("key", "=", key)
    .where("ticket", "=", ticket)
    .where("attempts", "<", most)
    .returningAll()
    .executeTakeFirst();

/** Takes an attempt off the case's count, because a shutdown stopped it and the case was not at fault. */
export async function forgiveAttempt(db: Db, { key, epoch }: CaseRow): Promise<void> {
  await running(db)
    .set((row) => ({ attempts: row("attempts", "-", 1) }))
    .where("key", "=", key)
    .where("epoch", "=", epoch)
    .execute();
}

/** Whether the job's case is still to be run. */
export async function isDue(db: Db, { key, ticket }: Job): Promise<boolean> {
  const row = await db.selectFrom("cases").select(["status", "ticket"]).where("key", "=", key).executeTakeFirst();
  return row?.status === "running" && row.ticket === ticket;
}

export async function setLeases(db: Db, keys: number[], to: "renewed" | "released"): Promise<void> {
  await running(db)
    .set(to === "renewed" ? newLease() : { lease_until: 0 })
    .where("key", "in", keys)
    .where("owner", "=", OWNER)
    .execute();
}

export async function takeOrphans(db: Db): Promise<Job[]> {
  const jobs = await running(db)
    .set(newLease())
    .where("lease_until", "<", Date.now())
    .returning(["key", "ticket"])
    .execute();
  return jobs.sort((a, b) => a.key - b.key);
}

/** Ends the leases of this machine's dead processes, so that a restart need not wait for them. */
export async function releaseDeadOwners(db: Db): Promise<void> {
  const rows = await db.selectFrom("cases").select("owner").distinct().where("status", "=", "running").execute();
  const dead = rows.map(({ owner }) => owner).filter(isDead);
  if (dead.length) await running(db).set({ lease_until: 0 }).where("owner", "in", dead).execute();
}

export const isOrphan = (row: CaseRow): boolean => row.status === "running" && isLapsed(row);

export const isLapsed = ({ lease_until, owner }: Pick<CaseRow, "lease_until" | "owner">): boolean =>
  lease_until < Date.now() || isDead(owner);

function isDead(owner: string | null): boolean {
  if (!owner?.endsWith(HOST)) return false;
  const pid = Number.parseInt(owner, 10);
  // A restarted container gives its process the same id again.
  if (pid === process.pid) return owner !== OWNER;
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** The running cases that no attempt has taken up yet. */
export async function countQueued(db: Db): Promise<number> {
  const { count } = await db
    .selectFrom("cases")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .where("status", "=", "running")
    .whereRef("epoch", "=", "ticket")
    .executeTakeFirstOrThrow();
  return count;
}
