import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Action } from "../contracts/action.ts";
import { type ActionAnswer, findAction } from "../contracts/action-answered.ts";
import type { Case } from "../contracts/case.ts";
import { PlenumError, toFailure } from "../contracts/errors.ts";
import type { EventOf } from "../contracts/event.ts";
import type { Context } from "./cases.ts";
import { caseChanged, changeCase, countFiles, latestTurn } from "./change-case.ts";
import { earlierTurns } from "./earlier-turns.ts";
import { verifiedCreator } from "./people.ts";
import { repeat } from "./repeat.ts";
import { readStoredDocuments } from "./store/attachments.ts";
import { findRow, readSetup } from "./store/case-rows.ts";
import type { CaseRow, Db } from "./store/database.ts";
import { readCase } from "./store/event-log.ts";
import { isLapsed, newLease } from "./store/leases.ts";
import { teamOfCase } from "./team-of-case.ts";
import { actionsIn, answer, CUT_SHORT, cutShort } from "./transitions.ts";
import { streamEvents } from "./watch.ts";

const RENEW_MS = 2000;
/**
 * Storing an action's result is retried while the database is unreachable. Without the result, nobody knows whether the
 * action took effect.
 */
const STORE_TRIES = 30;
const STORE_PAUSE_MS = 1000;

export interface Answered {
  case: Case;
  /** The same person had already given this answer, so nothing new was done. */
  repeated: boolean;
}

/**
 * Runs approved actions, each at most once. The approval is stored under the case's lock before the tool starts, so of two
 * approvals only one runs it. If the process dies before the result is stored, nobody can know what the tool did. The
 * action then fails with those words, and only a person can run it again.
 */
export class ActionRunner {
  readonly #stop = new AbortController();
  readonly #calls = new Set<Promise<unknown>>();
  /** The ids of the actions whose tools are running here. */
  readonly #running = new Set<string>();

  /**
   * `context` has access to every case, so that an outcome is stored even if the case was reassigned while its tool
   * ran.
   */
  constructor(private readonly context: Context) {
    setMaxListeners(0, this.#stop.signal);
  }

  /** Resolves once the action has its outcome. */
  answer(callers: Context, id: string, actionId: string, request: ActionAnswer): Promise<Answered> {
    const call = this.#answer(callers, id, actionId, request).finally(() => this.#calls.delete(call));
    this.#calls.add(call);
    return call;
  }

  /** Waits up to `graceMs` for the actions under way, then stops them. */
  async drain(graceMs: number): Promise<void> {
    await Promise.race([Promise.allSettled(this.#calls), sleep(graceMs, undefined, { ref: false })]);
    this.#stop.abort(new Error(CUT_SHORT));
    await Promise.allSettled(this.#calls);
  }

  /** Fails the actions whose process has died. Never throws. */
  async recover(): Promise<void> {
    const { database, onError } = this.context;
    const find = (db: Db) =>
      db
        .selectFrom("running_actions")
        .innerJoin("cases", "cases.key", "case_key")
        .select(["id", "action", "running_actions.owner", "running_actions.lease_until"])
        .execute();
    // A failure to read is ignored here, since every other use of the database reports it.
    for (const { id, action, ...lease } of await database.read(find).catch(() => [])) {
      if (this.#running.has(action) || !isLapsed(lease)) continue;
      await changeCase(this.context, id, async (current, row, db) => {
        const lapsed = release(db, row, action).where("lease_until", "=", lease.lease_until);
        const isOurs = await lapsed.returning("action").executeTakeFirst();
        return isOurs ? [cutShort(action), caseChanged(current, current.status)] : [];
      }).catch((error) => onError(error, id));
    }
  }

  async #answer(callers: Context, id: string, actionId: string, request: ActionAnswer): Promise<Answered> {
    const { row, before } = await callers.database.read(async (db) => {
      const row = await findRow(db, id, callers.caller);
      return { row, before: await readCase(db, row) };
    });
    const mayRun = answer(before, actionId, request).length > 0 && request.approve;
    const run = mayRun ? await this.#prepare(row, before, actionId) : undefined;

    const changed = await changeCase(callers, id, async (current, { key }, db) => {
      const events = answer(current, actionId, request);
      if (events.length === 0 || !request.approve) return events;
      if (!run) throw new PlenumError("conflict", "This action has changed meanwhile. Read it again.");
      if (this.#stop.signal.aborted) throw new PlenumError("busy", "Plenum is shutting down. Try again in a moment.");
      await db
        .insertInto("running_actions")
        .values({ case_key: key, action: actionId, ...newLease() })
        .execute();
      return events;
    });
    const action = findAction(actionsIn(changed.case), actionId);
    const repeated = changed.row.last_event === changed.after;
    if (!action.running) return { case: changed.case, repeated };
    if (run && !repeated) return { case: await this.#run(changed.row, action, run), repeated };

    const options = { after: changed.after, signal: this.#stop.signal };
    for await (const { event } of streamEvents(callers, id, options, "end")) {
      if (event.type === "action.finished" && event.action === actionId) break;
    }
    const current = await callers.database.read(async (db) => readCase(db, await findRow(db, id, callers.caller)));
    return { case: current, repeated };
  }

  async #prepare(row: CaseRow, current: Case, actionId: string) {
    const { database, models } = this.context;
    const index = current.turns.findIndex(({ actions }) => actions.some(({ id }) => id === actionId));
    const turns = current.turns.slice(0, index + 1);
    const turn = latestTurn({ ...current, turns });
    const setup = await database.read((db) => readSetup(db, row));
    const { prepareAction } = await import("../graphs/run-action.ts");
    const run = {
      team: await teamOfCase(this.context, row),
      models,
      turn,
      earlierRequests: earlierTurns(current, setup, turn).map(({ request }) => request),
      attachments: await readStoredDocuments(database, row, countFiles({ ...current, turns })),
      context: setup.context,
      caller: verifiedCreator(current),
      signal: this.#stop.signal,
    };
    return prepareAction(run, findAction(turn.actions, actionId));
  }

  async #run(row: CaseRow, action: Action, run: () => Promise<EventOf<"action.finished">>): Promise<Case> {
    const { database, onError } = this.context;
    const renew = async (db: Db) => {
      const lease = newLease();
      const own = db.updateTable("running_actions").where("case_key", "=", row.key).where("action", "=", action.id);
      await own.where("owner", "=", lease.owner).set(lease).execute();
    };
    this.#running.add(action.id);
    const stopRenewing = repeat(RENEW_MS, () => database.write(renew, { repeatable: true }).catch(onError));
    try {
      const finished = await run();
      for (let tries = 1; ; tries++) {
        try {
          return await this.#store(row, action, finished);
        } catch (error) {
          if (toFailure(error).code !== "storage_failed" || tries === STORE_TRIES || this.#stop.signal.aborted)
            throw error;
          await sleep(STORE_PAUSE_MS);
        }
      }
    } finally {
      this.#running.delete(action.id);
      await stopRenewing();
    }
  }

  /** A process that froze may have been taken for dead. Its outcome still counts, unless a later attempt has begun. */
  async #store({ id }: CaseRow, action: Action, finished: EventOf<"action.finished">): Promise<Case> {
    const changed = await changeCase(this.context, id, async (current, row, db) => {
      if (findAction(actionsIn(current), action.id).attempts !== action.attempts) return [];
      await release(db, row, action.id).execute();
      return [finished, caseChanged(current, current.status)];
    });
    return changed.case;
  }
}

const release = (db: Db, { key }: CaseRow, action: string) =>
  db.deleteFrom("running_actions").where("case_key", "=", key).where("action", "=", action);
