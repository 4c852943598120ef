import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessageLike } from "@langchain/core/messages";
import { PlenumError } from "../contracts/errors.ts";
import type { Address } from "./address.ts";
import { askServer, loadAndAskServer, type ServerFacts } from "./ask-server.ts";
import type { ChatMessage } from "./chat-messages.ts";
import type { Completion } from "./completion.ts";
import { CutDetector, OLLAMA_WINDOW } from "./cut-detector.ts";
import { type Dialect, usualDialect } from "./dialect.ts";
import type { Engine } from "./embedded/engine.ts";
import { Fault, faultOfError } from "./fault.ts";
import type { Limiter } from "./limiter.ts";
import type { ModelRequest } from "./model.ts";
import type { PlainTool } from "./plain-schema.ts";
import { SharedStarts } from "./shared-starts.ts";

export interface ModelSettings {
  maxOutputTokens: number;
  /** `PLENUM_CONTEXT_TOKENS`, if it is set. */
  contextTokens: number | undefined;
  concurrency: number;
  /** How long the server may be silent in the middle of an answer. */
  idleMs: number;
  /** How long to wait for a token while the server loads a model, works through its queue or reads a prompt. */
  waitMs: number;
}

/** What one request asks for, without the fields that the server has refused before. */
export interface ChatRequest {
  messages: ChatMessage[];
  tools: PlainTool[];
  schema: Record<string, unknown> | null;
  cap: number;
  temperature: number | undefined;
  dialect: Dialect;
  /** Gathers the reply. */
  completion: Completion;
}

export interface ChatPlan extends ChatRequest, Pick<Address, "hideKey"> {
  /** Closes the connection, on a cancel, a deadline or `hangUp`. */
  signal: AbortSignal;
  hangUp(): void;
  /** The run has LangChain callbacks, as in Studio, and they get each of the server's chunks as it came. */
  isWatched: boolean;
  /** Call this when bytes arrive. They show that the server is alive, even if they hold no token. */
  onBytes(): void;
  /**
   * Call this while a prompt is being read. It shows that the queue is moving, so that waiting requests do not time
   * out.
   */
  onReading(): void;
}

export interface PreparedChat {
  chat: Pick<BaseChatModel, "stream">;
  options?: object;
}

/** Where a model's replies come from: a server, the embedded engine or a LangChain chat model made in code. */
export interface ChatSource {
  name: string;
  /** The value of OpenTelemetry's `gen_ai.provider.name`. */
  provider: string;
  address: Address;
  /** The class of a chat model that was made in code. */
  givenAs?: string;
  /** Loads the client, and gives a function that makes the chat model for one request. */
  load(): Promise<(plan: ChatPlan) => PreparedChat>;
  /** Set for the embedded engine, which reports its own window and never cuts a prompt. */
  engine?: Engine;
  dialect?: Partial<Dialect>;
  /** The chat model's own cap, which is sent in place of Plenum's. */
  cap?: number;
  /** The window, where the chat model sets it. */
  window?: number;
  /** The window that the model's maker states. */
  statedWindow?: number;
  /** True if there is a server that can be asked for the model's window. */
  askable: boolean;
  /** True if the client is known to pass on a finish reason, and to close its connection on the plan's signal. */
  isKnown: boolean;
}

const USUAL_WINDOW = 15_000;

/** One model on one server, and what its calls have learned about it. */
export class Connection {
  readonly dialect: Dialect;
  readonly sharedStarts = new SharedStarts();
  readonly cutDetector = new CutDetector();
  /** A trial showed that the window is no larger than this. */
  ceiling = Number.POSITIVE_INFINITY;
  #parameters: number | undefined;
  #facts: Promise<ServerFacts> | undefined;
  #prepare: ReturnType<ChatSource["load"]> | undefined;

  constructor(
    readonly source: ChatSource,
    readonly limiter: Limiter,
    readonly settings: ModelSettings,
  ) {
    this.dialect = { ...usualDialect(), ...source.dialect };
  }

  load(): ReturnType<ChatSource["load"]> {
    this.#prepare ??= this.source.load();
    return this.#prepare;
  }

  get parameters(): number | undefined {
    return this.source.engine?.parameters ?? this.#parameters;
  }

  async window(): Promise<number> {
    const { address, name, askable, window, engine, statedWindow = USUAL_WINDOW } = this.source;
    if (engine) return (await engine.start()).window;
    // The client is loaded first, since loading blocks this process and would make the server's answer seem late.
    this.#facts ??= this.load().then(() => (askable && !window ? loadAndAskServer(address, name) : { window }));
    const facts = await this.#facts;
    this.#parameters ??= facts.parameters;
    this.sharedStarts.slots = facts.slots ?? this.sharedStarts.slots;
    const assumed = this.settings.contextTokens ?? (facts.loader === "ollama" ? OLLAMA_WINDOW : statedWindow);
    return facts.window ?? Math.min(assumed, this.ceiling);
  }

