import type { AgentCard } from "@a2a-js/sdk";
import type { Specialist } from "../contracts/team.ts";
import type { Team } from "../team-files/team.ts";
import { agentFailure } from "./client/agent-failure.ts";
import { readCard } from "./client/read-card.ts";
import { postSpecialist } from "./private-host.ts";

/** A specialist's Agent Card, read over HTTP as the supervisor reads it. */
export async function cardOf(team: Team, specialist: Specialist, signal?: AbortSignal): Promise<AgentCard> {
  const remote = team.resources.remotes.get(specialist.name);
  if (remote) return readCard(remote, signal).catch((error) => Promise.reject(agentFailure(specialist, remote, error)));
  const posting = await postSpecialist({ team, specialist, model: null, attachments: [], context: undefined, key: "" });
  return readCard(posting, signal).finally(posting.release);
}
