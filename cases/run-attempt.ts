import type { Case } from "../contracts/case.ts";
import { PlenumError, toFailure } from "../contracts/errors.ts";
import type { Team } from "../team-files/team.ts";
import { requireModel, stop as stopCase } from "./actions.ts";
import { changeCase, latestTurn } from "./change-case.ts";
import { chatTurns } from "./chat-turns.ts";
import type { Context } from "./context.ts";
import { readDocuments } from "./store/attachments.ts";
import { readSetup } from "./store/case-rows.ts";
import { type CaseRow, isDiskFull } from "./store/database.ts";
import { readCase } from "./store/event-log.ts";
import { teamOfCase } from "./team-of-case.ts";
import { TurnWriter } from "./turn-writer.ts";

/** In a row with no result. A case that kills its process must not do so for ever. */
const MAX_ATTEMPTS = 20;

let graphs: Promise<typeof import("../graphs/run-turn.ts")> | undefined;

/** LangGraph is slow to load, and a command that only reads or decides cases does without it. */
export function loadGraphs() {
  graphs ??= import("../graphs/run-turn.ts");
  return graphs;
}

/** What the action that started a turn had in hand, which spares the first attempt reading it again. */
export interface Known {
  team?: Team;
  case: Case;
  lastEvent: number;
}

/**
 * Advances a claimed case to its next pause. If `stop` is aborted, or the database is away, the case is left running
 * for a later attempt. Never throws.
 */
export async function runAttempt(context: Context, row: CaseRow, stop: AbortController, known?: Known): Promise<void> {
  const { watch, onError } = context;
  const unsubscribe = watch.subscribe(row.key, (news) => {
    if (news === "gone" || ("epoch" in news && news.epoch > row.epoch)) stop.abort();
  });
  try {
    await advance(context, row, stop, known);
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

async function advance(context: Context, row: CaseRow, stop: AbortController, known?: Known): Promise<void> {
  if (row.attempts > MAX_ATTEMPTS) {
    const message = `The turn was interrupted ${MAX_ATTEMPTS} times with no progress. See the log, then resume it.`;
    throw new PlenumError("internal", message);
  }
  const { current, setup, attachments } = await context.database.read(async (db) => {
    const current = known?.lastEvent === row.last_event ? known.case : await readCase(db, row);
    const hasFiles = current.turns.some(({ attachments }) => attachments.length);
    return { current, setup: await readSetup(db, row), attachments: hasFiles ? await readDocuments(db, row.key) : [] };
  });
  const turn = latestTurn(current);
  requireModel(turn, context.models);
  const { streamTurn } = await loadGraphs();
  const events = streamTurn({
    team: known?.team ?? (await teamOfCase(context, row)),
    models: context.models,
    turn,
    earlier: [...chatTurns(setup, turn), ...current.turns.slice(0, -1)],
    attachments,
    caseId: row.id,
    context: setup.context,
    signal: stop.signal,
  });
  const writer = new TurnWriter(context, row, turn, stop);
  try {
    // What an aborted run says of its own end is not the case's: whoever stopped it has closed the turn, or runs it on.
    for await (const event of events) if (!stop.signal.aborted) writer.push(event);
  } finally {
    await writer.flush();
  }
}

function fail(context: Context, { id, key, epoch }: CaseRow, error: unknown) {
  return changeCase(context, id, (current, row) => {
    if (row.key !== key || row.epoch !== epoch || row.status !== "running") {
      throw new PlenumError("conflict", `Case ${id} has moved on.`);
    }
    return stopCase(current, "failed", toFailure(error));
  });
}
