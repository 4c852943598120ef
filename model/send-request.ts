import type { IncomingMessage } from "node:http";
import type { Address } from "./address.ts";

const CONNECT_TIMEOUT_MS = 5000;

/**
 * A POST of JSON when there is a body, else a GET. It is not `fetch`, which gives up after 300 s of silence, while a
 * request may wait longer than that for a server's one slot. Redirects are not followed.
 */
export async function sendRequest(
  address: Pick<Address, "headers" | "query">,
  url: string,
  { body, signal }: { body?: string; signal?: AbortSignal },
): Promise<IncomingMessage> {
  const { request } = await (url.startsWith("https:") ? import("node:https") : import("node:http"));
  const headers = {
    "user-agent": "plenum",
    "accept-encoding": "identity",
    ...(body && { "content-type": "application/json" }),
    ...address.headers,
  };
  const send = (agent?: false) =>
    new Promise<IncomingMessage>((resolve, reject) => {
      const outgoing = request(url + address.query, { method: body ? "POST" : "GET", headers, signal, agent }, resolve);
      let answered = false;
      outgoing.once("response", () => {
        answered = true;
      });
      outgoing.on("error", (error: NodeJS.ErrnoException) => {
        // A server may close a kept-alive connection just as it is used again, as llama.cpp does after a stream.
        const isStale = outgoing.reusedSocket && !answered && (error.code === "ECONNRESET" || error.code === "EPIPE");
        if (isStale) resolve(send(false));
        else reject(error);
      });
      outgoing.once("socket", (socket) => {
        if (!socket.connecting) return;
        const timer = setTimeout(() => {
          outgoing.destroy(Object.assign(new Error("connect ETIMEDOUT"), { code: "ETIMEDOUT" }));
        }, CONNECT_TIMEOUT_MS);
        for (const event of ["connect", "close"]) socket.once(event, () => clearTimeout(timer));
      });
      outgoing.end(body);
    });
  return send();
}
