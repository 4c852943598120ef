import { setMaxListeners } from "node:events";
import { setImmediate } from "node:timers/promises";
import { consultSpecialist } from "../a2a-servers/consult-specialist.ts";
import { type Report, type TaskContext, traceTask } from "../agents/task-context.ts";
import type { Turn } from "../contracts/case.ts";
import { toFailure } from "../contracts/errors.ts";
import type { TurnEvent } from "../contracts/event.ts";
import { emptyOutput, type TaskInput, type TaskOutput, type ToolCall } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import { modelOf } from "../team-files/team.ts";
import { callsOf, type TurnCalls } from "../tools/run-tool.ts";
import { streamsOpinions } from "./compose-answer.ts";
import { nextTask } from "./next-task.ts";
import { abridgeInput } from "./recall.ts";
import { addsInvention } from "./review-rules.ts";
import { type Config, contextOf, now, plannedIn, type Setup, type State, type Update } from "./state.ts";
import { taskFinished } from "./stop-turn.ts";
import { emitterFor } from "./stream-message.ts";

/**
 * A specialist's node. It sends the specialist one A2A task and relays its progress. If the task fails, the node
 * records the failure as its result and does not throw.
 */
export async function consult(setup: Setup, specialist: Specialist, state: State, config: Config): Promise<Update> {
  // All the nodes of a step listen to one signal, and past ten Node would warn of a leak.
  if (config.signal) setMaxListeners(0, config.signal);
  const { name: agent } = specialist;
  const phases = { [agent]: state.phases[agent] === "write" ? "send" : "review" } as const;
  const input = nextTask(state, specialist);
  if (!input) return { phases };

  if (streamsOpinions(state.turn)) await startInReadingOrder(state.turn, agent);
  const emit = emitterFor(state.turn, config);
  const { kind, round } = input;
  const { taskId, wasCutOff } = identify(state.turn, agent, input);
  const ids = { taskId, agent };
  const events: TurnEvent[] = [];
  if (wasCutOff) emit({ type: "text.reset", ...ids });
  else events.push(emit({ type: "task.started", ...ids, kind, round, input: abridgeInput(input), at: now() }));

  const toolCalls: ToolCall[] = [];
  let streamed = false;
  const report: Report = (progress) => {
    const event = emit({ ...progress, ...ids });
    if (progress.type === "tool.called") toolCalls.push(progress.call);
    if (progress.type === "tool.returned") events.push(event);
    if (progress.type === "text.delta") streamed = true;
  };
  let output: TaskOutput;
  try {
    const context = contextFor(setup, specialist, state, config);
    output = await traceTask("caller", context, input, () => consultSpecialist(context, input, report));
  } catch (error) {
    config.signal?.throwIfAborted();
    output = { ...emptyOutput(input), error: toFailure(error) };
  }
  if (streamed && !output.opinion) emit({ type: "text.reset", ...ids });
  if (input.kind === "revise" && output.opinion && addsInvention(input.own, output.opinion)) output.rejected = true;
  return { phases, turn: [...events, emit(taskFinished(ids, output, toolCalls))] };
}

/**
 * LangGraph starts a step's nodes in alphabetical order. A model that serves one call at a time would then write the
 * top of the answer late, so each specialist lets those above it go first.
 */
async function startInReadingOrder({ route }: Turn, agent: string): Promise<void> {
  for (let ahead = route?.agents.indexOf(agent) ?? 0; ahead > 0; ahead--) await setImmediate();
}

/**
 * A task that a crash cut off keeps its id. If a retry adds a task beside a finished one of the same kind and round,
 * the new id gets a number.
 */
function identify({ index, tasks }: Turn, agent: string, { kind, round }: TaskInput) {
  const alike = tasks.filter((task) => task.agent === agent && task.kind === kind && task.round === round);
  const cutOff = alike.find(({ output }) => !output);
  const taskId = cutOff?.id ?? `t${index + 1}.${agent}.${kind}.${round}${alike.length ? `.${alike.length + 1}` : ""}`;
  return { taskId, wasCutOff: cutOff !== undefined };
}

function contextFor({ team, models }: Setup, specialist: Specialist, state: State, config: Config): TaskContext {
  return {
    team,
    specialist,
    model: modelOf(team, specialist, models),
    attachments: state.attachments,
    caseContext: contextOf(state, config),
    caller: plannedIn(config)?.caller,
    turnKey: `${state.caseId}/t${state.turn.index + 1}`,
    turnCalls: callsIn(state.turn, specialist),
    parent: parentOf(config),
    signal: config.signal ?? new AbortController().signal,
  };
}

/**
 * The turn's tool calls so far. A checkpoint cannot hold promises, so they are kept outside the state. The key is
 * `turn.options`, which stays the same object for as long as the turn runs.
 */
const localCalls = new WeakMap<object, TurnCalls>();

/** The specialists in this process share their tool results. One on another server gets back only its own. */
function callsIn({ options, team, toolResults = [] }: Turn, { name, remote }: Specialist): TurnCalls {
  if (remote) return callsOf(toolResults.filter(({ agent }) => agent === name));
  const isLocal = (agent: string) => team.specialists.some((one) => one.name === agent && !one.remote);
  const calls = localCalls.get(options) ?? callsOf(toolResults.filter(({ agent }) => isLocal(agent)));
  localCalls.set(options, calls);
  return calls;
}

/**
 * A caller that streams with `subgraphs: true`, as Studio does, gets the specialist's steps under this node's namespace.
 * LangGraph hides that namespace from any other caller, so there the specialist takes only the callbacks, and its tokens
 * still reach `streamMode: "messages"`.
 */
function parentOf({ callbacks, configurable }: Config): TaskContext["parent"] {
  return configurable?.__pregel_stream
    ? { callbacks, configurable }
    : { callbacks, configurable: { checkpoint_ns: "" } };
}
