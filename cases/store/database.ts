import type { Expression, Generated, Kysely, Selectable, SqlBool } from "kysely";
import type { CaseStatus } from "../../contracts/case.ts";
import { messageOf, PlenumError } from "../../contracts/errors.ts";

/** Text that people wrote is stored as JSON, which carries NUL and lone surrogates through both databases. */
type Json = string;

export interface Tables {
  migrations: { version: number };
  cases: {
    /** Rises with each case, and is never reused. */
    key: Generated<number>;
    id: string;
    team: Json;
    /** The team's folder, where its name would not find it. */
    folder: string | null;
    /** A digest of the caller's label. */
    thread: string | null;
    title: Json;
    status: CaseStatus;
    created_at: string;
    updated_at: string;
    created_by: Json | null;
    assignee: Json | null;
    waiting_actions: Generated<number>;
    last_event: Generated<number>;
    /**
     * Rises with each attempt, and with each change of status. An attempt can write only while the epoch is the one
     * that it claimed.
     */
    epoch: Generated<number>;
    /** The epoch in which the case last became `running`. */
    ticket: Generated<number>;
    /** The number of attempts since the last result, not counting those that a shutdown stopped. */
    attempts: Generated<number>;
    /** The process that started or took up the case last. */
    owner: string | null;
    lease_until: Generated<number>;
  };
  setups: { case_key: number; setup: Json };
  events: { case_key: number; id: number; type: string; event: Json };
  /** A small file is whole in its row. A large one has its bytes and its document's passages in `parts`. */
  attachments: {
    case_key: number;
    position: number;
    name: Json;
    document: Json;
    bytes: Uint8Array;
    file: string | null;
    byte_parts: number;
    passage_parts: number;
  };
  parts: { file: string; kind: "bytes" | "passages"; position: number; data: Uint8Array };
  /** What is to be cleared from the disk after the time `due`: a deleted case, or a file that belongs to no case. */
  leftovers: { id: string; due: number };
  submissions: { digest: string; fingerprint: string; case_key: number; turn: number; after_event: number };
  /** An approved action whose tool is running. If its lease runs out, its process has died. */
  running_actions: { case_key: number; action: string; owner: string; lease_until: number };
  /** It has no foreign key, since it outlasts a case. */
  audit: { key: Generated<number>; case_id: string | null; team: Json; entry: Json };
  /** `rowid` is the case's key, under the name that FTS5 gives it. */
  search: { rowid: number; terms: string };
}

export type Db = Kysely<Tables>;
export type CaseRow = Selectable<Tables["cases"]>;
export type Work<Result> = (db: Db) => Promise<Result>;

/**
 * The interface that hides the differences between SQLite and Postgres. `read` and `write` throw only `PlenumError`s.
 */
export interface Database {
  readonly kind: "sqlite" | "postgres";
  /** Where it is, without credentials. */
  readonly place: string;
  read<Result>(work: Work<Result>): Promise<Result>;
  /**
   * Runs `work` in a transaction. It must wait for nothing but its own queries, and may be run again after a rollback.
   * Every write survives a crash of the process. It also survives a power cut, unless it is marked `repeatable`, which
   * means that losing it only causes work to be done again.
   */
  write<Result>(work: Work<Result>, options?: { repeatable: true }): Promise<Result>;
  /** True of the `search` rows that hold every term. */
  holdsTerms(terms: string[]): Expression<SqlBool>;
  /** Clears deleted rows from the database's own log. False if another program still reads from it. */
  scrub(): Promise<boolean>;
  /** True if the disk is nearly full. It is false if the free space is unknown. */
  looksFull(): Promise<boolean>;
  close(): Promise<void>;
}

/** Node's, SQLite's and Postgres's codes. SQLite reports a quota or a file size limit as a failed write. */
const NO_ROOM = /^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE)|53100)$/;

export const codeOf = (error: unknown) => (error instanceof Error && "code" in error ? String(error.code) : "");

export const isDiskFull = (error: unknown): boolean =>
  error instanceof PlenumError && NO_ROOM.test(codeOf(error.cause));

/** SQLite's codes for a lock that another connection holds. */
export const isBusy = (error: unknown) => codeOf(error).startsWith("SQLITE_BUSY");

/** `remedy` replaces the general advice. */
export function storageError(cause: unknown, place: string, remedy?: string): PlenumError {
  if (cause instanceof PlenumError) return cause;
  const reason = messageOf(cause) || codeOf(cause);
  const message = NO_ROOM.test(codeOf(cause))
    ? `The disk that holds ${place} is full (${reason}). Stored cases are safe. Free some space, then try again.`
    : `Cannot use the database at ${place}: ${reason}. ${remedy ?? "Check it, and PLENUM_DATA_DIR or PLENUM_DATABASE_URL."}`;
  return new PlenumError("storage_failed", message, { cause });
}

/** A damaged case has a code of its own, because retrying would not help as it may after `storage_failed`. */
export const damaged = (id: string, cause?: unknown) =>
  new PlenumError("damaged_case", `Case ${id} is damaged in the database. Restore it from a backup, or delete it.`, {
    cause,
  });

/** Runs code that parses a case's stored rows, and reports any failure as a damaged case. */
export function decodeCase<Value>(id: string, decode: () => Value): Value {
  try {
    return decode();
  } catch (error) {
    throw damaged(id, error);
  }
}
