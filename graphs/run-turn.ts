import { applyTurnEvent, startTurn } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { planTurn, type TurnOptions } from "./plan-turn.ts";
import { streamTurn, type TurnRun } from "./stream-turn.ts";

export interface RunOptions extends Omit<TurnOptions, "index">, Pick<TurnRun, "earlier" | "context" | "signal"> {
  onEvent?(event: TurnEvent): void;
}

/** One turn, with nothing stored: its first event, and the rest, which run as they are read. Throws for a bad request. */
export function openTurn(options: Omit<RunOptions, "onEvent">) {
  const started = planTurn({ ...options, index: options.earlier?.length });
  return { started, rest: streamTurn({ ...options, turn: startTurn(started) }) };
}

/** Runs an opened turn to its end. A failure of the run is the turn's `error`. */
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
