import type { RunnableConfig } from "@langchain/core/runnables";
import type { z } from "zod";
import type { Endpoint } from "../contracts/team.ts";
import type { Usage } from "../contracts/usage.ts";

/**
 * A tool call that the model asked for. The tool may be unknown or `args` invalid, and the caller then tells the model
 * so.
 */
export interface RequestedCall {
  id: string;
  name: string;
  args: unknown;
}

export type Message =
  | { role: "system" | "user"; content: string }
  /** `echo` is what the server wants back with this message on the next call. */
  | { role: "assistant"; content: string; calls?: RequestedCall[]; echo?: unknown }
  | { role: "tool"; callId: string; content: string };

export interface ToolOffer {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  /** A specialist's name, or "supervisor". Traces name it, and a scripted model picks its script by it. */
  caller: string;
  /**
   * Builds messages that hold at most `room` tokens by `countTokens`, or throws `context_exceeded`. It is called again
   * with less room when the server finds the prompt too long. The first message is the only system message.
   */
  prompt(room: number): Message[];
  /** Default: the model's `maxOutputTokens`. */
  maxTokens?: number;
  signal?: AbortSignal;
  /** The LangChain run that this call belongs to. Each request is reported to its callbacks as a chat model's run. */
  config?: RunnableConfig;
  /** Called once for each request that reached the server, the failed ones too. */
  onUsage?(usage: Usage): void;
  /** True when a request must wait for its turn at the endpoint, then false when it is sent. */
  onQueued?(queued: boolean): void;
}

export interface WriteRequest extends ModelRequest {
  tools?: ToolOffer[];
  /** Receives the answer's text as it arrives. The pieces since the last `onReset` add up to the reply's `content`. */
  onText?(text: string): void;
  /** Withdraws all text given so far. */
  onReset?(): void;
}

/** A reply holds text, tool calls or both, and is never empty. It can be sent back to the model as a message. */
export interface Reply extends Extract<Message, { role: "assistant" }> {
  calls: RequestedCall[];
  /** The text hit its cap. */
  truncated: boolean;
  /** The server would not take tools, so the model answered without them. */
  toolsRefused: boolean;
}

export interface ChooseRequest<Value> extends ModelRequest {
  /** Keep the schema small and plain, with nullable fields in place of optional ones. Describe it in the prompt too. */
  schema: z.ZodType<Value>;
}

/** Both methods throw a `PlenumError` that names the model, its endpoint and the remedy, or the signal's reason. */
export interface Model {
  readonly name: string;
  /** The base URL, without credentials, `langchain:` and a chat model's class, or "the embedded engine". */
  readonly endpoint: string;
  /**
   * The number of the model's weights, if the engine or the server reports it. It may be unknown until the first call.
   */
  readonly parameters?: number;
  readonly maxOutputTokens: number;
  /** The tokens that a prompt and its reply may hold together. */
  window(): Promise<number>;
  write(request: WriteRequest): Promise<Reply>;
  /** Asks twice at most, then throws `model_invalid_reply`. */
  choose<Value>(request: ChooseRequest<Value>): Promise<Value>;
}

/** Returns the default model, or the one that a specialist names. It returns null if no model is configured. */
export type Models = (own?: { model?: string; endpoint?: Endpoint }) => Model | null;
