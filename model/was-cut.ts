import { countMessageTokens } from "./count-tokens.ts";
import type { Message } from "./model.ts";

/** No server's window is smaller, so a lower count is a server that does not count. */
const SMALLEST_WINDOW = 1024;
const SLACK = 8;

/** Whether a server that counted `counted` prompt tokens must have dropped part of the prompt without saying so. */
export function wasCut(messages: Message[], counted: number): boolean {
  if (counted < SMALLEST_WINDOW - SLACK) return false;
  // Windows are mostly powers of two, so a count that lands on one needs less of a shortfall.
  if (Math.abs(counted - 2 ** Math.round(Math.log2(counted))) <= SLACK) {
    return counted < 0.6 * countMessageTokens(messages);
  }
  return counted < messages.reduce((sum, { content }) => sum + fewestTokens(content), 0);
}

/** Fewer than any tokenizer makes: most of a token for each word, and a fifth of one for each CJK character. */
function fewestTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x3040) tokens += 0.2;
    else if (unit > 0x20 && text.charCodeAt(index - 1) <= 0x20) tokens += 0.8;
  }
  return tokens;
}
