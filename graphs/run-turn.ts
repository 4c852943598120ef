import { randomUUID } from "node:crypto";
import { addAbortListener } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { applyTurnEvent, startTurn } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import type { Document } from "../contracts/document.ts";
import { toFailure } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import type { Models } from "../model/model.ts";
import { snapshotOf, type Team } from "../team-files/team.ts";
import { buildGraph, type TeamGraph } from "./build-graph.ts";
import { planTurn, type TurnOptions } from "./plan-turn.ts";
import { recall } from "./recall.ts";
import type { PlannedTurn } from "./state.ts";
import { closeTurn } from "./stop-turn.ts";

export interface TurnRun {
  team: Team;
  models: Models;
  /** The turn so far. Tasks that already have a result are not run again. */
  turn: Turn;
  earlier?: Turn[];
  /** All of the case's files, including those of earlier turns. */
  attachments?: Document[];
  /** It goes into the key of each tool call, so that two cases never share a key. */
  caseId?: string;
  context?: unknown;
  /** The name of whoever asks, once you have verified it. Tools get it as `task.caller`. */
  caller?: string | null;
  signal?: AbortSignal;
}

export interface RunOptions
  extends Omit<TurnOptions, "index" | "earlier">,
    Pick<TurnRun, "earlier" | "context" | "caller" | "signal"> {
  onEvent?(event: TurnEvent): void;
}

/**
 * Plans a turn that is not stored. It gives the first event, and a stream of the rest that starts the run when it is
 * read. Throws for a bad request.
 */
export function openTurn(options: Omit<RunOptions, "onEvent">) {
  const started = planTurn({ ...options, index: options.earlier?.length });
  return { started, rest: streamTurn({ ...options, turn: startTurn(started) }) };
}

/** Runs a turn to its end, and stores nothing. If the run fails, the turn has an `error`. */
export async function runTurn({ onEvent, ...options }: RunOptions): Promise<Turn> {
  const { started, rest } = openTurn(options);
  onEvent?.(started);
  let turn = startTurn(started);
  for await (const event of rest) {
    onEvent?.(event);
    turn = applyTurnEvent(turn, event);
  }
  return turn;
}

/**
 * Runs a planned turn from the graph's start, under the settings and prompts that the turn began with. It never throws,
 * and its last event is always `turn.finished`.
 */
export async function* streamTurn({
  earlier = [],
  attachments = [],
  caseId = randomUUID(),
  context,
  caller,
  signal,
  ...run
}: TurnRun): AsyncGenerator<TurnEvent> {
  let { turn } = run;
  // The graph gets a signal of its own, for two reasons. Listeners would pile up on a signal that many turns share, and
  // the graph must also stop when the reader of this stream leaves.
  const controller = new AbortController();
  const listener = signal && addAbortListener(signal, () => controller.abort(signal.reason));
  try {
    signal?.throwIfAborted();
    const plenumTurn: PlannedTurn = { turn, caseId, earlier: earlier.map(recall), attachments, context, caller };
    const config = {
      streamMode: "custom" as const,
      configurable: { plenumTurn },
      signal: controller.signal,
    };
    for await (const event of (await graphFor(run).stream({ messages: [] }, config)) as AsyncIterable<TurnEvent>) {
      turn = applyTurnEvent(turn, event);
      yield event;
      if (event.type === "turn.finished") return;
    }
    throw new Error("The graph ended without finishing the turn.");
  } catch (error) {
    yield* closeTurn(
      turn,
      signal?.aborted ? { code: "canceled", message: "The turn was canceled." } : toFailure(error),
    );
  } finally {
    listener?.[Symbol.dispose]();
    if (!turn.finishedAt) controller.abort();
  }
}

const compiled = new WeakMap<Team, { models: Models; byReview: Map<boolean, TeamGraph> }>();

function graphFor({ team, models, turn }: Pick<TurnRun, "team" | "models" | "turn">): TeamGraph {
  const { review } = turn.options;
  const build = (version: Team) => buildGraph(version, { models, review, checkpointer: false });
  if (!isDeepStrictEqual(turn.team, snapshotOf(team))) return build({ ...turn.team, resources: team.resources });
  const known = compiled.get(team);
  const entry = known?.models === models ? known : { models, byReview: new Map<boolean, TeamGraph>() };
  compiled.set(team, entry);
  const graph = entry.byReview.get(review) ?? build(team);
  entry.byReview.set(review, graph);
  return graph;
}
