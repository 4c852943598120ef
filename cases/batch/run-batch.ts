import { setTimeout as sleep } from "node:timers/promises";
import type { BatchRow, RowOutcome } from "../../contracts/batch.ts";
import type { Case } from "../../contracts/case.ts";
import type { Upload } from "../../contracts/document.ts";
import { PlenumError, toFailure } from "../../contracts/errors.ts";
import type { Language } from "../../contracts/language.ts";
import type { Cases } from "../cases.ts";
import { requirePerson } from "../people.ts";
import { findRowCase, followAssignee, hasWorkLeft, openRow, type RowOptions, takeUp } from "./open-row.ts";
import { Refusal, wordedForRow } from "./refusal.ts";

/** The batch stops after this many cases in a row could not reach the model, since the rest would fail too. */
export const MAX_UNREACHED = 10;
/** How long to wait before checking again on a full queue, or on a case that another process is running. */
const PATIENCE_MS = 2000;
/** These errors concern one row. Any other, such as a full disk, would hit every row, and so stops the batch. */
const OF_ONE_ROW = ["bad_request", "unreadable_document", "too_large", "not_found", "damaged_case", "bad_settings"];

export interface BatchRun extends RowOptions {
  /** Stops the run. Cases that are under way stay stored, for the next run or a server to finish. */
  signal: AbortSignal;
  concurrency: number;
  /** The language of the rows' errors. */
  language?: Language;
  /** True for `--dry-run`, in which `surveyRows` must not change anything, not even an assignee. */
  isDry?: boolean;
  readFiles(row: BatchRow): Promise<Upload[]>;
}

export interface Progress {
  row: BatchRow;
  outcome: RowOutcome;
}

const isOfOneRow = (error: unknown): error is PlenumError =>
  error instanceof PlenumError && OF_ONE_ROW.includes(error.code);

/** Gives an error to each row whose assignee does not exist, so that a preview shows it before anything is started. */
export async function checkAssignees(cases: Cases, rows: BatchRow[], language?: Language): Promise<BatchRow[]> {
  const check = await assigneeCheck(cases);
  const refuse = (row: BatchRow) => (error: PlenumError) => ({
    ...row,
    error: toFailure(wordedForRow(error, language)),
  });
  return Promise.all(rows.map((row) => (row.error ? row : check(row).then(() => row, refuse(row)))));
}

/** Returns a function that throws for a row with an unknown assignee. Without a full list of people, any name passes. */
async function assigneeCheck(cases: Cases) {
  const { people, complete } = await cases.people();
  return async ({ assignee }: BatchRow) => {
    if (assignee && complete) await requirePerson({ people: () => people }, assignee);
  };
}

/** Finds the case that each row already has, and returns the rows that have work left as `due`. It starts no case. */
export async function surveyRows(run: BatchRun, rows: BatchRow[]): Promise<{ all: Progress[]; due: Progress[] }> {
  const all = rows.map((row): Progress => ({ row, outcome: { row: row.row, error: row.error?.message } }));
  const due: Progress[] = [];
  const checkAssignee = await assigneeCheck(run.cases);
  for (const each of all) {
    run.signal.throwIfAborted();
    const { row, outcome } = each;
    if (row.error) continue;
    try {
      const files = await run.readFiles(row);
      const known = await findRowCase(run, row, files);
      outcome.case = known?.id;
      if (!known) await checkAssignee(row);
      if (!known || hasWorkLeft(run, known, files)) due.push(each);
      else if (!run.isDry) await followAssignee(run.cases, known, row);
    } catch (error) {
      if (!isOfOneRow(error)) throw error;
      outcome.error = wordedForRow(error, run.language).message;
    }
  }
  return { all, due };
}

/**
 * Runs the rows in order, a few at once, and fills in their outcomes. `gaveUp` is true if it stopped because the model
 * could not be reached.
 */
export async function runRows(
  run: BatchRun,
  due: Progress[],
  onEnded: (progress: Progress, ended?: Case) => void,
): Promise<{ gaveUp: boolean }> {
  const waiting = due.values();
  let [unreached, gaveUp, hasThrown] = [0, false, false];
  async function work(): Promise<void> {
    for (const each of waiting) {
      gaveUp ||= unreached >= MAX_UNREACHED;
      if (gaveUp || hasThrown || run.signal.aborted) return;
      try {
        const ended = await runRow(run, each);
        unreached = ended.turns.at(-1)?.error?.code === "model_unreachable" ? unreached + 1 : 0;
        onEnded(each, ended);
      } catch (error) {
        if (run.signal.aborted) {
          if (each.outcome.case) each.outcome.error = new Refusal("stopped").wordedFor(run).message;
          return;
        }
        hasThrown ||= !isOfOneRow(error);
        if (!isOfOneRow(error)) throw error;
        each.outcome.error = wordedForRow(error, run.language).message;
        onEnded(each);
      }
    }
  }
  const workers = Array.from({ length: run.concurrency }, work);
  await Promise.allSettled(workers);
  await Promise.all(workers);
  return { gaveUp };
}

async function runRow(run: BatchRun, { row, outcome }: Progress): Promise<Case> {
  const { cases, signal } = run;
  let opened = await whenThereIsRoom(async () => openRow(run, row, await run.readFiles(row)), signal);
  outcome.case = opened.case.id;
  // Another process is running the case. If that process dies, this one takes over.
  while (opened.outcome === "kept" && opened.case.status === "running") {
    await sleep(PATIENCE_MS, null, { signal });
    const current = await cases.get(outcome.case);
    if (current.status !== "running") return current;
    opened = await whenThereIsRoom(() => takeUp(run, current), signal);
  }
  const ended = await cases.settled(outcome.case, signal);
  if (ended.status === "running") signal.throwIfAborted();
  return ended;
}

async function whenThereIsRoom<Result>(start: () => Promise<Result>, signal: AbortSignal): Promise<Result> {
  for (;;) {
    try {
      return await start();
    } catch (error) {
      if (!(error instanceof PlenumError) || error.code !== "busy") throw error;
      await sleep(PATIENCE_MS, null, { signal });
    }
  }
}