  /** True if the server reports no window. It may then be a gateway in front of a server that silently cuts prompts. */
  async hidesWindow(): Promise<boolean> {
    return this.source.askable && !(await this.#facts)?.window;
  }

  /**
   * Records the real window. Without an argument, the server is asked again, since it may have been restarted with
   * another.
   */
  correctWindow(window?: number): void {
    this.ceiling = Number.POSITIVE_INFINITY;
    this.#facts = window ? Promise.resolve(this.#facts).then((facts) => ({ ...facts, window })) : undefined;
  }

  /** Asks Ollama or LM Studio for the window again, since they may have reloaded the model for the last request. */
  async windowAfterReply(): Promise<number | undefined> {
    if (!(await this.#facts)?.loader) return undefined;
    const { window } = await askServer(this.source.address, this.source.name);
    if (window) this.correctWindow(window);
    return window;
  }

  /** Sends one request as a chat model's run, and reads its reply to a proper end, or throws a `Fault`. */
  async exchange(
    request: ChatRequest,
    { signal, config, caller }: ModelRequest,
    onFirstToken: () => void,
  ): Promise<void> {
    const prepare = await this.load();
    signal?.throwIfAborted();
    const { completion } = request;
    const [run, line] = [new AbortController(), new AbortController()];
    const stop = (reason: unknown) => {
      run.abort(reason);
      line.abort(reason);
    };
    const cancel = () => stop(signal?.reason);
    signal?.addEventListener("abort", cancel);
    const deadline = new Deadline(this.settings, this.limiter.activity, stop);
    // Without a list of its own, a run would report to whichever graph started this process's server.
    const callbacks = config?.callbacks ?? [];
    let reading = true;
    try {
      const { chat, options } = prepare({
        ...request,
        signal: line.signal,
        hangUp: () => line.abort(),
        isWatched: (Array.isArray(callbacks) ? callbacks : callbacks.handlers).length > 0,
        onBytes: () => deadline.heard(false),
        onReading: () => deadline.sawWork(),
        hideKey: this.source.address.hideKey,
      });
      const messages = request.messages.map(({ echo, ...message }) => ({ ...message, ...echo?.message }));
      const chunks = await chat.stream(messages as BaseMessageLike[], {
        ...options,
        callbacks,
        tags: config?.tags ?? [],
        metadata: { ...config?.metadata, plenum_caller: caller },
        signal: run.signal,
        maxRetries: 0,
        outputVersion: "v0",
      });
      for await (const chunk of chunks) {
        if (completion.overran || run.signal.aborted) continue;
        const { size } = completion;
        reading = false;
        completion.add(chunk);
        reading = true;
        deadline.heard(completion.size > size);
        if (!size && completion.size) onFirstToken();
        // LangChain leaves a run open if it is aborted between two chunks, so a known client is left to end by itself.
        if (completion.overran) (this.source.isKnown ? line : run).abort();
      }
      run.signal.throwIfAborted();
    } catch (error) {
      line.abort();
      signal?.throwIfAborted();
      if (!reading || error instanceof PlenumError) throw error;
      const fault = faultOfError(run.signal.reason ?? error);
      // Once the reply has ended, it does not matter how the connection does.
      if (!completion.finish || (fault.facts.status && !completion.overran)) throw fault;
    } finally {
      deadline.stop();
      signal?.removeEventListener("abort", cancel);
    }
    completion.end(this.source.isKnown);
  }
}

/** Tells a request that has stalled from one that is waiting its turn. */
export class Deadline {
  readonly #timer: NodeJS.Timeout;
  #started = false;
  #heardAt = performance.now();
  #tokenAt = this.#heardAt;

  constructor(
    private readonly patience: Pick<ModelSettings, "idleMs" | "waitMs">,
    private readonly endpoint: Limiter["activity"],
    private readonly expire: (fault: Fault) => void,
  ) {
    endpoint.unstarted++;
    this.#timer = setInterval(() => this.#check(), Math.min(patience.idleMs / 4, patience.waitMs / 4, 1000));
  }

  /** Notes that bytes arrived. `token` is false for a keep-alive, which shows only that the server is there. */
  heard(token: boolean): void {
    this.#heardAt = performance.now();
    if (!token) return;
    if (!this.#started) this.endpoint.unstarted--;
    this.#started = true;
    this.#tokenAt = this.endpoint.lastTokenAt = this.#heardAt;
  }

  sawWork(): void {
    this.#heardAt = this.endpoint.lastTokenAt = performance.now();
  }

  stop(): void {
    clearInterval(this.#timer);
    if (!this.#started) this.endpoint.unstarted--;
  }

  #check(): void {
    const { idleMs, waitMs } = this.patience;
    const { unstarted, lastTokenAt } = this.endpoint;
    const now = performance.now();
    const waited = now - this.#tokenAt;
    // The server's queue is moving while other requests get tokens. That excuses a long wait, but not an endless one.
    const queued = !this.#started && now - lastTokenAt < waitMs && waited < 6 * waitMs;
    // A local server pauses every answer while it reads another request's prompt.
    const reading = unstarted > 0 && now - lastTokenAt > idleMs / 2;
    if (waited > waitMs && !queued) {
      this.expire(new Fault("silent", `no token came in ${Math.round(waited / 1000)} s`));
    } else if (this.#started && now - this.#heardAt > idleMs && !reading) {
      this.expire(new Fault("stalled", `nothing came for ${idleMs / 1000} s in mid-answer`));
    }
  }
}
