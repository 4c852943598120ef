import { AIMessage } from "@langchain/core/messages";
import { applyTurnEvent } from "../contracts/apply-event.ts";
import type { Turn } from "../contracts/case.ts";
import { toFailure } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { NO_USAGE } from "../contracts/usage.ts";
import { opinionsOf, reportOn } from "./report.ts";
import { critiquesOf, openObjections } from "./review-rules.ts";
import { type Config, emit, now, plannedIn, type Setup, type State, type Update } from "./state.ts";
import { supervisorCall } from "./supervisor-call.ts";
import { writeSummary } from "./write-summary.ts";

/** Puts a summary over two or more opinions, and ends the turn with its composed answer. */
export async function summarize(setup: Setup, { turn }: State, config: Config): Promise<Update> {
  if (turn.finishedAt) return { messages: [new AIMessage(turn.answer)] };
  const events = await summaryEvents(setup, turn, config);
  const report = reportOn(events.reduce(applyTurnEvent, turn), null);
  const finished = emit(config, { type: "turn.finished", ...report, at: now() });
  return { turn: [...events, finished], messages: [new AIMessage(report.answer)] };
}

async function summaryEvents({ models }: Setup, turn: Turn, config: Config): Promise<TurnEvent[]> {
  const recorded = plannedIn(config)?.turn.summarizing;
  if (recorded?.finished) return [{ type: "summary.finished", ...recorded, usage: NO_USAGE }];
  const model = models();
  const opinions = opinionsOf(turn, null).filter(({ status }) => status === "answered");
  if (!model || opinions.length < 2) return [];

  emit(config, { type: recorded ? "summary.reset" : "summary.started" });
  const { call, used } = supervisorCall(config);
  const result = await writeSummary(turn, opinions, openObjections(critiquesOf(turn)), model, {
    ...call,
    onText: (text) => emit(config, { type: "summary.delta", text }),
    onReset: () => emit(config, { type: "summary.reset" }),
  }).catch((error) => {
    config.signal?.throwIfAborted();
    return { text: "", flags: [], error: toFailure(error) };
  });
  return [emit(config, { type: "summary.finished", ...result, usage: used() })];
}
