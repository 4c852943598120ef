import type { Evidence, Flag } from "../contracts/opinion.ts";
import type { ToolCall } from "../contracts/task.ts";

/** The sources that a text is checked against. */
export interface Sources {
  evidence: Evidence[];
  /** The calls, in the order that they were made. */
  toolCalls: ToolCall[];
  /** The requests and the author's own prompt. They support both quotes and amounts. */
  given: string[];
  /**
   * What models wrote earlier. It supports only a quote of a peer's own words, in a sentence that names that peer and
   * cites nothing. Otherwise an objection that repeats a made-up quote would count as a source for that quote.
   */
  quotable?: (string | { from: string; text: string })[];
  /** The text is a critique of `quotable`, so it may repeat any of its quotes and figures in order to refute them. */
  refuting?: boolean;
  /**
   * Opinions that were already checked. A figure of theirs that drew no flag may be repeated without its arithmetic.
   */
  checked?: { text: string; flags: Flag[] }[];
}

/** Returns the texts that a critique may repeat in order to refute them. For any other text, the list is empty. */
export const refutedTexts = ({ quotable = [], refuting }: Sources): string[] =>
  refuting ? quotable.map((said) => (typeof said === "string" ? said : said.text)) : [];

/**
 * Whether an item or a call belongs to the document search, whose results are a document's own words whatever the query
 * was.
 */
export const isPassage = ({ tool }: Pick<Evidence, "tool">): boolean => tool === "search_documents";

/**
 * Returns the call that produced an item, if only the model's calls did. Such an item may repeat an argument that the
 * model made up.
 */
export function modelCallOf(item: Evidence, toolCalls: ToolCall[]): ToolCall | undefined {
  const calls = toolCalls.filter(({ evidence }) => evidence.includes(item.id));
  return isPassage(item) || calls.some(({ by }) => by === "code") ? undefined : calls[0];
}

const MAX_DEPTH = 12;

/** The strings and numbers in a tool's arguments or data, each with the nearest key above it. */
export function leavesOf(value: unknown, key = "", depth = 0): { key: string; value: string | number }[] {
  if (typeof value === "string" || typeof value === "number") return [{ key, value }];
  if (typeof value !== "object" || value === null || depth > MAX_DEPTH) return [];
  return Object.entries(value).flatMap(([name, inner]) =>
    leavesOf(inner, Array.isArray(value) ? key : name, depth + 1),
  );
}
