import { startTurn } from "../contracts/apply-event.ts";
import { toFailure } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { chooseRoute } from "./choose-route.ts";
import { closeTurn } from "./close-turn.ts";
import { start } from "./start.ts";
import { type Config, emit, plannedIn, type Setup, type State, type Update } from "./state.ts";
import { supervisorCall } from "./supervisor-call.ts";

/** Opens the turn, and picks who answers. If that fails, the turn ends here. */
export async function route(setup: Setup, state: State, config: Config): Promise<Update> {
  const { started, ...opening } = start(setup, state, config);
  const update = (...events: TurnEvent[]) => ({
    ...opening,
    only: null,
    attach: null,
    round: 1,
    turn: [started, ...events],
  });
  const { call, used } = supervisorCall(config);

  const recorded = plannedIn(config)?.turn.route;
  if (recorded) return update({ type: "route.decided", route: recorded, usage: used() });
  try {
    const route = await chooseRoute({ ...opening, plan: started, model: setup.models(), call });
    return update(emit(config, { type: "route.decided", route, usage: used() }));
  } catch (error) {
    config.signal?.throwIfAborted();
    return update(...closeTurn(startTurn(started), toFailure(error)).map((event) => emit(config, event)));
  }
}
