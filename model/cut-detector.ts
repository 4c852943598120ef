import { countMessageTokens, countTokens } from "./count-tokens.ts";
import type { Message } from "./model.ts";

/** No server's window is smaller. */
export const SMALLEST_WINDOW = 1024;
/** What Ollama gives a model on a machine with less than 24 GiB of video memory. Its other windows are multiples of this. */
export const OLLAMA_WINDOW = 4096;
const SLACK = 8;
const REMEMBERED_PROMPTS = 256;

const fewest = (messages: Message[]) => messages.reduce((sum, { content }) => sum + fewestTokens(content), 0);
/** Ollama drops whole messages, the oldest first, and keeps the system message and the last. */
const alwaysKept = (messages: Message[]) =>
  messages.filter(({ role }, at) => role === "system" || at === messages.length - 1);

/** Tells from a server's count of a prompt's tokens that it dropped part of the prompt without saying so. */
export class CutDetector {
  /** The counts of recent prompts, by their sizes. A conversation that goes on cannot count less than it did. */
  readonly #counts = new Map<string, number>();
  /** The server's window is no smaller than this, or else cannot be measured. */
  #reached = 0;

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
    // Once messages are dropped, the count is no window.
    const kept = alwaysKept(messages);
    const dropped = kept.length < messages.length && counted > 0 && counted >= fewest(kept);
    if (dropped && most > 2 * SMALLEST_WINDOW) return 2 ** Math.floor(Math.log2(most - 1));
    // A lower count than any window comes from a server that does not count.
    return counted >= SMALLEST_WINDOW && counted < fewest(messages) ? counted : undefined;
  }

  /**
   * A count does not show the loss of a short message. If a usual window would explain the count, this has `count` send
   * the prompt again with padding that takes it past that window, and gives the window if the new count stays within it.
   */
  async windowByTrial(
    messages: Message[],
    tools: string,
    counted: number,
    count: (padding: string) => Promise<number | "refused">,
  ): Promise<number | undefined> {
    this.#reached = Math.max(this.#reached, counted);
    const kept = alwaysKept(messages);
    const most = countMessageTokens(messages);
    const whole = Math.min(most + countTokens(tools), counted + SLACK + most - countMessageTokens(kept));
    const window = OLLAMA_WINDOW * Math.floor((whole - 1) / OLLAMA_WINDOW);
    if (counted < SMALLEST_WINDOW || window + SLACK < this.#reached) return undefined;
    const padding = " the".repeat(window - counted + 8 * SLACK);
    const padded = await count(padding);
    // A lower count leaves out what the server had cached, and so says nothing of its window.
    const least = Math.min(window / 2 - SLACK, fewest(kept) + fewestTokens(padding));
    if (padded === "refused" || (padded >= least && padded <= window + SLACK)) return window;
    this.#reached = Math.max(this.#reached, padded, window + 2 * SLACK);
    return undefined;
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
