import type { BaseMessage } from "@langchain/core/messages";
import { type LangGraphRunnableConfig, MessagesZodMeta } from "@langchain/langgraph";
import { withLangGraph } from "@langchain/langgraph/zod";
import { z } from "zod";
import { trusted } from "../agents/state.ts";
import { applyTurnEvent, startTurn } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import { Document } from "../contracts/document.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { FactValues } from "../contracts/facts.ts";
import { SummaryStyle } from "../contracts/team.ts";
import { addUsage, NO_USAGE, type Usage } from "../contracts/usage.ts";
import type { Models } from "../model/model.ts";
import type { Team } from "../team-files/team.ts";
import type { EarlierTurn } from "./recall.ts";

// These are zod objects rather than `StateSchema`s, because only then does the dev server publish the context's schema.

export const GraphInput = z.object({
  /** The last one is the request. Its file and image blocks are attached to the case. */
  messages: withLangGraph(trusted<BaseMessage[]>(), MessagesZodMeta),
  review: z
    .boolean()
    .nullish()
    .describe("False skips the review in this turn. Only a graph with review can take true."),
  only: z.array(z.string()).nullish().describe("The specialists to consult in this turn, in place of routing."),
  facts: FactValues.nullish().describe("Facts that win over what the model reads. Later turns keep them."),
  summary: SummaryStyle.nullish().describe("The kind of summary for this turn."),
  attach: z.array(Document).nullish().describe("Files to add to the case, from readDocument."),
  context: z
    .unknown()
    .optional()
    .describe("Reaches the tools, and never the model. The run's own context wins over it, unless that is empty."),
});

export const GraphContext = z.looseObject({}).describe("Reaches the tools as task.context, and never the model.");

/**
 * What each specialist's node does when it next runs. An author's node first writes, and then sends its opinion to the
 * reviewers' nodes. At any other time a node reviews.
 */
export type Phases = Record<string, "write" | "send" | "review">;

export const GraphState = GraphInput.extend({
  /** Nodes write the events that they emitted, or a whole turn to start from. */
  turn: withLangGraph<Turn, (TurnEvent | Turn)[], z.ZodType<Turn, Turn>>(trusted<Turn>(), {
    default: () => null as never,
    reducer: {
      schema: trusted<(TurnEvent | Turn)[]>(),
      fn: (turn, changes) =>
        changes.reduce<Turn>((next, change) => {
          if (!("type" in change)) return change;
          return change.type === "turn.started" ? startTurn(change) : applyTurnEvent(next, change);
        }, turn),
    },
  }),
  /** The critique pass that is under way or comes next. Only `tally` advances it. */
  round: trusted<number>(),
  phases: withLangGraph<Phases, Phases, z.ZodType<Phases, Phases>>(trusted<Phases>(), {
    default: () => ({}),
    reducer: { fn: (all, some) => ({ ...all, ...some }) },
  }),
  /** True if the turn's first run was given a context. The context may hold secrets, so no checkpoint keeps it. */
  hadOwnContext: trusted<boolean>(),
  caseId: trusted<string>(),
  earlier: trusted<EarlierTurn[]>(),
  attachments: trusted<Document[]>(),
});

export type State = z.infer<typeof GraphState>;
export type Update = Partial<Omit<State, "turn"> & { turn: (TurnEvent | Turn)[] }>;

/** What a graph is built from. */
export interface Setup {
  team: Team;
  models: Models;
  review: boolean;
}

/** A turn that its caller has planned, and may have run in part. Without one, the graph plans from its messages. */
export interface PlannedTurn extends Pick<State, "turn" | "caseId" | "earlier" | "attachments" | "context"> {
  caller?: string | null;
}

export type Config = LangGraphRunnableConfig;

export const plannedIn = (config: Config): PlannedTurn | undefined => config.configurable?.plenumTurn;

/** LangGraph's server gives a run that has no context an empty one. */
export const hasOwnContext = ({ context }: Config) => Object.keys(context ?? {}).length > 0;

/** What tools get as `task.context`. */
export const contextOf = (state: State, config: Config): unknown =>
  hasOwnContext(config) ? config.context : (state.context ?? config.context);

/** Sends an event to the `custom` stream, and returns it so that the node can also put it in the state. */
export function emit<Event extends TurnEvent>(config: Config, event: Event): Event {
  config.writer?.(event);
  return event;
}

export const now = () => new Date().toISOString();

/** Gives the fields that each of the supervisor's own model calls needs, and a function that tells its usage. */
export function supervisorCall(config: Config) {
  let usage = NO_USAGE;
  const onUsage = (more: Usage) => {
    usage = addUsage(usage, more);
  };
  return { call: { caller: "supervisor", config, signal: config.signal, onUsage }, used: () => usage };
}
