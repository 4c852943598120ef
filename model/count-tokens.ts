import type { Message } from "./model.ts";

/** What a chat template puts around each message. */
const TOKENS_PER_MESSAGE = 6;

/**
 * Estimates tokens without a tokenizer. The estimate is high on purpose: for English it is about a fifth above what
 * common tokenizers count. Joined texts never count as more than the sum of their parts.
 */
export function countTokens(text: string): number {
  let quarters = 0;
  for (let index = 0; index < text.length; index++) quarters += quartersOf(text.charCodeAt(index));
  return Math.ceil(quarters / 4);
}

function quartersOf(unit: number): number {
  if (unit < 0x80) {
    const lower = unit | 0x20;
    if ((lower >= 0x61 && lower <= 0x7a) || unit === 0x20) return 1;
    // Many tokenizers give each digit a token of its own.
    return unit >= 0x30 && unit <= 0x39 ? 4 : 3;
  }
  // Below U+0800 are accented Latin, Greek, Cyrillic, Hebrew and Arabic. Above are Indic scripts, CJK and emoji.
  return unit < 0x800 ? 3 : 6;
}

export const countMessageTokens = (messages: readonly Message[]): number =>
  messages.reduce((sum, message) => sum + tokensOf(message), 0);

/** One call counts its messages several times, and a message is never changed once it is built. */
const counted = new WeakMap<Message, number>();

function tokensOf(message: Message): number {
  const calls = message.role === "assistant" && message.calls?.length ? JSON.stringify(message.calls) : "";
  const tokens = counted.get(message) ?? TOKENS_PER_MESSAGE + countTokens(message.content) + countTokens(calls);
  counted.set(message, tokens);
  return tokens;
}
