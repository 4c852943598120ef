import type { Agent, IncomingMessage, RequestOptions } from "node:http";
import { getProxyForUrl } from "proxy-from-env";
import { messageOf } from "../contracts/errors.ts";

const CONNECT_TIMEOUT_MS = 5000;
const LOOPBACK = /^(?:(?:.+\.)?localhost|\[::1?\]|127(?:\.\d+){3}|0\.0\.0\.0)$/;
const BODILESS = [204, 205, 304];

const proxyAgents = new Map<string, Agent>();

/**
 * A `fetch` for model servers, remote agents and MCP servers. Unlike Node's, it goes through `HTTPS_PROXY` or
 * `HTTP_PROXY` (except to loopback and `NO_PROXY`), never follows a redirect, and does not give up after 300 s of
 * silence, since a request may wait longer than that for a server's one slot. A body is sent as text. When it cannot
 * connect, its error has the system's `code`, or `EPROXY` where the proxy is at fault.
 */
export async function networkFetch(input: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const url = new URL(input instanceof Request ? input.url : input);
  const signal = init.signal ?? undefined;
  const headers = {
    "user-agent": "plenum",
    "accept-encoding": "identity",
    ...Object.fromEntries(new Headers(init.headers)),
  };
  const proxy = LOOPBACK.test(url.hostname) ? "" : getProxyForUrl(url.href);
  const agent = proxy ? await proxyAgent(proxy, url.protocol) : undefined;
  const options = { method: init.method, headers, signal, agent };
  const response = await send(url, options, init.body ? String(init.body) : undefined).catch((error) => {
    signal?.throwIfAborted();
    if (!proxy) throw error;
    const isFromServer = error.code === "ECONNRESET" || isCertificateError(error.code);
    const message = `${messageOf(error) || error.code}, through the proxy ${new URL(proxy).host}`;
    throw Object.assign(new Error(message), { code: isFromServer ? error.code : "EPROXY" });
  });

  const pieces = response[Symbol.asyncIterator]();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await pieces.next().catch((error) => Promise.reject(signal?.reason ?? error));
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void response.destroy(),
  });
  const status = response.statusCode ?? 500;
  const received = Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Response(BODILESS.includes(status) ? null : body, { status, headers: received });
}

async function proxyAgent(proxy: string, protocol: string): Promise<Agent> {
  // The address is not repeated in the error, since it may hold a password.
  if (!/^https?:$/.test(URL.parse(proxy)?.protocol ?? "")) {
    const message = "HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is not an http:// or https:// address";
    throw Object.assign(new Error(message), { code: "EPROXY" });
  }
  const ProxyAgent =
    protocol === "https:"
      ? (await import("https-proxy-agent")).HttpsProxyAgent
      : (await import("http-proxy-agent")).HttpProxyAgent;
  const agent = proxyAgents.get(protocol + proxy) ?? new ProxyAgent(proxy, { keepAlive: protocol === "https:" });
  proxyAgents.set(protocol + proxy, agent);
  return agent;
}

async function send(url: URL, options: RequestOptions, body?: string): Promise<IncomingMessage> {
  const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  const { signal, ...rest } = options;
  signal?.throwIfAborted();
  return new Promise((resolve, reject) => {
    let answered = false;
    const outgoing = request(url, rest, (response) => {
      answered = true;
      resolve(response);
    });
    // Node's own `signal` option throws an uncaught error when it aborts just as the response ends.
    const abort = () => {
      stopTimer();
      reject(signal?.reason);
      outgoing.destroy();
    };
    signal?.addEventListener("abort", abort);
    outgoing.once("close", () => signal?.removeEventListener("abort", abort));
    const failUnlessConnected = () => {
      if (outgoing.socket?.connecting === false) return;
      reject(Object.assign(new Error("connect ETIMEDOUT"), { code: "ETIMEDOUT" }));
      outgoing.destroy();
    };
    // If this process was busy, the connection may have been made without its noticing. Node reads that news first.
    const timer = setTimeout(() => setImmediate(failUnlessConnected), CONNECT_TIMEOUT_MS);
    const stopTimer = () => clearTimeout(timer);
    outgoing.once("socket", (socket) => (socket.connecting ? socket.once("connect", stopTimer) : stopTimer()));
    outgoing.on("error", (error: NodeJS.ErrnoException) => {
      stopTimer();
      // A server may close a kept-alive connection just as it is used again, as llama.cpp does after a stream.
      const isStale = outgoing.reusedSocket && !answered && (error.code === "ECONNRESET" || error.code === "EPIPE");
      if (isStale && !signal?.aborted) resolve(send(url, options, body));
      else reject(error);
    });
    outgoing.end(body);
  });
}

/** What to do about a certificate that Node does not trust. */
export const CERTIFICATE_REMEDY =
  "If a private authority issued it, start Plenum with NODE_EXTRA_CA_CERTS set to that authority's PEM file. " +
  "Node does not read that setting from .env.";

export const isCertificateError = (code: unknown): boolean =>
  /CERT|UNABLE_TO_VERIFY_LEAF_SIGNATURE/.test(typeof code === "string" ? code : "");
