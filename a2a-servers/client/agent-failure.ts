import { messageOf, PlenumError } from "../../contracts/errors.ts";
import type { Specialist } from "../../contracts/team.ts";
import type { RemoteAgent } from "../../team-files/team.ts";
import { headersOf, Refusal, showAddress } from "./agent-fetch.ts";

const MAX_REASON_CHARACTERS = 600;
const MIN_SECRET_CHARACTERS = 4;

/**
 * Describes an agent's failure. An agent's error may repeat what it was sent, so secrets are removed and the `cause` is
 * left out.
 */
export function agentFailure({ remote }: Specialist, agent: RemoteAgent, error: unknown): PlenumError {
  const { password, searchParams } = new URL(agent.url);
  const values = [...Object.values(headersOf(agent)), password, ...searchParams.values()];
  const secrets = values
    .flatMap((value) => [value, ...value.replace(/^(bearer|basic|token) /i, "").split(/\s+/)])
    .filter((secret) => secret.length >= MIN_SECRET_CHARACTERS);
  const cleared = secrets.reduce((text, secret) => text.replaceAll(secret, "[hidden]"), messageOf(error));
  const reason = cleared.slice(0, MAX_REASON_CHARACTERS).replace(/\s+/g, " ").trim();
  const isDenied = error instanceof Refusal && [401, 403].includes(error.status);
  const remedy = isDenied ? "Check its url and headers." : "Check that agent and its url, then ask again.";
  return new PlenumError(
    "agent_failed",
    `The agent at ${showAddress(agent.url)} failed: ${reason}${/[.?!]$/.test(reason) ? "" : "."} ${remote ? remedy : "Ask again."}`,
  );
}
