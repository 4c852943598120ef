import { randomUUID } from "node:crypto";
import { TurnPlan } from "../contracts/case.ts";
import type { EventOf } from "../contracts/event.ts";
import { planTurn } from "./plan-turn.ts";
import { recall, recallRequest } from "./recall.ts";
import { type Config, emit, plannedIn, type Setup, type State } from "./state.ts";

type Start = Pick<State, "caseId" | "earlier" | "attachments"> & { started: EventOf<"turn.started"> };

/** Opens a turn: the one that the caller planned, or a new one for the last message of the thread. */
export function start(setup: Setup, state: State, config: Config): Start {
  const planned = plannedIn(config);
  if (planned) {
    const { turn, ...rest } = planned;
    const plan = Object.fromEntries(Object.entries(turn).filter(([key]) => key in TurnPlan.shape)) as TurnPlan;
    return { ...rest, started: { type: "turn.started", ...plan, at: turn.startedAt } };
  }
  const requests = state.messages.filter(({ type }) => type === "human").map(({ text }) => text);
  const request = requests.pop() ?? "";
  // With no checkpointer there is no earlier state, and the messages are all that is known of the chat.
  const earlier = state.turn ? [...state.earlier, recall(state.turn)] : requests.map(recallRequest);
  const attach = state.attach ?? [];
  const started = emit(
    config,
    planTurn({ ...setup, request, index: earlier.length, attachments: attach, only: state.only }),
  );
  return {
    started,
    earlier,
    caseId: state.caseId ?? randomUUID(),
    attachments: [...(state.attachments ?? []), ...attach],
  };
}
