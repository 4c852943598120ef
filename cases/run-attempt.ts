import { isDeepStrictEqual } from "node:util";
import { applyCaseEvent, applyTurnEvent } from "../contracts/apply-event.ts";
import { type Case, statusAfter, type Turn } from "../contracts/case.ts";
import { PlenumError, toFailure } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Team } from "../team-files/team.ts";
import type { Context } from "./cases.ts";
import { caseChanged, changeCase, countFiles, latestTurn } from "./change-case.ts";
import { earlierTurns } from "./earlier-turns.ts";
import { verifiedCreator } from "./people.ts";
import { readStoredDocuments } from "./store/attachments.ts";
import { infoOf, readSetup } from "./store/case-rows.ts";
import { type CaseRow, isDiskFull } from "./store/database.ts";
import { appendEvents, readCase } from "./store/event-log.ts";
import { teamOfCase } from "./team-of-case.ts";
import { requireModel, stop as stopCase } from "./transitions.ts";

/** A turn fails after this many attempts in a row with no result, so that a case cannot crash its process forever. */
const MAX_ATTEMPTS = 5;
const BROUGHT_DOWN =
  `The process that ran this turn crashed, froze or lost its database ${MAX_ATTEMPTS} times in a row, so the turn was ` +
  "stopped to spare the other cases. A tool or a very large file may be the cause: see the server's log.";

let graphs: Promise<typeof import("../graphs/run-turn.ts")> | undefined;

/** LangGraph is slow to load, and a command that only reads or decides cases does without it. */
export function loadGraphs() {
  graphs ??= import("../graphs/run-turn.ts");
  return graphs;
}

/** What the call that started a turn had already loaded. It spares the first attempt from reading it again. */
export interface Known {
  team?: Team;
  case: Case;
  lastEvent: number;
}

interface Attempt {
  /** The case's row as it was when this attempt claimed it. */
  row: CaseRow;
  stop: AbortController;
  known?: Known;
  /** Called when a task's result has been stored. */
  onResult(): void;
}

/**
 * Runs a claimed case until it ends or waits for a person. If `stop` is aborted or the database is unreachable, the
 * case stays `running` for a later attempt. It never throws.
 */
export async function runAttempt(context: Context, attempt: Attempt): Promise<void> {
  const { row, stop } = attempt;
  const { watch, onError } = context;
  const unsubscribe = watch.subscribe(row.key, (news) => {
    if (news === "gone" || ("epoch" in news && news.epoch > row.epoch)) stop.abort();
  });
  try {
    await advance(context, attempt);
  } catch (error) {
    if (isMoot(error)) return;
    onError(error, row.id);
    const mayPass = error instanceof PlenumError && error.code === "storage_failed" && !isDiskFull(error);
    if (mayPass) watch.publish(row.key, error);
    else await fail(context, row, error).catch((cause) => isMoot(cause) || watch.publish(row.key, cause));
  } finally {
    unsubscribe();
  }
}

/** The case was deleted, stopped or taken over meanwhile. */
const isMoot = (error: unknown) => error instanceof PlenumError && ["not_found", "conflict"].includes(error.code);

async function advance(context: Context, attempt: Attempt): Promise<void> {
  const { row, stop, known } = attempt;
  if (row.attempts > MAX_ATTEMPTS) throw new PlenumError("internal", BROUGHT_DOWN);
  const { current, setup } = await context.database.read(async (db) => ({
    current: known?.lastEvent === row.last_event ? known.case : await readCase(db, row),
    setup: await readSetup(db, row),
  }));
  const attachments = await readStoredDocuments(context.database, row, countFiles(current));
  const stored = latestTurn(current);
  requireModel(stored, context.models);
  const team = known?.team ?? (await teamOfCase(context, row));
  const notes = noteChangedFiles(stored, team);
  const turn = notes.reduce(applyTurnEvent, stored);
  const { streamTurn } = await loadGraphs();
  const events = streamTurn({
    team,
    models: context.models,
    turn,
    earlier: earlierTurns(current, setup, stored),
    attachments,
    caseId: row.id,
    context: setup.context,
    caller: verifiedCreator(current),
    signal: stop.signal,
  });
  const writer = new TurnWriter(context, attempt, current);
  for (const event of notes) writer.push(event);
  try {
    // The last events of an aborted run are dropped. Whoever stopped it has closed the turn, or is continuing it.
    for await (const event of events) if (!stop.signal.aborted) writer.push(event);
  } finally {
    await writer.flush();
  }
}

/** A turn keeps the prompts that it began with, but goes on with the team's documents and tools as they are now. */
function noteChangedFiles({ team: { hashes: before }, notices = [] }: Turn, { hashes: now }: Team): TurnEvent[] {
  const changes = {
    removed: Object.keys(before).filter((file) => !now[file]),
    changed: Object.keys(before).filter((file) => now[file] && now[file] !== before[file]),
    added: Object.keys(now).filter((file) => !before[file]),
  };
  const note = notice("documents_changed", changes);
  const isNews = Object.values(changes).flat().length > 0 && !notices.some((said) => isDeepStrictEqual(said, note));
  return isNews ? [{ type: "turn.noted", notice: note }] : [];
}

async function fail(context: Context, claimed: CaseRow, error: unknown): Promise<void> {
  const { id, key, epoch } = claimed;
  await changeCase(context, id, (current, row) => {
    if (row.key !== key || row.epoch !== epoch || row.status !== "running") {
      throw new PlenumError("conflict", `Case ${id} has moved on.`);
    }
    return stopCase(current, "failed", toFailure(error));
  }).catch(async (cause) => {
    if (toFailure(cause).code !== "damaged_case") throw cause;
    // A damaged turn cannot be read, so it cannot be closed. The case must stop running all the same.
    await context.database.write((db) => appendEvents(db, claimed, [caseChanged(infoOf(claimed), "failed")]));
  });
}

const isResult = ({ type }: TurnEvent) => type === "task.finished";

/**
 * Stores an attempt's events in order without holding up its run: those that arrive during one write go in the next.
 * When a write is refused or fails it aborts `stop` and writes no more, since a failed commit may yet have happened.
 */
class TurnWriter {
  #waiting: TurnEvent[] = [];
  #written = Promise.resolve();

  constructor(
    private readonly context: Context,
    private readonly attempt: Attempt,
    private readonly before: Case,
  ) {}

  push(event: TurnEvent): void {
    if (this.#waiting.push(event) > 1) return;
    this.#written = this.#written.then(() => this.#write());
    this.#written.catch((error) => this.attempt.stop.abort(error));
  }

  /** Throws the failure of any write. */
  flush(): Promise<void> {
    return this.#written;
  }

  async #write(): Promise<void> {
    const { database, watch } = this.context;
    let events: TurnEvent[] | undefined;
    const row = await database.write(
      async (db) => {
        events ??= this.#waiting.splice(0);
        const row = await appendEvents(db, this.attempt.row, events, events.some(isResult) ? { attempts: 1 } : {});
        const end = events.find((event) => event.type === "turn.finished");
        if (!row || !end) return row;
        const ended = applyCaseEvent(this.before, end);
        const changed = caseChanged(infoOf(row), statusAfter(latestTurn(ended)));
        return appendEvents(db, row, [changed], { waiting_actions: ended.waitingActions });
      },
      { repeatable: true },
    );
    if (!row) return this.attempt.stop.abort();
    watch.publish(row.key, row);
    if (events?.some(isResult)) this.attempt.onResult();
  }
}
