import { setMaxListeners } from "node:events";
import { consultSpecialist } from "../a2a-servers/consult-specialist.ts";
import { modelOf, type Report } from "../agents/assignment.ts";
import { traceTask } from "../agents/trace-task.ts";
import { toFailure } from "../contracts/errors.ts";
import { emptyOutput, type TaskInput, type TaskOutput, type ToolCall } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import { NO_USAGE } from "../contracts/usage.ts";
import { taskFinished } from "./close-turn.ts";
import { nextTask } from "./next-task.ts";
import { abridgeInput } from "./recall.ts";
import { type Config, emit, now, plannedIn, type Setup, type State, type Update } from "./state.ts";

/** A specialist's node: a proxy that sends it one A2A task, and relays the stream. A failure is that task's result. */
export async function consult(setup: Setup, specialist: Specialist, state: State, config: Config): Promise<Update> {
  // All the nodes of a step listen to one signal, and past ten Node would warn of a leak.
  if (config.signal) setMaxListeners(0, config.signal);
  const input = nextTask(state, specialist);
  if (!input) return {};
  const { kind, round } = input;
  const ids = { taskId: `t${state.turn.index + 1}.${specialist.name}.${kind}.${round}`, agent: specialist.name };
  const started = { type: "task.started", ...ids, kind, round, input: abridgeInput(input), at: now() } as const;

  const recorded = plannedIn(config)?.turn.tasks.find(({ id }) => id === ids.taskId);
  if (recorded?.output) return { turn: [started, taskFinished(ids, recorded.output, recorded.toolCalls)] };
  emit(config, recorded ? { type: "text.reset", ...ids } : started);

  const { output, toolCalls } = await send(setup, specialist, state, config, ids, input);
  return { turn: [started, emit(config, taskFinished(ids, output, toolCalls))] };
}

async function send(
  { team, models }: Setup,
  specialist: Specialist,
  state: State,
  config: Config,
  ids: { taskId: string; agent: string },
  input: TaskInput,
) {
  const signal = config.signal ?? new AbortController().signal;
  const toolCalls: ToolCall[] = [];
  let streamed = false;
  let output: TaskOutput;
  try {
    const model = modelOf(team, specialist, models);
    const key = `${state.caseId}/${ids.taskId}`;
    const assignment = {
      team,
      specialist,
      model,
      attachments: state.attachments,
      context: config.context,
      key,
      signal,
    };
    const report: Report = (progress) => {
      if (progress.type === "tool.called") toolCalls.push(progress.call);
      if (progress.type === "text.delta") streamed = true;
      emit(config, { ...progress, ...ids });
    };
    output = await traceTask("caller", assignment, input, () => consultSpecialist(assignment, input, report));
  } catch (error) {
    signal.throwIfAborted();
    output = { ...emptyOutput(input, NO_USAGE), error: toFailure(error) };
  }
  if (streamed && !output.opinion) emit(config, { type: "text.reset", ...ids });
  return { output, toolCalls };
}
