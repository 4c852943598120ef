import { randomUUID } from "node:crypto";
import { startTurn } from "../contracts/apply-event.ts";
import { PlenumError, toFailure } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { readAttachments } from "../documents/read-document.ts";
import { planTurn } from "./plan-turn.ts";
import { readMessage } from "./read-message.ts";
import { recall, recallRequest } from "./recall.ts";
import { readRequest } from "./route/read-request.ts";
import {
  type Config,
  emit,
  hasOwnContext,
  type PlannedTurn,
  plannedIn,
  type Setup,
  type State,
  supervisorCall,
  type Update,
} from "./state.ts";
import { closeTurn } from "./stop-turn.ts";
import { writersAmong } from "./tally.ts";

/** These inputs apply to one turn only, so they are cleared once it has opened. */
const SPENT_INPUT = { review: null, only: null, facts: null, summary: null, attach: null };

/** Opens the turn, reads its request and picks who answers. If that fails, the turn ends here. */
export async function route(setup: Setup, state: State, config: Config): Promise<Update> {
  const { turn, caller: _, ...opened } = plannedIn(config) ?? (await planFromMessages(setup, state, config));
  const update = (agents: string[], events: TurnEvent[]): Update => ({
    ...opened,
    ...SPENT_INPUT,
    hadOwnContext: hasOwnContext(config),
    round: 1,
    phases: writersAmong(setup.team, agents),
    turn: [turn, ...events.map((event) => emit(config, event))],
  });
  if (turn.route) return update(turn.route.agents, []);

  const { call, used } = supervisorCall(config);
  try {
    const { route, understanding } = await readRequest({
      ...opened,
      team: setup.team,
      plan: turn,
      model: setup.models(),
      call,
    });
    const read = understanding ? [{ type: "facts.read", ...understanding } as const] : [];
    return update(route.agents, [...read, { type: "route.decided", route, usage: used() }]);
  } catch (error) {
    config.signal?.throwIfAborted();
    return update([], closeTurn(turn, toFailure(error)));
  }
}

/** Plans a turn for the last message of a thread, as in Studio. Throws for a bad request, or files that cannot be read. */
async function planFromMessages(setup: Setup, state: State, config: Config): Promise<PlannedTurn> {
  if (state.review && !setup.review) {
    const remedy = `Use the graph ${setup.team.name}_review, or teamGraph(team, { review: true }).`;
    throw new PlenumError("bad_request", `review: this graph was built without review. ${remedy}`);
  }
  const messages = state.messages.filter(({ type }) => type === "human").map(readMessage);
  const { request = "", uploads: latest = [] } = messages.pop() ?? {};
  // With no checkpointer there is no earlier state, and the messages are all that is known of the chat.
  const earlier = state.turn
    ? [...state.earlier, recall(state.turn)]
    : messages.map(({ request }) => recallRequest(request));
  const before = state.turn
    ? []
    : messages.flatMap(({ uploads }) => uploads.map((file) => ({ ...file, mayBeUnreadable: true })));
  const uploads = [...before, ...latest];
  const added = [...(state.attach ?? []), ...(await readAttachments(uploads, { signal: config.signal }))];

  const { only, facts, summary, context } = state;
  const options = { review: state.review ?? setup.review, only, facts, summary };
  const started = planTurn({ ...setup, ...options, request, earlier, index: earlier.length, attachments: added });
  const attachments = [...(state.attachments ?? []), ...added];
  return {
    turn: startTurn(emit(config, started)),
    earlier,
    caseId: state.caseId ?? randomUUID(),
    attachments,
    context,
  };
}
