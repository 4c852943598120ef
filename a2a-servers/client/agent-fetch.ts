import { A2A_CONTENT_TYPE } from "@a2a-js/sdk";
import type { RemoteAgent } from "../../agents/team/team.ts";
import { messageOf } from "../../contracts/errors.ts";
import { enforceLimit } from "../../contracts/limits.ts";
import { isRecord, parseJson } from "../../model/find-json.ts";
import { traceHeaders } from "../../tracing/propagation.ts";
import { isLoopback } from "../guard.ts";

const MAX_REDIRECTS = 5;

/** An address took no request. `status` is 0 where it could not be reached, and `code` is JSON-RPC's. */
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

/** The agent's own headers. Credentials in its address become one, as `fetch` refuses them. */
export function headersOf({ url, headers }: RemoteAgent): Record<string, string> {
  const { username, password } = new URL(url);
  const basic = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  return username || password ? { authorization: `Basic ${basic}`, ...headers } : headers;
}

/** A `fetch` that sends the agent's headers to its own origin alone, caps each reply, and throws a `Refusal`. */
export function agentFetch(agent: RemoteAgent, signal: AbortSignal): typeof fetch {
  const home = new URL(agent.url);
  const own = { ...traceHeaders(), ...headersOf(agent) };

  async function send(url: URL, init: RequestInit, redirects: number): Promise<Response> {
    if (!url.protocol.startsWith("http") || (isLocal(url) && !isLocal(home))) {
      throw new Refusal("an agent elsewhere may not send Plenum to this machine", 0);
    }
    const headers = new Headers(init.headers);
    if (url.origin === home.origin) for (const [name, value] of Object.entries(own)) headers.set(name, value);
    url.username = url.password = "";
    const response = await fetch(url, { ...init, signal: init.signal ?? signal, headers, redirect: "manual" }).catch(
      (error) => {
        throw new Refusal(`it cannot be reached (${error.cause?.code ?? messageOf(error.cause ?? error)})`, 0);
      },
    );
    const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
    if (!location) return response;
    await response.body?.cancel();
    if (redirects === MAX_REDIRECTS) throw new Refusal("it redirects without end", 0);
    return send(new URL(location, url), init, redirects + 1);
  }

  return async (input, init = {}) => {
    const response = await send(new URL(String(input)), init, 0);
    const body = response.body?.pipeThrough(capSize());
    if (response.ok && response.headers.get("content-type")?.startsWith("text/event-stream")) {
      return new Response(body, response);
    }
    const json = parseJson(await new Response(body).text());
    const error = isRecord(json) && isRecord(json.error) ? json.error : undefined;
    if (error || !response.ok || !isRecord(json)) {
      const said = typeof error?.message === "string" ? `: ${error.message}` : "";
      const how = response.ok ? (error ? `error ${error.code}` : "with no JSON") : `HTTP ${response.status}`;
      throw new Refusal(`it answered ${how}${said}`, response.status, error?.code);
    }
    // Some agents answer a request for a stream with one plain reply.
    const wantsStream = new Headers(init.headers).get("accept") === "text/event-stream";
    return new Response(wantsStream ? `data: ${JSON.stringify(json)}\n\n` : JSON.stringify(json), {
      headers: { "content-type": wantsStream ? "text/event-stream" : A2A_CONTENT_TYPE },
    });
  };
}

const isLocal = ({ hostname }: URL) => isLoopback(hostname) || hostname === "0.0.0.0" || hostname === "[::]";

function capSize(): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.length;
      enforceLimit("MAX_AGENT_REPLY_BYTES", bytes, "its reply");
      controller.enqueue(chunk);
    },
  });
}
