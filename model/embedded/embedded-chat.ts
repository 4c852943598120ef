import type { CallbackManagerForLLMRun } from "@langchain/core/callbacks/manager";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessageChunk } from "@langchain/core/messages";
import { ChatGenerationChunk, type ChatResult } from "@langchain/core/outputs";
import { PlenumError } from "../../contracts/errors.ts";
import type { ChatPlan } from "../connection.ts";
import { Fault } from "../fault.ts";
import type { Engine, Report } from "./engine.ts";

/** One request to the engine as a LangChain chat model, so that Studio and `streamEvents` see it as they see any other. */
export class EmbeddedChat extends BaseChatModel {
  readonly #engine: Engine;
  readonly #plan: ChatPlan;

  constructor(engine: Engine, plan: ChatPlan) {
    super({});
    this.#engine = engine;
    this.#plan = plan;
  }

  _llmType(): string {
    return "llama.cpp";
  }

  override getLsParams() {
    return { ls_provider: this._llmType(), ls_model_name: this.#engine.model.name, ls_model_type: "chat" as const };
  }

  override async *_streamResponseChunks(_messages: unknown, _options: unknown, run?: CallbackManagerForLLMRun) {
    const { messages, tools, schema, cap, temperature, signal } = this.#plan;
    try {
      for await (const report of this.#engine.run({ messages, tools, schema, cap, temperature }, signal)) {
        if (report.type === "reading") this.#plan.onReading();
        if (report.type !== "text" && report.type !== "done") continue;
        const message = messageOf(report);
        const chunk = new ChatGenerationChunk({ message, text: message.text });
        yield chunk;
        await run?.handleLLMNewToken(chunk.text, undefined, undefined, undefined, undefined, { chunk });
      }
    } catch (error) {
      // Reporting it as a `Fault` makes the call try again with a shorter prompt.
      throw error instanceof PlenumError && error.code === "context_exceeded"
        ? new Fault("overflow", error.message)
        : error;
    }
  }

  _generate(): Promise<ChatResult> {
    throw new Error("Plenum reads every reply as a stream.");
  }
}

function messageOf(report: Extract<Report, { type: "text" | "done" }>): AIMessageChunk {
  if (report.type === "text") return new AIMessageChunk(report.text);
  const { finish, inputTokens, outputTokens, cachedTokens } = report;
  return new AIMessageChunk({
    content: "",
    response_metadata: { finish_reason: finish },
    usage_metadata: {
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      total_tokens: inputTokens + outputTokens,
      input_token_details: { cache_read: cachedTokens },
    },
  });
}
