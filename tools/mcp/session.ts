import { resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import {
  type CallToolResult,
  CallToolResultSchema,
  ErrorCode,
  ListToolsResultSchema,
  McpError,
  type Tool as McpTool,
  ToolListChangedNotificationSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { messageOf } from "../../contracts/errors.ts";
import type { McpServer } from "../../contracts/team.ts";
import { PACKAGE_VERSION } from "../../documents/package-root.ts";
import { readNumber } from "../../model/configure-models.ts";
import { traceHeaders } from "../../tracing/propagation.ts";
import { ChildTransport } from "./child-transport.ts";
import { HttpTransport } from "./http-transport.ts";

const MCP_SECONDS = 30;
const PING_MS = 3000;
const MAX_TOOL_PAGES = 50;
const SHOWN_CHARACTERS = 300;
/** A shorter value is a setting such as "true", and no secret. */
const SECRET_CHARACTERS = 8;

const hasCode = (error: unknown, code: ErrorCode) => error instanceof McpError && error.code === code;

/** One run of a stdio server, or one session with an HTTP server. */
export class Session {
  isClosed = false;
  readonly #client = new Client({ name: "plenum", version: PACKAGE_VERSION });
  readonly #seconds = readNumber(process.env, "PLENUM_MCP_SECONDS", MCP_SECONDS);
  readonly #timeout = Math.min(this.#seconds * 1000, 2 ** 31 - 1);
  readonly #ready: Promise<void>;
  #transport: ChildTransport | HttpTransport | undefined;
  #tools: Promise<McpTool[]> | undefined;
  #isPinging = false;

  constructor(
    private readonly settings: McpServer,
    folder: string,
  ) {
    this.#client.onclose = () => {
      this.isClosed = true;
    };
    this.#client.setNotificationHandler(ToolListChangedNotificationSchema, () => {
      this.#tools = undefined;
    });
    this.#ready = this.#connect(folder);
    this.#ready.catch(() => this.close());
  }

  /** The same array until the server says that its tools have changed. */
  tools(): Promise<McpTool[]> {
    this.#tools ??= this.#list().catch((error) => {
      this.#tools = undefined;
      throw error;
    });
    return this.#tools;
  }

  async call(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    await this.#ready;
    const params = { name, arguments: args, _meta: traceHeaders() };
    const options = { signal, timeout: this.#timeout, resetTimeoutOnProgress: true, onprogress() {} };
    return this.#client.request({ method: "tools/call", params }, CallToolResultSchema, options);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.#transport?.close();
  }

  /** The server answered a call with an error, and is otherwise well. */
  isRefusal(error: unknown): boolean {
    const isSilence = hasCode(error, ErrorCode.RequestTimeout) || hasCode(error, ErrorCode.ConnectionClosed);
    return error instanceof McpError && !isSilence;
  }

  /** A restarted server has forgotten the session and has run nothing. The protocol says 404; many servers say 400. */
  isForgotten(error: unknown): boolean {
    const hasId = this.#transport instanceof HttpTransport && this.#transport.sessionId !== undefined;
    return hasId && error instanceof StreamableHTTPError && (error.code === 404 || error.code === 400);
  }

  /** The cause in words, without `url`, the values of `env` and `headers`, or a variable's value in `args`. */
  explain(error: unknown): string {
    const { url = "", args = [], env, headers } = this.settings;
    const given = Object.values({ ...env, ...headers }).flatMap((value) => [value, ...value.split(" ")]);
    const filledIn = Object.values(process.env).flatMap((value = "") =>
      `${url} ${args}`.includes(value) ? value : [],
    );
    const secrets = [url, ...given, ...filledIn];
    const hide = (text: string) =>
      secrets.reduce((rest, secret) => (secret.length < SECRET_CHARACTERS ? rest : rest.replaceAll(secret, "…")), text);
    const child = this.#transport instanceof ChildTransport ? this.#transport : undefined;
    const lines = child?.ending ? hide(child.log).trim().split("\n") : [];
    const said = lines.findLast((line) => /error\b.*:/i.test(line)) ?? lines.at(-1);
    const cause = child?.ending ?? hide(this.#describe(error));
    return `${cause}${said ? `, saying: ${said}` : ""}`.replace(/\s+/g, " ").slice(0, SHOWN_CHARACTERS);
  }

  #describe(error: unknown): string {
    if (hasCode(error, ErrorCode.RequestTimeout)) return `no answer in ${this.#seconds} s, see PLENUM_MCP_SECONDS`;
    if (hasCode(error, ErrorCode.ConnectionClosed)) return "the connection was lost";
    if (error instanceof StreamableHTTPError && Number(error.code) > 0) return `it answered HTTP ${error.code}`;
    // fetch says only "fetch failed".
    return (error instanceof TypeError && messageOf(error.cause ?? "")) || messageOf(error);
  }

  async #connect(folder: string): Promise<void> {
    const { command, url = "", headers, cwd = ".", ...rest } = this.settings;
    this.#transport = command
      ? new ChildTransport({ ...rest, command, cwd: resolve(folder, cwd) })
      : new HttpTransport(url, headers);
    // The SDK's timeout leaves out the notification that ends the handshake.
    const late = new McpError(ErrorCode.RequestTimeout, "The handshake did not end.");
    const connecting = this.#client.connect(this.#transport, { timeout: this.#timeout });
    await new Promise((done, fail) => {
      const timer = setTimeout(fail, this.#timeout, late);
      connecting.then(done, fail).finally(() => clearTimeout(timer));
    });
    if (url) this.#client.onerror = () => void this.#closeIfDead();
  }

  /** When a reply's stream breaks, the SDK lets its call wait on until the timeout. */
  async #closeIfDead(): Promise<void> {
    if (this.#isPinging || this.isClosed) return;
    this.#isPinging = true;
    await this.#client.ping({ timeout: PING_MS }).catch((error) => (this.isRefusal(error) ? undefined : this.close()));
    this.#isPinging = false;
  }

  async #list(): Promise<McpTool[]> {
    await this.#ready;
    const tools: McpTool[] = [];
    let cursor: string | undefined;
    for (let pages = 0; pages < MAX_TOOL_PAGES; pages++) {
      const request = { method: "tools/list", params: { cursor } };
      const page = await this.#client.request(request, ListToolsResultSchema, { timeout: this.#timeout });
      tools.push(...page.tools);
      cursor = page.nextCursor;
      // A tool that runs only as a background task cannot be called plainly.
      if (!cursor) return tools.filter(({ execution }) => execution?.taskSupport !== "required");
    }
    throw new Error(`its list of tools goes past ${MAX_TOOL_PAGES} pages`);
  }
}
