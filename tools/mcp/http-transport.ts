import { setTimeout as sleep } from "node:timers/promises";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { z } from "zod";

/** How long a server gets to hear that its session is over. */
const GOODBYE_MS = 1000;

/** MCP over streamable HTTP, with no connection open between calls, since one would keep this process alive. */
export class HttpTransport extends StreamableHTTPClientTransport {
  #closed: Promise<void> | undefined;

  constructor(url: string, headers?: Record<string, string>) {
    if (!z.url({ protocol: /^https?$/ }).safeParse(url).success)
      throw new Error("its url is not an address such as http://localhost:3001/mcp");
    super(new URL(url), {
      requestInit: { headers },
      // 405 is how a server says that it has no standing stream. A GET that resumes a call's stream goes through.
      fetch: async (address, init) =>
        init?.method === "GET" && !new Headers(init.headers).has("last-event-id")
          ? new Response(null, { status: 405 })
          : fetch(address, init),
    });
  }

  override close(): Promise<void> {
    const goodbye = () => [this.terminateSession().catch(() => {}), sleep(GOODBYE_MS, null, { ref: false })];
    this.#closed ??= Promise.race(goodbye()).then(() => super.close());
    return this.#closed;
  }
}
