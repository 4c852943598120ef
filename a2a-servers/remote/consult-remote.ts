import { z } from "zod";
import { runTask } from "../../agents/specialist-graph.ts";
import type { Report, TaskContext } from "../../agents/task-context.ts";
import { parseWith } from "../../contracts/parse-with.ts";
import type { TaskInput, TaskOutput } from "../../contracts/task.ts";
import { isRecord } from "../../model/find-json.ts";
import type { RemoteAgent } from "../../team-files/team.ts";
import type { AgentClient } from "../client/agent-client.ts";
import { within } from "../client/within.ts";
import { sendTask, unfinished, withClient } from "../send-task.ts";
import { TASK_EXTENSION } from "../task-extension.ts";
import { acceptOutput, settingFor } from "./hosted-task.ts";
import { type Ask, RemoteModel } from "./remote-model.ts";
import { writeRemotely } from "./write-remotely.ts";

const Seconds = z.coerce.number({ error: "must be a number of seconds, such as 180" }).positive().default(180);

/**
 * A Plenum specialist in another process gets the task as data, and runs its own graph. For anyone else's agent the graph
 * runs here, with that agent in the model's place.
 */
export async function consultRemote(
  context: TaskContext,
  agent: RemoteAgent,
  input: TaskInput,
  report: Report,
): Promise<TaskOutput> {
  const seconds = parseWith(
    Seconds,
    process.env.PLENUM_AGENT_SECONDS || undefined,
    "bad_settings",
    "PLENUM_AGENT_SECONDS",
  );
  const deadline = {
    seconds,
    late: `it did not finish in ${seconds} s (PLENUM_AGENT_SECONDS)`,
    signal: context.signal,
  };
  const inTime = <Result>(act: (client: AgentClient, signal: AbortSignal) => Promise<Result>) =>
    withClient(context, agent, (client) => within(deadline, (signal) => act(client, signal)));

  const { capabilities } = await withClient(context, agent, async ({ card }) => card);
  if (capabilities?.extensions.some(({ uri }) => uri === TASK_EXTENSION)) {
    const { setting, notices } = await settingFor(context, input);
    return inTime(async (client, signal) => {
      const output = await sendTask(client, { agent, signal }, { plenumTask: input, setting }, report);
      return acceptOutput(context, input, { ...output, attention: [...notices, ...output.attention] });
    });
  }
  const ask: Ask = (text, listener) =>
    inTime(async (client, signal) => {
      const result = await client.send({ agent, signal, parts: [{ text }], ...listener });
      // A Plenum team has given its whole answer by the time that it waits for a decision.
      const awaitsDecision =
        result.state === "INPUT_REQUIRED" && result.data.some((part) => isRecord(part) && "caseId" in part);
      if (result.state !== "COMPLETED" && !awaitsDecision) throw unfinished(result);
      return result;
    });
  const model = new RemoteModel(ask, input.request);
  const output = await runTask(
    { ...context, model, report, writeElsewhere: (state, run) => writeRemotely(state, run, model) },
    input,
  );
  context.signal.throwIfAborted();
  return output;
}
