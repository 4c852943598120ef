import { codeOf, type OpenSpan, startSpan } from "../tracing/span.ts";
import type { Config, State, Update } from "./state.ts";

type Node = (state: State, config: Config) => Promise<Update>;

/**
 * A checkpoint cannot hold a span, so each turn's is kept outside the state. The key is `turn.options`, which stays the
 * same object for as long as the turn runs.
 */
const spans = new WeakMap<object, OpenSpan>();

/**
 * Wraps the first node, and opens the turn's `invoke_workflow` span. Doing that here gives Studio's runs a span too.
 */
export const openingTrace =
  (team: string, node: Node): Node =>
  (state, config) =>
    runIn(startSpan({ operation: "invoke_workflow", subject: team }), node, state, config);

/** Wraps each later node. The node that finishes the turn, or throws, ends the span. */
export const inTrace =
  (node: Node): Node =>
  (state, config) =>
    runIn(spans.get(state.turn.options), node, state, config);

async function runIn(span: OpenSpan | undefined, node: Node, state: State, config: Config): Promise<Update> {
  if (!span) return node(state, config);
  let key: object | undefined = state.turn?.options;
  const end = (code: string | undefined) => {
    if (key) spans.delete(key);
    span.fail(code);
    span.end();
  };
  try {
    const update = await span.within(() => node(state, config));
    for (const event of update.turn ?? []) {
      if (!("type" in event)) {
        key = event.options;
        spans.set(key, span);
        span.set({ "gen_ai.conversation.id": update.caseId, "plenum.turn": event.index });
      } else if (event.type === "turn.finished") {
        span.set({ "plenum.review.outcome": event.review?.outcome });
        end(event.error?.code);
      }
    }
    return update;
  } catch (error) {
    end(codeOf(error, config.signal));
    throw error;
  }
}
