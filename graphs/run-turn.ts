import { applyTurnEvent, startTurn } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { planTurn, type TurnOptions } from "./plan-turn.ts";
import { streamTurn, type TurnRun } from "./stream-turn.ts";

export interface RunOptions extends Omit<TurnOptions, "index">, Pick<TurnRun, "earlier" | "context" | "signal"> {
  onEvent?(event: TurnEvent): void;
}

/** One turn, with nothing stored. Throws for a bad request; a failure of the run is the turn's `error`. */
export async function runTurn({ onEvent, ...options }: RunOptions): Promise<Turn> {
  const started = planTurn({ ...options, index: options.earlier?.length });
  onEvent?.(started);
  let turn = startTurn(started);
  for await (const event of streamTurn({ ...options, turn })) {
    onEvent?.(event);
    turn = applyTurnEvent(turn, event);
  }
  return turn;
}
