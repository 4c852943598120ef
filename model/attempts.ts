import { setTimeout as sleep } from "node:timers/promises";
import { PlenumError } from "../contracts/errors.ts";
import { AnswerFilter } from "./answer-filter.ts";
import { describeModels } from "./ask-server.ts";
import { toChatMessages } from "./chat-messages.ts";
import { Completion, REASONING_TOKENS } from "./completion.ts";
import type { ChatRequest, Connection } from "./connection.ts";
import { countMessageTokens, countTokens } from "./count-tokens.ts";
import { SMALLEST_WINDOW } from "./cut-detector.ts";
import { concede, type Dialect, suspected } from "./dialect.ts";
import { FAULTS, Fault, remedyFor, statedWindow } from "./fault.ts";
import { MAX_RETRY_AFTER_MS, pauseBefore } from "./limiter.ts";
import type { Message, WriteRequest } from "./model.ts";
import { describeSchema, type PlainTool } from "./plain-schema.ts";
import { untilAborted } from "./until-aborted.ts";

interface Question {
  tools: PlainTool[];
  schema: Record<string, unknown> | null;
  /** Words to add after the prompt, such as what was wrong with the last reply. */
  note: string;
}

/** Whatever goes wrong, one call sends no more requests than this. */
const MAX_REQUESTS = 12;
/** The temperature is low because answers should keep to the evidence. At zero, small models repeat themselves. */
const WRITING_TEMPERATURE = 0.3;
/** How much of a prompt is kept when the server finds it too long and does not say by how much. */
const SHRINK = 0.6;
/** The smallest cap that OpenAI's Responses API takes. */
const TRIAL_CAP = 16;

/**
 * Makes the requests for one `write` or `choose`. It retries failures, drops fields that the server refuses, and
 * shortens a prompt that does not fit.
 */
