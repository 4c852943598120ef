import type { AgentCard } from "@a2a-js/sdk";
import type { Report, TaskContext } from "../agents/task-context.ts";
import type { TaskInput, TaskOutput } from "../contracts/task.ts";
import type { Specialist } from "../contracts/team.ts";
import type { Team } from "../team-files/team.ts";
import type { AgentClient } from "./client/agent-client.ts";
import { agentFailure } from "./client/agent-failure.ts";
import { readCard } from "./client/read-card.ts";
import { hostSpecialist } from "./private-host.ts";
import { consultRemote } from "./remote/consult-remote.ts";
import { sendTask, withClient } from "./send-task.ts";

/** Sends a specialist one task over A2A, and relays its progress. It throws if no output comes back. */
export async function consultSpecialist(context: TaskContext, input: TaskInput, report: Report): Promise<TaskOutput> {
  const { team, specialist, signal } = context;
  const remote = team.resources.remotes.get(specialist.name);
  if (remote) return consultRemote(context, remote, input, report);
  const agent = await hostSpecialist(context);
  const send = (client: AgentClient) => sendTask(client, { agent, signal }, { plenumTask: input }, report);
  return withClient(context, agent, send).finally(agent.release);
}

/** A specialist's Agent Card, read over HTTP as the supervisor reads it. */
export async function cardOf(team: Team, specialist: Specialist, signal?: AbortSignal): Promise<AgentCard> {
  const remote = team.resources.remotes.get(specialist.name);
  if (remote) return readCard(remote, signal).catch((error) => Promise.reject(agentFailure(specialist, remote, error)));
  const noCase = { attachments: [], caseContext: undefined, turnKey: "", turnCalls: new Map() };
  const agent = await hostSpecialist({ team, specialist, model: null, ...noCase });
  return readCard(agent, signal).finally(agent.release);
}
