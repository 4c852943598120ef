import { z } from "zod";
import type { Assignment, Report } from "../agents/assignment.ts";
import { runTask } from "../agents/run-task.ts";
import { parseWith } from "../contracts/parse-with.ts";
import { type TaskInput, TaskOutput, TaskProgress } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import { isRecord } from "../model/find-json.ts";
import type { RemoteAgent } from "../team-files/team.ts";
import { AgentClient, type TaskCall } from "./client/agent-client.ts";
import { agentFailure } from "./client/agent-failure.ts";
import type { TaskResult } from "./client/task-reader.ts";
import { within } from "./client/within.ts";
import { postSpecialist } from "./private-host.ts";
import { acceptOutput, settingFor } from "./remote/hosted-task.ts";
import { type Ask, RemoteModel } from "./remote/remote-model.ts";
import { type Order, TASK_EXTENSION } from "./task-extension.ts";

const Seconds = z.coerce.number({ error: "must be a number of seconds, such as 180" }).positive().default(180);

const ENDINGS: Partial<Record<TaskResult["state"], string>> = {
  INPUT_REQUIRED: "it asked for more before it would answer",
  AUTH_REQUIRED: "it asked for a login",
};

/** A card is read once for each version of a specialist, and again after a failure. */
const clients = new WeakMap<Specialist, AgentClient>();

/** Gives a specialist one task over A2A, and relays its progress. Throws where no output came back. */
export async function consultSpecialist(assignment: Assignment, input: TaskInput, report: Report): Promise<TaskOutput> {
  const { team, specialist, signal } = assignment;
  const remote = team.resources.remotes.get(specialist.name);
  if (remote) return consultRemote(assignment, remote, input, report);
  const agent = await postSpecialist(assignment);
  const order = { plenumTask: input };
  return withClient(assignment, agent, (client) => sendOrder(client, { agent, signal }, order, report)).finally(
    agent.release,
  );
}

async function consultRemote(assignment: Assignment, agent: RemoteAgent, input: TaskInput, report: Report) {
  const seconds = parseWith(
    Seconds,
    process.env.PLENUM_AGENT_SECONDS || undefined,
    "bad_settings",
    "PLENUM_AGENT_SECONDS",
  );
  const deadline = {
    seconds,
    late: `it did not finish in ${seconds} s (PLENUM_AGENT_SECONDS)`,
    signal: assignment.signal,
  };
  const call = <Result>(act: (client: AgentClient, signal: AbortSignal) => Promise<Result>) =>
    withClient(assignment, agent, (client) => within(deadline, (signal) => act(client, signal)));

  const { capabilities } = await withClient(assignment, agent, async ({ card }) => card);
  if (capabilities?.extensions.some(({ uri }) => uri === TASK_EXTENSION)) {
    const { setting, attention } = settingFor(assignment, input);
    return call(async (client, signal) => {
      const output = await sendOrder(client, { agent, signal }, { plenumTask: input, setting }, report);
      return acceptOutput(assignment, input, { ...output, attention: [...attention, ...output.attention] });
    });
  }
  const ask: Ask = (text, listener) =>
    call(async (client, signal) => {
      const result = await client.send({ agent, signal, parts: [{ text }], ...listener });
      // A Plenum team has given its whole answer by the time that it waits for a decision.
      const awaitsDecision =
        result.state === "INPUT_REQUIRED" && result.data.some((part) => isRecord(part) && "caseId" in part);
      if (result.state !== "COMPLETED" && !awaitsDecision) throw unfinished(result);
      return result.data;
    });
  const output = await runTask({ ...assignment, model: new RemoteModel(ask, input.request) }, input, report);
  assignment.signal.throwIfAborted();
  return output;
}

async function withClient<Result>(
  { specialist, signal }: Assignment,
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

async function sendOrder(client: AgentClient, call: Pick<TaskCall, "agent" | "signal">, order: Order, report: Report) {
  const result = await client.send({
    ...call,
    parts: [{ data: order }],
    onText: (text) => report({ type: "text.delta", text }),
    onReset: () => report({ type: "text.reset" }),
    onProgress: (progress) => report(TaskProgress.parse(progress)),
  });
  const output = TaskOutput.safeParse(result.data.at(-1));
  if (!output.success) throw unfinished(result);
  return output.data;
}

function unfinished({ state, note }: TaskResult): Error {
  return new Error(
    `${ENDINGS[state] ?? `its task ended as ${state.toLowerCase()}, with no answer`}${note && `: ${note}`}`,
  );
}
