import type { IncomingMessage } from "node:http";
import type { Address } from "./address.ts";

const CONNECT_TIMEOUT_MS = 5000;

/**
 * A POST of JSON when there is a body, else a GET. It is not `fetch`, which gives up after 300 s of silence, while a
 * request may wait longer than that for a server's one slot. Redirects are not followed.
 */
export async function sendRequest(
  address: Address,
  url: string,
  { body, signal }: { body?: string; signal?: AbortSignal },
): Promise<IncomingMessage> {
  const { request } = await (url.startsWith("https:") ? import("node:https") : import("node:http"));
  const headers = { "user-agent": "plenum", ...(body && { "content-type": "application/json" }), ...address.headers };
  return new Promise((resolve, reject) => {
    const outgoing = request(url + address.query, { method: body ? "POST" : "GET", headers, signal }, resolve);
    outgoing.on("error", reject).end(body);
    outgoing.once("socket", (socket) => {
      if (!socket.connecting) return;
      const timer = setTimeout(() => {
        outgoing.destroy(Object.assign(new Error("connect ETIMEDOUT"), { code: "ETIMEDOUT" }));
      }, CONNECT_TIMEOUT_MS);
      for (const event of ["connect", "close"]) socket.once(event, () => clearTimeout(timer));
    });
  });
}
