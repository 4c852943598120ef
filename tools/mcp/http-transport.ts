import { setTimeout as sleep } from "node:timers/promises";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { z } from "zod";
import { networkFetch } from "../../model/network-fetch.ts";

/** How long to wait for a server to confirm that its session is over. */
const GOODBYE_MS = 1000;

/** MCP over streamable HTTP, with no connection open between calls, since one would keep this process alive. */
export class HttpTransport extends StreamableHTTPClientTransport {
  #closed: Promise<void> | undefined;

  constructor(url: string, headers?: Record<string, string>) {
    if (!z.url({ protocol: /^https?$/ }).safeParse(url).success)
      throw new Error("its url is not an address such as http://localhost:3001/mcp");
    super(new URL(url), {
      requestInit: { headers },
      fetch: fetchAt(new URL(url).origin),
    });
  }

  override close(): Promise<void> {
    const goodbye = () => [this.terminateSession().catch(() => {}), sleep(GOODBYE_MS, null, { ref: false })];
    this.#closed ??= Promise.race(goodbye()).then(() => super.close());
    return this.#closed;
  }
}

/**
 * The SDK follows redirects only within the origin. For any other redirect, this throws an error that names the new
 * origin.
 */
const fetchAt =
  (origin: string) =>
  async (address: string | URL, init?: RequestInit): Promise<Response> => {
    // The SDK opens a standing stream with a GET. Answering 405 tells it that there is none. A GET that resumes a call
    // is let through.
    if (init?.method === "GET" && !new Headers(init.headers).has("last-event-id"))
      return new Response(null, { status: 405 });
    const response = await networkFetch(address, init);
    const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
    const target = new URL(location || address, address).origin;
    if (target === origin) return response;
    await response.body?.cancel();
    throw new Error(`it redirects to another origin, ${target}. If you trust that one, put it in the server's url`);
  };
