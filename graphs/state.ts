import { type LangGraphRunnableConfig, MessagesValue, ReducedValue, StateSchema } from "@langchain/langgraph";
import { z } from "zod";
import { applyTurnEvent, startTurn } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import { Document } from "../contracts/document.ts";
import type { TurnEvent } from "../contracts/event.ts";
import type { Models } from "../model/model.ts";
import type { Team } from "../team-files/team.ts";
import type { EarlierTurn } from "./recall.ts";

/** For what only the graph's own nodes write, which is not worth validating at every step. */
const trusted = <Value>() => z.any() as z.ZodType<Value, Value>;

const input = {
  /** The last one is the request. */
  messages: MessagesValue,
  /** Specialists to consult, in place of routing. For this turn only. */
  only: z.array(z.string()).nullish(),
  /** Files to add to the case, from `readDocument`. */
  attach: z.array(Document).nullish(),
};

export const GraphInput = new StateSchema(input);

export const GraphState = new StateSchema({
  ...input,
  /** Nodes write the events that they emitted. Null before the first turn: an empty channel would skip the reducer. */
  turn: new ReducedValue(z.any().default(null) as z.ZodType<Turn>, {
    inputSchema: trusted<TurnEvent[]>(),
    reducer: (turn, events) =>
      events.reduce(
        (next, event) => (event.type === "turn.started" ? startTurn(event) : applyTurnEvent(next, event)),
        turn,
      ),
  }),
  /** The critique pass that is under way or comes next. Only `tally` advances it. */
  round: trusted<number>(),
  caseId: trusted<string>(),
  earlier: trusted<EarlierTurn[]>(),
  attachments: trusted<Document[]>(),
});

export type State = typeof GraphState.State;
export type Update = typeof GraphState.Update;

/** What a graph is built from. */
export interface Setup {
  team: Team;
  models: Models;
  review: boolean;
}

/** A turn that its caller has planned, and may have run in part. Without one, the graph plans from its messages. */
export interface PlannedTurn {
  /** Results in here are reused, and not emitted again. */
  turn: Turn;
  caseId: string;
  earlier: EarlierTurn[];
  attachments: Document[];
}

export type Config = LangGraphRunnableConfig;

export const plannedIn = (config: Config): PlannedTurn | undefined => config.configurable?.plenumTurn;

/** Sends an event to the `custom` stream, and gives it back for the state. */
export function emit<Event extends TurnEvent>(config: Config, event: Event): Event {
  config.writer?.(event);
  return event;
}

export const now = () => new Date().toISOString();
