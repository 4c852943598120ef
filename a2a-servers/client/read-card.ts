import { A2A_PROTOCOL_VERSION, A2A_VERSION_HEADER, AGENT_CARD_PATH, AgentCard } from "@a2a-js/sdk";
import { z } from "zod";
import { messageOf } from "../../contracts/errors.ts";
import type { RemoteAgent } from "../../team-files/team.ts";
import { agentFetch, Refusal, showAddress } from "./agent-fetch.ts";
import { within } from "./within.ts";

const CARD_SECONDS = 15;

/** Where a 0.3 card keeps its addresses. */
const OldCard = z.object({
  url: z.string(),
  preferredTransport: z.string().catch("JSONRPC"),
  protocolVersion: z.string().catch("0.3"),
  additionalInterfaces: z.array(z.object({ url: z.string(), transport: z.string() })).catch([]),
});

/** Returns the agent's path with no trailing slash, even if the user gave the address of its card. */
export const basePathOf = ({ pathname }: URL) => pathname.replace(/(\/\.well-known)?\/[^/]*\.json$|\/$/, "");

/** Finds the card from a base URL, from the card's own URL, or from an endpoint that the card of its host names. */
export function readCard(agent: RemoteAgent & { isOwn?: true }, signal?: AbortSignal): Promise<AgentCard> {
  // This process's own host is late only when the process is busy, as with a burst of cases. That must not fail them.
  const seconds = agent.isOwn ? Number.POSITIVE_INFINITY : CARD_SECONDS;
  return within({ seconds, late: `its Agent Card did not come in ${seconds} s`, signal }, (signal) =>
    findCard(new URL(agent.url), agentFetch(agent, signal)),
  );
}

async function findCard(given: URL, get: typeof fetch): Promise<AgentCard> {
  const base = basePathOf(given);
  const ofHost = `/${AGENT_CARD_PATH}`;
  const paths = given.pathname.endsWith(".json")
    ? [given.pathname]
    : [base + ofHost, `${base}/.well-known/agent.json`, ofHost];
  let problem: string | undefined;
  for (const pathname of new Set(paths)) {
    const url = Object.assign(new URL(given), { pathname });
    try {
      const response = await get(url, { headers: { [A2A_VERSION_HEADER]: A2A_PROTOCOL_VERSION } });
      const card = toCard(await response.json());
      const namesIt = card.supportedInterfaces.some((each) => basePathOf(new URL(each.url, given)) === base);
      if (pathname.startsWith(`${base}/`) || namesIt) return card;
    } catch (error) {
      const isAbsent = error instanceof Refusal && [200, 404, 405].includes(error.status);
      if (!isAbsent && !problem) throw error;
      problem ??= `it has no Agent Card at ${showAddress(url)} (${messageOf(error)})`;
    }
  }
  throw new Error(problem);
}

/** Reads a card leniently, since real cards leave out fields that the protocol requires. */
function toCard(json: unknown): AgentCard {
  const card = AgentCard.fromJSON(json);
  if (card.supportedInterfaces.length) return card;
  const old = OldCard.safeParse(json).data;
  if (!old) throw new Refusal("what is there names no address", 200);
  const { url, preferredTransport: transport, protocolVersion } = old;
  const supportedInterfaces = [{ url, transport }, ...old.additionalInterfaces].map((each) => ({
    url: each.url,
    protocolBinding: each.transport,
    protocolVersion,
    tenant: "",
  }));
  return { ...card, supportedInterfaces };
}
