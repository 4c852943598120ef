import { countMessageTokens } from "./count-tokens.ts";
import type { Message } from "./model.ts";

/** No server's window is smaller. */
export const SMALLEST_WINDOW = 1024;
const SLACK = 8;
const REMEMBERED_PROMPTS = 256;

const fewest = (messages: Message[]) => messages.reduce((sum, { content }) => sum + fewestTokens(content), 0);

/** Tells from a server's count of a prompt's tokens that it dropped part of the prompt without saying so. */
export class CutDetector {
  /** The counts of recent prompts, by their sizes. A conversation that goes on cannot count less than it did. */
  readonly #counts = new Map<string, number>();

  /** Gives the window to try next, or nothing if the prompt may be whole. `tools` is the text of those offered. */
  windowThatCut(messages: Message[], tools: string, counted: number): number | undefined {
    const most = countMessageTokens(messages);
    const keyOf = (start: Message[]) => [tools.length, ...start.map(({ content }) => content.length)].join();
    const floors = messages.map((_, at) => {
      const earlier = at === 0 ? 0 : this.#counts.get(keyOf(messages.slice(0, at)));
      // A server that gives the same count twice does not count.
      return earlier === undefined || earlier === counted ? 0 : earlier + fewest(messages.slice(at));
    });
    // Windows are mostly powers of two, so a count that lands on one needs less of a shortfall.
    const isRound =
      counted > SMALLEST_WINDOW / 2 + SLACK && Math.abs(counted - 2 ** Math.round(Math.log2(counted))) <= SLACK;
    if (isRound && counted < 0.6 * most) return counted;
    if (counted >= Math.max(...floors)) {
      this.#counts.set(keyOf(messages), counted);
      if (this.#counts.size > REMEMBERED_PROMPTS) this.#counts.delete(this.#counts.keys().next().value as string);
      return undefined;
    }
    // Ollama drops whole messages, the oldest first, and keeps the system message and the last. Its count is then no window.
    const kept = messages.filter(({ role }, at) => role === "system" || at === messages.length - 1);
    const dropped = kept.length < messages.length && counted > 0 && counted >= fewest(kept);
    if (dropped && most > 2 * SMALLEST_WINDOW) return 2 ** Math.floor(Math.log2(most - 1));
    // A lower count than any window comes from a server that does not count.
    return counted >= SMALLEST_WINDOW && counted < fewest(messages) ? counted : undefined;
  }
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
