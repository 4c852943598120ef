import { PlenumError } from "../../contracts/errors.ts";
import type { McpServer } from "../../contracts/team.ts";
import { untilAborted } from "../../model/until-aborted.ts";
import type { Session } from "./session.ts";

const IDLE_MS = 10 * 60_000;

/** Each open session, with the number of calls that are using it. */
const open = new Map<Session, number>();

function close(session: Session): void {
  open.delete(session);
  if (open.size === 0) process.off("beforeExit", closeAll);
  void session.close();
}

function closeAll(): void {
  for (const session of open.keys()) close(session);
}

/**
 * A team's connection to one MCP server. Calls share a session, which starts on first use and is replaced after a
 * failure.
 */
export class McpConnection {
  #current: Session | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #idleMs = IDLE_MS;

  constructor(
    readonly name: string,
    private readonly settings: McpServer,
    private readonly folder: string,
  ) {}

  /** The tools that the team's settings mark as writing, whatever their server says. */
  get writes(): string[] {
    return this.settings.writes ?? [];
  }

  /** Throws `tool_failed`, or the signal's reason. */
  async use<Result>(signal: AbortSignal, act: (session: Session) => Promise<Result>, mayRetry = true): Promise<Result> {
    const { Session } = await import("./session.ts");
    signal.throwIfAborted();
    if (this.#current?.isClosed) this.#drop(this.#current);
    this.#current ??= new Session(this.settings, this.folder);
    const session = this.#current;
    if (open.size === 0) process.on("beforeExit", closeAll);
    open.set(session, (open.get(session) ?? 0) + 1);
    clearTimeout(this.#idleTimer);
    try {
      return await untilAborted(act(session), signal);
    } catch (error) {
      // An aborted call may have hung the server or left a stream open, so its session is replaced.
      if (signal.aborted || !session.isRefusal(error)) this.#drop(session);
      signal.throwIfAborted();
      if (mayRetry && session.isForgotten(error)) return await this.use(signal, act, false);
      const message = `the MCP server "${this.name}" failed (${session.explain(error)}). Check it under mcpServers`;
      throw new PlenumError("tool_failed", message, { cause: error });
    } finally {
      open.set(session, (open.get(session) ?? 1) - 1);
      this.#closeWhenUnused(session);
    }
  }

  /**
   * Closes the session as soon as it is idle. This is for a team that was edited, whose running turns may still make
   * calls.
   */
  retire(): void {
    this.#idleMs = 0;
    if (this.#current) this.#closeWhenUnused(this.#current);
  }

  #drop(session: Session): void {
    if (this.#current === session) this.#current = undefined;
    this.#closeWhenUnused(session);
  }

  #closeWhenUnused(session: Session): void {
    if (open.get(session)) return;
    if (session !== this.#current) close(session);
    else {
      clearTimeout(this.#idleTimer);
      this.#idleTimer = setTimeout(() => this.#drop(session), this.#idleMs).unref();
    }
  }
}
