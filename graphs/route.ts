import { startTurn } from "../contracts/apply-event.ts";
import { toFailure } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { closeTurn } from "./close-turn.ts";
import { readRequest } from "./route/read-request.ts";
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

  const recorded = plannedIn(config)?.turn;
  if (recorded?.route) {
    const { facts, unreadFacts, searchTerms, route } = recorded;
    return update(
      { type: "facts.read", facts, unreadFacts, searchTerms },
      { type: "route.decided", route, usage: used() },
    );
  }
  try {
    const { route, understanding } = await readRequest({
      ...opening,
      team: setup.team,
      plan: started,
      model: setup.models(),
      call,
    });
    const read = understanding ? [emit(config, { type: "facts.read", ...understanding })] : [];
    return update(...read, emit(config, { type: "route.decided", route, usage: used() }));
  } catch (error) {
    config.signal?.throwIfAborted();
    return update(...closeTurn(startTurn(started), toFailure(error)).map((event) => emit(config, event)));
  }
}
