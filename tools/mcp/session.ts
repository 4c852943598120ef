import { resolve } from "node:path";
import {
  type CallToolResult,
  Client,
  type Tool as McpTool,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from "@modelcontextprotocol/client";
import { messageOf } from "../../contracts/errors.ts";
import type { McpServer } from "../../contracts/team.ts";
import { PACKAGE_VERSION } from "../../documents/package-root.ts";
import { isRecord, parseJson } from "../../model/find-json.ts";
import { CERTIFICATE_REMEDY, isCertificateError } from "../../model/network-fetch.ts";
import { readNumber } from "../../model/settings.ts";
import { traceHeaders } from "../../tracing/propagation.ts";
import { ChildTransport } from "./child-transport.ts";
import { HttpTransport } from "./http-transport.ts";

const MCP_SECONDS = 30;
const PING_MS = 3000;
const MAX_TOOL_PAGES = 50;
const SHOWN_CHARACTERS = 300;
/** A shorter value is taken for a setting such as "true", and is not hidden. */
const SECRET_CHARACTERS = 8;

const hasCode = (error: unknown, code: SdkErrorCode) => error instanceof SdkError && error.code === code;

/** One run of a stdio server, or one session with an HTTP server. */
export class Session {
  isClosed = false;
  #client!: Client;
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
    this.#ready = this.#start(folder);
    this.#ready.catch(() => this.close());
  }

  /** Returns the same array until the server says that its tools have changed. */
  tools(): Promise<McpTool[]> {
    this.#tools ??= this.#list().catch((error) => {
      this.#tools = undefined;
      throw error;
    });
    return this.#tools;
  }

  async call(tool: McpTool, args: Record<string, unknown>, signal: AbortSignal): Promise<CallToolResult> {
    await this.#ready;
    const params = { name: tool.name, arguments: args, _meta: traceHeaders() };
    const options = { signal, timeout: this.#timeout, resetTimeoutOnProgress: true, onprogress() {} };
    // The output schema is not enforced, because a result that does not fit it is still useful as evidence.
    return this.#client.callTool(params, { ...options, toolDefinition: { ...tool, outputSchema: undefined } });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.#transport?.close();
  }

  /** Whether the server answered a call with an error, and is still working. */
  isRefusal(error: unknown): boolean {
    return error instanceof ProtocolError;
  }

  /**
   * Whether the server has forgotten the session, as after a restart, and so did not run the call. The protocol answers
   * 404 for this, but many servers answer 400.
   */
  isForgotten(error: unknown): boolean {
    const hasId = this.#transport instanceof HttpTransport && this.#transport.sessionId !== undefined;
    return hasId && error instanceof SdkHttpError && (error.status === 404 || error.status === 400);
  }

  /**
   * Describes an error without revealing secrets: the `url`, the values of `env` and `headers`, and variables filled
   * into `args`.
   */
  explain(error: unknown): string {
    const { url = "", args = [], env, headers } = this.settings;
    const given = Object.values({ ...env, ...headers }).flatMap((value) => [value, ...value.split(" ")]);
    const filledIn = Object.values(process.env).flatMap((value = "") =>
      `${url} ${args}`.includes(value) ? value : [],
    );
    const inQuery = new URLSearchParams(url.split("?")[1]).values();
    const secrets = [url, ...inQuery, ...given, ...filledIn];
    const hide = (text: string) =>
      secrets.reduce((rest, secret) => (secret.length < SECRET_CHARACTERS ? rest : rest.replaceAll(secret, "…")), text);
    const child = this.#transport instanceof ChildTransport ? this.#transport : undefined;
    const lines = child?.ending ? hide(child.log).trim().split("\n") : [];
    const said = lines.findLast((line) => /error\b.*:/i.test(line)) ?? lines.at(-1);
    const cause = child?.ending ?? hide(this.#describe(error));
    return `${cause}${said ? `, saying: ${said}` : ""}`.replace(/\s+/g, " ").slice(0, SHOWN_CHARACTERS);
  }

  #describe(error: unknown): string {
    if (hasCode(error, SdkErrorCode.RequestTimeout)) return `no answer in ${this.#seconds} s, see PLENUM_MCP_SECONDS`;
    if (hasCode(error, SdkErrorCode.ConnectionClosed)) return "the connection was lost";
    if (error instanceof SdkHttpError) {
      const body = parseJson(String(error.data.text));
      const said = isRecord(body) && isRecord(body.error) ? `: ${body.error.message}` : "";
      return `it answered HTTP ${error.status}${said}`;
    }
    const code = isRecord(error) ? error.code : undefined;
    if (isCertificateError(code)) return `${code}. ${CERTIFICATE_REMEDY}`;
    return messageOf(error) || String(code);
  }

  /**
   * Servers of revision 2026-07-28 and later have no handshake, and refuse one. The handshake is still tried first,
   * because many older servers hang or exit when they are asked which revisions they support.
   */
  async #start(folder: string): Promise<void> {
    try {
      await this.#connect(folder, "legacy");
    } catch (error) {
      const isRefused =
        error instanceof ProtocolError || (error instanceof SdkHttpError && [400, 404].includes(error.status));
      if (!isRefused || this.isClosed) throw error;
      await this.#transport?.close();
      await this.#connect(folder, "auto");
    }
    this.#client.onclose = () => {
      this.isClosed = true;
    };
  }

  async #connect(folder: string, mode: "legacy" | "auto"): Promise<void> {
    if (this.isClosed) throw new SdkError(SdkErrorCode.ConnectionClosed, "The session was closed.");
    this.#client = new Client(
      { name: "plenum", version: PACKAGE_VERSION },
      { versionNegotiation: { mode }, listMaxPages: MAX_TOOL_PAGES },
    );
    this.#client.setNotificationHandler("notifications/tools/list_changed", () => {
      this.#tools = undefined;
    });
    const { command, url = "", headers, cwd = ".", ...rest } = this.settings;
    this.#transport = command
      ? new ChildTransport({ ...rest, command, cwd: resolve(folder, cwd) })
      : new HttpTransport(url, headers);
    // The SDK's timeout does not cover the notification that ends the handshake, so a timer is added.
    const late = new SdkError(SdkErrorCode.RequestTimeout, "The handshake did not end.");
    const connecting = this.#client.connect(this.#transport, { timeout: this.#timeout });
    await new Promise((done, fail) => {
      const timer = setTimeout(fail, this.#timeout, late);
      connecting.then(done, fail).finally(() => clearTimeout(timer));
    });
    // Only a server with a handshake answers a ping.
    if (url && mode === "legacy") this.#client.onerror = () => void this.#closeIfDead();
  }

  /**
   * If a reply's stream breaks, the SDK lets the call wait until its timeout. A ping finds out sooner that the server
   * is gone.
   */
  async #closeIfDead(): Promise<void> {
    if (this.#isPinging || this.isClosed) return;
    this.#isPinging = true;
    await this.#client.ping({ timeout: PING_MS }).catch((error) => (this.isRefusal(error) ? undefined : this.close()));
    this.#isPinging = false;
  }

  async #list(): Promise<McpTool[]> {
    await this.#ready;
    const { tools } = await this.#client.listTools({}, { timeout: this.#timeout, cacheMode: "bypass" });
    // Tools that run only as background tasks are left out, since an ordinary call cannot run them.
    return tools.filter(({ execution }) => execution?.taskSupport !== "required");
  }
}
