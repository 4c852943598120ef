import type { Report, TaskContext } from "../agents/task-context.ts";
import { TaskOutput, TaskProgress } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import type { RemoteAgent } from "../team-files/team.ts";
import { AgentClient, type TaskCall } from "./client/agent-client.ts";
import { agentFailure } from "./client/agent-failure.ts";
import type { TaskResult } from "./client/task-reader.ts";
import type { TaskMessage } from "./task-extension.ts";

const ENDINGS: Partial<Record<TaskResult["state"], string>> = {
  INPUT_REQUIRED: "it asked for more before it would answer",
  AUTH_REQUIRED: "it asked for a login",
};

/** A card is read once for each version of a specialist, and again after a failure. */
const clients = new WeakMap<Specialist, AgentClient>();

/** Runs `act` with a client for the agent. Any error is reworded to name the agent's address. */
export async function withClient<Result>(
  { specialist, signal }: TaskContext,
  agent: RemoteAgent,
  act: (client: AgentClient) => Promise<Result>,
): Promise<Result> {
  try {
    const client = clients.get(specialist) ?? (await AgentClient.connect(agent, signal));
    clients.set(specialist, client);
    return await act(client);
  } catch (error) {
    signal.throwIfAborted();
    clients.delete(specialist);
    throw agentFailure(specialist, agent, error);
  }
}

/** Sends a task to a Plenum specialist, in this process or another, and relays its progress. */
export async function sendTask(
  client: AgentClient,
  target: Pick<TaskCall, "agent" | "signal">,
  task: TaskMessage,
  report: Report,
): Promise<TaskOutput> {
  const result = await client.send({
    ...target,
    parts: [{ data: task }],
    onText: (text) => report({ type: "text.delta", text }),
    onReset: () => report({ type: "text.reset" }),
    onProgress: (progress) => report(TaskProgress.parse(progress)),
  });
  const output = TaskOutput.safeParse(result.data.at(-1));
  if (!output.success) throw unfinished(result);
  return output.data;
}

export function unfinished({ state, note }: TaskResult): Error {
  return new Error(
    `${ENDINGS[state] ?? `its task ended as ${state.toLowerCase()}, with no answer`}${note && `: ${note}`}`,
  );
}