export class Attempts {
  readonly dialect: Dialect;
  /** The prompt that was sent last. */
  messages: Message[] = [];
  readonly #learned: Partial<Dialect> = {};
  readonly #retries = new Map<Fault["kind"], number>();
  readonly #maxTokens: number;
  #requests = 0;
  #window = Number.POSITIVE_INFINITY;
  #room = Number.POSITIVE_INFINITY;
  #overflow: Fault | undefined;
  #raised = false;
  #completion: Completion | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly request: WriteRequest,
  ) {
    this.dialect = { ...connection.dialect };
    this.#maxTokens = request.maxTokens ?? connection.settings.maxOutputTokens;
  }

  /** Runs the call. Changes to the dialect are kept for later calls only if this one succeeds. */
  async settle<Result>(steps: () => Promise<Result>): Promise<Result> {
    try {
      const result = await steps();
      Object.assign(this.connection.dialect, this.#learned);
      return result;
    } catch (error) {
      this.request.signal?.throwIfAborted();
      this.#completion?.content.withdraw();
      throw error instanceof Fault ? await this.#explain(error) : error;
    }
  }

  /** Sends requests until a reply ends properly, and returns that reply without judging its content. */
  async ask(question: Question): Promise<Completion> {
    for (;;) {
      this.#completion?.content.withdraw();
      this.request.signal?.throwIfAborted();
      const window = await untilAborted(this.connection.window(), this.request.signal);
      this.#window = Math.min(this.#window, window);
      const request = this.#fit(question);
      try {
        await this.#sendInTurn(request);
        await this.#checkWindow(request);
        const { unopened, answer } = request.completion.content;
        if (!question.schema && (unopened || answer)) this.connection.dialect.unopenedReasoning = unopened;
        return request.completion;
      } catch (error) {
        if (!(error instanceof Fault) || this.#requests >= MAX_REQUESTS) throw error;
        await this.#recover(error, question);
      }
    }
  }

  /** Raises the token cap for the next request. It returns false if this call has done so already. */
  raiseCap({ reasoning, raw, calls }: Completion): boolean {
    if (this.#raised) return false;
    this.#raised = true;
    const reasoned = reasoning !== "" || (!raw.trim() && !calls.length);
    this.#change(
      { reasoningTokens: Math.min(this.dialect.reasoningTokens + REASONING_TOKENS, 4 * REASONING_TOKENS) },
      reasoned,
    );
    return true;
  }

  get #subject(): string {
    const { name, address } = this.connection.source;
    return `The model ${name} at ${address.baseUrl}`;
  }

  #change(change: Partial<Dialect>, lasting: boolean): void {
    Object.assign(this.dialect, change);
    if (lasting) Object.assign(this.#learned, change);
  }

  /** Builds the prompt, and the cap that fits beside it. */
  #fit({ tools, schema, note }: Question): ChatRequest {
    const { dialect, connection } = this;
    const offered = dialect.tools ? tools : [];
    const notes = [note, schema && !dialect.schema && describeSchema(schema)].filter(Boolean).join("\n\n");
    const free = this.#window - countTokens(describeTools(offered) + notes);
    const thinking = Math.min(this.dialect.reasoningTokens, Math.floor(free / 4));
    try {
      this.messages = this.request.prompt(Math.min(this.#room, free - this.#maxTokens - thinking));
    } catch (error) {
      if (!(error instanceof PlenumError && error.code === "context_exceeded")) throw error;
      this.connection.correctWindow();
      const window = `${this.#subject} has a window of ${this.#window} tokens`;
      throw this.#overflow ?? new PlenumError("context_exceeded", `${window}. ${error.message}`);
    }
    const { reasoningTokens } = this.dialect;
    const spare = reasoningTokens && free - countMessageTokens(this.messages) - this.#maxTokens;
    const cap = connection.source.cap ?? this.#maxTokens + Math.max(0, Math.min(reasoningTokens, spare));
    this.#completion = new Completion(new AnswerFilter(this.request, connection.dialect.unopenedReasoning), cap);
    return {
      messages: toChatMessages(notes ? [...this.messages, { role: "user", content: notes }] : this.messages, dialect),
      tools: offered,
      schema: dialect.schema ? schema : null,
      cap,
      temperature: dialect.temperature ? (schema ? 0 : WRITING_TEMPERATURE) : undefined,
      dialect,
      completion: this.#completion,
    };
  }

  async #sendInTurn(request: ChatRequest, asker: WriteRequest = this.request): Promise<void> {
    const { limiter, sharedStarts } = this.connection;
    // Most chat templates put the tools after the system message.
    const [first, ...rest] = request.messages.map(({ content }) => content);
    const endTurn = await sharedStarts.takeTurn(
      [first, describeTools(request.tools), ...rest].join(""),
      request.cap,
      this.request,
    );
    try {
      await limiter.run(() => this.#send(request, asker), {
        signal: this.request.signal,
        onQueued: this.request.onQueued,
        retry: this.#requests++,
        alone: this.#overflow !== undefined && this.#room === Number.POSITIVE_INFINITY,
      });
      sharedStarts.learn(request.completion.timings);
    } finally {
      endTurn();
    }
  }

  async #send(request: ChatRequest, asker: WriteRequest): Promise<void> {
    const { connection } = this;
    const sentAt = performance.now();
    let reached = true;
    try {
      await connection.exchange(request, asker, () =>
        connection.sharedStarts.sawFirstToken(performance.now() - sentAt),
      );
    } catch (error) {
      reached = !(error instanceof Fault && FAULTS[error.kind].code === "model_unreachable");
      throw error;
    } finally {
      const { usage, size, raw, reasoning, calls } = request.completion;
      if (reached) {
        this.request.onUsage?.({
          ...usage,
          calls: 1,
          inputTokens: usage.inputTokens ?? (size && countMessageTokens(this.messages)),
          outputTokens: usage.outputTokens ?? countTokens(raw + reasoning + calls.map(({ json }) => json).join("")),
        });
      }
    }
  }

  /** Throws if the server dropped part of the prompt without saying so. */
  async #checkWindow(request: ChatRequest): Promise<void> {
    const { completion, tools } = request;
    const { connection, messages } = this;
    const offers = describeTools(tools);
    const tokens = countMessageTokens(messages) + countTokens(offers);
    if (tokens < SMALLEST_WINDOW || connection.source.engine) return;
    const told = await untilAborted(connection.windowAfterReply(), this.request.signal);
    const counted = completion.usage.inputTokens ?? 0;
    const { cutDetector } = connection;
    let window = told && told < tokens ? told : cutDetector.windowThatCut(messages, offers, counted);
    if (window && !told) connection.correctWindow();
    if (!window && (await connection.hidesWindow())) {
      window = await cutDetector.windowByTrial(messages, offers, counted, (more) => this.#countPadded(request, more));
      if (window) connection.ceiling = window;
    }
    if (!window) return;
    this.#window = Math.min(this.#window, window);
    throw new Fault("overflow", `the server silently cut the prompt to ${window} tokens or fewer`);
  }

  /**
   * Returns the server's token count for the prompt with `padding` added, or 0 if it gives none. The reply is
   * discarded.
   */
  async #countPadded(request: ChatRequest, padding: string): Promise<number | "refused"> {
    const completion = new Completion(new AnswerFilter({}, false), TRIAL_CAP);
    const messages = request.messages.map((message, at, { length }) =>
      at === length - 1 ? { ...message, content: message.content + padding } : message,
    );
    const unseen = { ...this.request, config: withoutStream(this.request.config) };
    try {
      await this.#sendInTurn({ ...request, messages, cap: TRIAL_CAP, completion }, unseen);
    } catch (error) {
      if (error instanceof Fault && error.kind === "overflow") return "refused";
      // After a fault that may pass, the whole call is tried again.
      if (!(error instanceof Fault) || FAULTS[error.kind].retries > 0) throw error;
    }
    return completion.usage.inputTokens ?? 0;
  }

  /** Prepares another request after a fault, or throws the fault if retrying cannot help. */
  async #recover(fault: Fault, { tools, schema }: Question): Promise<void> {
    this.#completion?.content.withdraw();
    const sent = { tools: this.dialect.tools && tools.length > 0, schema: this.dialect.schema && schema !== null };
    const concession = concede(fault, this.dialect, sent);
    if (concession) return this.#change(concession.change, concession.lasting);

    const { kind, facts } = fault;
    const retry = this.#retries.get(kind) ?? 0;
    if (retry >= FAULTS[kind].retries || (facts.retryAfterMs ?? 0) > MAX_RETRY_AFTER_MS) throw fault;
    this.#retries.set(kind, retry + 1);
    if (kind === "overflow") return this.#shrink(fault);
    if (retry > 0) this.#change(suspected(fault, sent), false);
    // When the server is busy or names a wait, the limiter makes the whole endpoint wait.
    if (kind !== "busy" && !facts.retryAfterMs)
      await sleep(pauseBefore(retry), undefined, { signal: this.request.signal });
  }

  #shrink(fault: Fault): void {
    const stated = statedWindow(fault);
    const isFirst = !this.#overflow;
    this.#overflow = fault;
    if (stated && stated < this.#window) {
      this.#window = stated;
      this.connection.correctWindow(stated);
    } else if (!isFirst || stated) {
      // After a first overflow, the whole prompt is tried once more with no other request in flight, because the
      // server's slots may share one window. Only then is it shortened.
      this.#room = Math.floor(SHRINK * countMessageTokens(this.messages));
    }
  }

  async #explain({ kind, words: said, facts: { status = 0, retryAfterMs = 0 } }: Fault): Promise<PlenumError> {
    const { address, givenAs, askable } = this.connection.source;
    const { code, what } = FAULTS[kind];
    const words = [status >= 300 && `HTTP ${status}`, address.quote(said)].filter(Boolean).join(": ");
    const resumeAt = new Date(Date.now() + retryAfterMs);
    const advice =
      retryAfterMs > MAX_RETRY_AFTER_MS
        ? `It asks for a wait of ${Math.ceil(retryAfterMs / 60_000)} minutes: resume after ${resumeAt.toUTCString()}.`
        : remedyFor(kind, givenAs);
    const models = kind === "unknown_model" && askable ? await describeModels(address) : "";
    return new PlenumError(code, `${this.#subject} ${what} (${words}). ${advice}${models}`);
  }
}

/** The tag keeps a run out of LangGraph's stream of messages, and so out of a chat. */
export const withoutStream = (config: WriteRequest["config"]) => ({
  ...config,
  tags: [...(config?.tags ?? []), "nostream"],
});

const describeTools = (tools: PlainTool[]) => (tools.length ? JSON.stringify(tools) : "");
