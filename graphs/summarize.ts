import { applyTurnEvent } from "../contracts/apply-event.ts";
import { toFailure } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import type { Opinion } from "../contracts/opinion.ts";
import type { Model } from "../model/model.ts";
import { checkBlind } from "./check-blind.ts";
import { opinionsOf, reportOn } from "./report.ts";
import { type Config, now, type Setup, type State, supervisorCall, type Update } from "./state.ts";
import { answerMessage, emitterFor } from "./stream-message.ts";
import { summaryStyleOf } from "./summary-of.ts";
import { writeSummary } from "./write-summary.ts";

/**
 * The node that ends the turn. It has the summary written and the stance checked in parallel, then composes the answer.
 */
export async function summarize({ models }: Setup, state: State, config: Config): Promise<Update> {
  const { turn } = state;
  if (turn.finishedAt) return { messages: [answerMessage(turn, turn.answer)] };
  const model = models();
  const opinions = opinionsOf(turn, null).filter(({ status }) => status === "answered");
  const steps = model ? [summaryEvents, checkEvents].map((step) => step(state, opinions, model, config)) : [];
  const events = (await Promise.all(steps)).flat();
  const report = reportOn(events.reduce(applyTurnEvent, turn), null, model?.parameters);
  const finished = emitterFor(turn, config)({ type: "turn.finished", ...report, at: now() });
  return { turn: [...events, finished], messages: [answerMessage(turn, report.answer)] };
}

/** The opinions are still worth reading if either call fails, so its failure is recorded and not thrown. */
function failureOf(error: unknown, { signal }: Config) {
  signal?.throwIfAborted();
  return toFailure(error);
}

async function summaryEvents(
  { turn, earlier }: State,
  opinions: Opinion[],
  model: Model,
  config: Config,
): Promise<TurnEvent[]> {
  const before = turn.summarizing;
  const stands = before?.finished && !before.error && !before.outdated;
  if (stands || opinions.length < 2 || summaryStyleOf(turn) === "leads") return [];

  const emit = emitterFor(turn, config);
  const started = emit({ type: before?.finished === false ? "summary.reset" : "summary.started" });
  const { call, used } = supervisorCall(config);
  const requests = earlier.map(({ request }) => request);
  const result = await writeSummary(turn, opinions, requests, model, {
    ...call,
    onText: (text) => emit({ type: "summary.delta", text }),
    onReset: () => emit({ type: "summary.reset" }),
  }).catch((error) => {
    const kept = applyTurnEvent(turn, started).summarizing?.earlier;
    return { text: "", flags: [], ...kept, error: failureOf(error, config) };
  });
  return [emit({ type: "summary.finished", ...result, usage: used() })];
}

async function checkEvents(
  { turn, earlier }: State,
  opinions: Opinion[],
  model: Model,
  config: Config,
): Promise<TurnEvent[]> {
  if (turn.blindCheck?.error === null || !opinions.some(({ stance }) => stance)) return [];
  const { call, used } = supervisorCall(config);
  const requests = earlier.map(({ request }) => request);
  const result = await checkBlind(turn, opinions, requests, model, call).catch((error) => ({
    stance: null,
    error: failureOf(error, config),
  }));
  return [emitterFor(turn, config)({ type: "check.finished", ...result, usage: used() })];
}
