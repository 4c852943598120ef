import { codeOf, type OpenSpan, startSpan } from "../tracing/span.ts";
import type { Config, State, Update } from "./state.ts";

type Node = (state: State, config: Config) => Promise<Update>;

/** State is checkpointed and cannot hold a span. A turn's `options` is one object for as long as it runs. */
const spans = new WeakMap<object, OpenSpan>();

/** For the first node: opens the turn's `invoke_workflow` span. It lives in the graph, so Studio's runs have it too. */
export const openingTrace =
  (team: string, node: Node): Node =>
  (state, config) =>
    runIn(startSpan({ operation: "invoke_workflow", subject: team }), node, state, config);

/** For the later nodes. The one that finishes the turn, or throws, ends the span. */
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
