import { LRUCache } from "lru-cache";
import { countMessageTokens, countTokens } from "./count-tokens.ts";
import type { Message } from "./model.ts";

/** No server has a smaller window than this. */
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
  /**
   * The server's counts of recent prompts, keyed by their messages' lengths. A conversation that continues must count
   * more than before.
   */
  readonly #counts = new LRUCache<string, number>({ max: REMEMBERED_PROMPTS });
  /** The window is known to be at least this large, or else it cannot be measured. */
  #reached = 0;

  /**
   * Returns the window to try next, or nothing if the prompt seems whole. `tools` is the JSON of the offered tools, and
   * `counted` is the server's count.
   */
  windowThatCut(messages: Message[], tools: string, counted: number): number | undefined {
    const most = countMessageTokens(messages);
    const keyOf = (start: Message[]) => [tools.length, ...start.map(({ content }) => content.length)].join();
    const floors = messages.map((_, at) => {
      const earlier = at === 0 ? 0 : this.#counts.get(keyOf(messages.slice(0, at)));
      // If the count did not change with a longer prompt, the server is not really counting.
      return earlier === undefined || earlier === counted ? 0 : earlier + fewest(messages.slice(at));
    });
    // Windows are mostly powers of two, so a low count that is close to one is probably the window itself.
    const isRound =
      counted > SMALLEST_WINDOW / 2 + SLACK && Math.abs(counted - 2 ** Math.round(Math.log2(counted))) <= SLACK;
    if (isRound && counted < 0.6 * most) return counted;
    if (counted >= Math.max(...floors)) {
      this.#counts.set(keyOf(messages), counted);
      return undefined;
    }
    // If whole messages were dropped, the count does not equal the window, so the next lower power of two is tried.
    const kept = alwaysKept(messages);
    const dropped = kept.length < messages.length && counted > 0 && counted >= fewest(kept);
    if (dropped && most > 2 * SMALLEST_WINDOW) return 2 ** Math.floor(Math.log2(most - 1));
    // A count below the smallest window comes from a server that is not really counting.
    return counted >= SMALLEST_WINDOW && counted < fewest(messages) ? counted : undefined;
  }

  /**
   * Finds a cut that the count alone does not show, such as the loss of one short message. If one of Ollama's usual
   * windows would explain the count, `count` sends the prompt again, padded past that window. If the new count still
   * fits the window, the server cuts prompts to it.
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
    // Ollama drops no more messages than it must, so one more message would take a cut prompt past the window.
    const sizes = messages.filter((message) => !kept.includes(message)).map((message) => countMessageTokens([message]));
    const whole = Math.min(most + countTokens(tools), counted + SLACK + Math.max(0, ...sizes));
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

/** A lower bound for any tokenizer: 0.8 tokens for each word, and 0.2 for each CJK character. */
function fewestTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    if (unit >= 0x3040) tokens += 0.2;
    else if (unit > 0x20 && text.charCodeAt(index - 1) <= 0x20) tokens += 0.8;
  }
  return tokens;
}
