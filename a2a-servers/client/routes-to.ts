import type { AgentCard, AgentInterface } from "@a2a-js/sdk";
import { Refusal } from "./agent-fetch.ts";
import { basePathOf } from "./read-card.ts";

/** One way to send an agent a message. */
export interface Route extends AgentInterface {
  streaming: boolean;
}

const BINDINGS = ["JSONRPC", "HTTP+JSON"];
const [INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS] = [-32600, -32601, -32602];
const [UNSUPPORTED_OPERATION, VERSION_NOT_SUPPORTED] = [-32004, -32009];

const isOld = ({ protocolVersion }: AgentInterface) => protocolVersion.startsWith("0");

/**
 * Lists the ways to reach an agent, in the order to try them. Deployed cards often name localhost or a wrong port, so
 * the card's path is first tried at the origin that the user gave. The card's own address comes last, so that the error
 * can name it. Cards may also claim a version or streaming that the agent lacks, so the alternatives are listed too.
 */
export function routesTo(card: AgentCard, address: string): Route[] {
  const place = (each: AgentInterface) => BINDINGS.indexOf(each.protocolBinding.toUpperCase());
  const [best] = card.supportedInterfaces
    .filter((each) => place(each) >= 0)
    .toSorted((a, b) => Number(isOld(a)) - Number(isOld(b)) || place(a) - place(b));
  if (!best) {
    const offered = card.supportedInterfaces.map(({ protocolBinding }) => protocolBinding).join(", ");
    throw new Error(`its card offers only ${offered}, and Plenum speaks ${BINDINGS.join(" and ")}`);
  }
  const routes = addressesOf(new URL(address), best.url).flatMap((url) =>
    (card.capabilities?.streaming ? [true, false] : [false]).flatMap((streaming) =>
      (isOld(best) ? ["0.3", "1.0"] : ["1.0", "0.3"]).map((protocolVersion) => ({
        ...best,
        protocolBinding: best.protocolBinding.toUpperCase(),
        url,
        protocolVersion,
        streaming,
      })),
    ),
  );
  // Over 0.3's HTTP+JSON the SDK drops each chunk's `append`, which would leave only the last chunk.
  return routes.filter((route) => !(route.streaming && isOld(route) && route.protocolBinding === "HTTP+JSON"));
}

function addressesOf(given: URL, written: string): string[] {
  const named = new URL(written, given);
  const search = named.search || given.search;
  const atHome = (pathname: string) => Object.assign(new URL(given), { pathname, search }).href;
  if (named.origin === given.origin) return [atHome(named.pathname)];
  // A proxy may have put the agent under a path that its card knows nothing of.
  const base = basePathOf(given);
  const path = named.pathname.startsWith(base) ? named.pathname : base + named.pathname;
  return [...new Set([atHome(path), atHome(base), named.href])];
}

/**
 * Returns the routes that may still work after this refusal. There are none if the agent may have begun the task, or is
 * only overloaded.
 */
export function routesLeft(routes: Route[], refused: Route, error: unknown): Route[] {
  // The SDK wraps an error that comes as an event of a stream.
  const streamed = error instanceof Error && (error.cause as { envelopeCode?: number } | undefined)?.envelopeCode;
  const { status, code } = error instanceof Refusal ? error : { status: 200, code: streamed || null };
  const others = routes.filter((route) => route !== refused);
  if (code === METHOD_NOT_FOUND || code === UNSUPPORTED_OPERATION || status === 501) return others;
  if (status === 404 || status === 405)
    return refused.protocolBinding === "JSONRPC" ? elsewhere(others, refused) : others;
  if ([0, 401, 403].includes(status) || (status === 200 && code === undefined)) return elsewhere(others, refused);
  const isDialect = [INVALID_REQUEST, INVALID_PARAMS, VERSION_NOT_SUPPORTED].some((each) => each === code);
  // FastA2A answers 500 to a method that it does not know.
  if (!isDialect && status !== 400 && status !== 422 && (status !== 500 || code !== undefined)) return [];
  return others.filter(
    ({ url, protocolVersion }) => url === refused.url && protocolVersion !== refused.protocolVersion,
  );
}

const elsewhere = (routes: Route[], { url }: Route) => routes.filter((route) => route.url !== url);
