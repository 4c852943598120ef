import { randomInt } from "node:crypto";
import { LlamaChat } from "node-llama-cpp";
import { PlenumError } from "../../contracts/errors.ts";
import { parseJson } from "../find-json.ts";
import type { Job, Report } from "./engine.ts";
import type { LoadedModel } from "./load-model.ts";
import { toChatHistory, toGrammarSchema } from "./translate.ts";

/** llama-server's defaults. The library's own would penalise an answer for repeating its evidence. */
const SAMPLING = { topK: 40, topP: 0.95, minP: 0.05, repeatPenalty: false } as const;
/** The library drops the start of a prompt when the window is full. The cap keeps a reply this far from that. */
const SHIFT_TOKENS = 4;

/** Writes one reply, and gives how it ended. */
export async function generate(
  { model, chatWrapper, sequences, seed, facts }: LoadedModel,
  { messages, tools, schema, cap, temperature }: Job,
  signal: AbortSignal,
  onText: (text: string) => void,
): Promise<Report> {
  const chatHistory = toChatHistory(messages, tools);
  const tokens = chatWrapper.generateContextState({ chatHistory }).contextText.tokenize(model.tokenizer);
  const room = facts.window - SHIFT_TOKENS - tokens.length;
  if (room < 1) {
    throw new PlenumError("context_exceeded", `the prompt has ${tokens.length} tokens, and the window ${facts.window}`);
  }
  const grammar = schema ? await model.llama.createGrammarForJsonSchema(toGrammarSchema(schema)) : undefined;

  // The prompt's last token is left unread, since reading it is what produces the reply's first token.
  return sequences.use(tokens.slice(0, -1), signal, async (sequence, cachedTokens) => {
    const chat = new LlamaChat({ contextSequence: sequence, chatWrapper });
    const before = sequence.tokenMeter.usedOutputTokens;
    const stop = new AbortController();
    const cancel = () => stop.abort();
    let written = "";
    try {
      signal.throwIfAborted();
      signal.addEventListener("abort", cancel);
      const { metadata } = await chat.generateResponse(chatHistory, {
        ...SAMPLING,
        grammar,
        temperature,
        seed: seed ?? randomInt(2 ** 31),
        maxTokens: Math.min(cap, room),
        budgets: { thoughtTokens: 0 },
        contextShift: { size: 1 },
        signal: stop.signal,
        stopOnAbortSignal: true,
        onTextChunk(text) {
          onText(text);
          written += text;
          // The library's grammar would go on with four line breaks.
          if (grammar && written.trimEnd().endsWith("}") && parseJson(written)) stop.abort();
        },
      });
      const isCapped = metadata.stopReason === "maxTokens" && !stop.signal.aborted;
      const outputTokens = sequence.tokenMeter.usedOutputTokens - before;
      return {
        type: "done",
        finish: isCapped ? "length" : "stop",
        inputTokens: tokens.length,
        cachedTokens,
        outputTokens,
      };
    } finally {
      chat.dispose();
    }
  });
}
