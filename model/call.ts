import { setTimeout as sleep } from "node:timers/promises";
import { PlenumError } from "../contracts/errors.ts";
import { AnswerFilter } from "./answer-filter.ts";
import { describeModels } from "./ask-server.ts";
import { Completion } from "./completion.ts";
import type { Connection } from "./connection.ts";
import { countMessageTokens, countTokens } from "./count-tokens.ts";
import { concede, type Dialect, suspected } from "./dialect.ts";
import { FAULTS, Fault } from "./fault.ts";
import { MAX_RETRY_AFTER_MS, pauseBefore } from "./limiter.ts";
import type { Message, WriteRequest } from "./model.ts";
import { statedWindow } from "./read-fault.ts";
import { describeSchema, type Question, requestBody, toWireTool } from "./request-body.ts";
import { untilAborted } from "./until-aborted.ts";
import { wasCut } from "./was-cut.ts";

/** Whatever goes wrong, one call sends no more requests than this. */
const MAX_REQUESTS = 12;
const REASONING_TOKENS = 4096;
/** How much of a prompt is kept when the server finds it too long and does not say by how much. */
const SHRINK = 0.6;

/** One `write` or `choose`: the requests that it takes, and what it gives up on the way to a reply. */
export class Call {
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

  /** Runs the call's steps. What they gave up is remembered only if that led to a reply. */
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

  /** Gives a reply that ended properly, whatever it holds. */
  async ask(question: Question): Promise<Completion> {
    for (;;) {
      this.#completion?.content.withdraw();
      this.request.signal?.throwIfAborted();
      const window = await untilAborted(this.connection.window(), this.request.signal);
      this.#window = Math.min(this.#window, window);
      const cap = this.#fit(question);
      try {
        return await this.connection.limiter.run(() => this.#send(question, cap), {
          signal: this.request.signal,
          onQueued: this.request.onQueued,
          retry: this.#requests++,
          alone: this.#overflow !== undefined && this.#room === Number.POSITIVE_INFINITY,
        });
      } catch (error) {
        if (!(error instanceof Fault) || this.#requests >= MAX_REQUESTS) throw error;
        await this.#recover(error, question);
      }
    }
  }

  /** Gives the next request more tokens, once. */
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
    return `${this.request.caller}: the model ${this.connection.name} at ${this.connection.address.baseUrl}`;
  }

  #change(change: Partial<Dialect>, lasting: boolean): void {
    Object.assign(this.dialect, change);
    if (lasting) Object.assign(this.#learned, change);
  }

  /** Builds the prompt, and gives the cap that fits beside it. */
  #fit({ tools, schema, note }: Question): number {
    const offers = this.dialect.tools && tools.length ? JSON.stringify(tools.map(toWireTool)) : "";
    const free =
      this.#window - countTokens(offers + note + (schema && !this.dialect.schema ? describeSchema(schema) : ""));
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
    return this.#maxTokens + Math.max(0, Math.min(reasoningTokens, spare));
  }

  async #send(question: Question, cap: number): Promise<Completion> {
    const { connection, request, messages } = this;
    const completion = new Completion(new AnswerFilter(request, connection.dialect.unopenedReasoning));
    this.#completion = completion;
    let reached = true;
    try {
      await connection.exchange(
        requestBody(connection.name, messages, question, cap, this.dialect),
        completion,
        request.signal,
      );
    } catch (error) {
      reached = !(error instanceof Fault && error.kind === "unreachable");
      throw error;
    } finally {
      const { inputTokens, outputTokens, size, raw, reasoning, calls } = completion;
      if (reached) {
        request.onUsage?.({
          calls: 1,
          inputTokens: inputTokens ?? (size && countMessageTokens(messages)),
          outputTokens: outputTokens ?? countTokens(raw + reasoning + calls.map(({ json }) => json).join("")),
        });
      }
    }
    const { unopened, answer } = completion.content;
    if (!question.schema && (unopened || answer)) connection.dialect.unopenedReasoning = unopened;
    const counted = completion.inputTokens ?? 0;
    if (!wasCut(messages, counted)) return completion;
    connection.correctWindow();
    this.#window = Math.min(this.#window, counted);
    throw new Fault("overflow", `the server silently cut the prompt to ${counted} tokens`);
  }

  /** Makes ready for another request, or throws the fault. */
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
      // Before that, the whole prompt is tried alone, since the server's slots may share one window.
      this.#room = Math.floor(SHRINK * countMessageTokens(this.messages));
    }
  }

  async #explain({ kind, message, facts: { status = 0, retryAfterMs = 0 } }: Fault): Promise<PlenumError> {
    const { address } = this.connection;
    const { code, what, remedy } = FAULTS[kind];
    const words = [status >= 300 && `HTTP ${status}`, address.quote(message)].filter(Boolean).join(": ");
    const resumeAt = new Date(Date.now() + retryAfterMs);
    const advice =
      retryAfterMs > MAX_RETRY_AFTER_MS
        ? `It asks for a wait of ${Math.ceil(retryAfterMs / 60_000)} minutes: resume after ${resumeAt.toUTCString()}.`
        : remedy;
    const models = kind === "unknown_model" ? await describeModels(address) : "";
    return new PlenumError(code, `${this.#subject} ${what} (${words}). ${advice}${models}`);
  }
}
