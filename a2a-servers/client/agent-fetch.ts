import { text } from "node:stream/consumers";
import { ReadableStream } from "node:stream/web";
import { messageOf, PlenumError } from "../../contracts/errors.ts";
import { enforceLimit } from "../../contracts/limits.ts";
import { isRecord, parseJson } from "../../model/find-json.ts";
import { CERTIFICATE_REMEDY, isCertificateError, networkFetch } from "../../model/network-fetch.ts";
import type { RemoteAgent } from "../../team-files/team.ts";
import { traceHeaders } from "../../tracing/propagation.ts";

const MAX_REDIRECTS = 5;
/** HTTP's own status for a request at the wrong origin. Nothing is tried after it. */
const MISDIRECTED = 421;
const EVENTS = "text/event-stream";

/**
 * An agent's address did not accept a request. `status` is 0 if it could not be reached, and `code` is JSON-RPC's error
 * code.
 */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly code?: unknown,
  ) {
    super(message);
  }
}

/** An address with no credentials or query, which may hold secrets. */
export function showAddress(url: string | URL): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname.replace(/^\/$/, "");
}

/** Returns the agent's headers. Credentials in its address become an Authorization header. */
export function headersOf({ url, headers }: RemoteAgent): Record<string, string> {
  const { username, password } = new URL(url);
  const basic = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  return username || password ? { authorization: `Basic ${basic}`, ...headers } : headers;
}

/** A `fetch` that sends requests to the agent's own origin alone, caps each reply, and throws a `Refusal`. */
export function agentFetch(agent: RemoteAgent, signal: AbortSignal): typeof fetch {
  const home = new URL(agent.url);
  const own = { ...traceHeaders(), ...headersOf(agent) };

  async function send(url: URL, init: RequestInit, redirects: number): Promise<Response> {
    if (url.origin !== home.origin) {
      const remedy = "If you trust that one, put it in the specialist's url";
      throw new Refusal(
        `its ${redirects ? "redirect" : "card"} names another origin, ${url.protocol}//${url.host}. ${remedy}`,
        MISDIRECTED,
      );
    }
    const body = init.method === "POST" ? String(init.body ?? "{}") : undefined;
    const headers = new Headers(init.headers);
    if (body && !headers.has("content-type")) headers.set("content-type", "application/json");
    for (const [name, value] of Object.entries(own)) headers.set(name, value);
    const request = { method: init.method, headers, body, signal: init.signal ?? signal };
    const response = await networkFetch(url.origin + url.pathname + url.search, request).catch((error) => {
      const cause = typeof error.code === "string" && error.code !== "EPROXY" ? error.code : messageOf(error);
      throw new Refusal(
        `it cannot be reached (${cause})${isCertificateError(error.code) ? `. ${CERTIFICATE_REMEDY}` : ""}`,
        0,
      );
    });
    const location = response.headers.get("location");
    if (response.status < 300 || response.status >= 400 || !location) return response;
    await response.body?.cancel();
    if (redirects === MAX_REDIRECTS) throw new Refusal("it redirects without end", 0);
    return send(new URL(location, url), init, redirects + 1);
  }

  return async (input, init = {}) => {
    const response = await send(new URL(String(input)), init, 0);
    const { status, ok } = response;
    if (ok && response.headers.get("content-type")?.startsWith(EVENTS)) {
      return new Response(ReadableStream.from(readCapped(response)), { headers: { "content-type": EVENTS } });
    }
    const json = parseJson(await text(readCapped(response)));
    const error = isRecord(json) && isRecord(json.error) ? json.error : undefined;
    if (error || !ok || !isRecord(json)) {
      const said = typeof error?.message === "string" ? `: ${error.message}` : "";
      const how = ok ? (error ? `error ${error.code}` : "with no JSON") : `HTTP ${status}`;
      throw new Refusal(`it answered ${how}${said}`, status, error?.code);
    }
    // Some agents answer a request for a stream with one plain reply.
    if (new Headers(init.headers).get("accept") !== EVENTS) return Response.json(json);
    return new Response(`data: ${JSON.stringify(json)}\n\n`, { headers: { "content-type": EVENTS } });
  };
}

async function* readCapped({ body }: Response): AsyncIterable<Uint8Array> {
  let bytes = 0;
  try {
    for await (const chunk of body ?? []) {
      bytes += chunk.length;
      enforceLimit("MAX_AGENT_REPLY_BYTES", bytes, "its reply");
      yield chunk;
    }
  } catch (error) {
    throw error instanceof PlenumError ? error : new Refusal("its reply broke off", 502);
  }
}
