import { CITATION } from "../contracts/citations.ts";

const REACH = 400;
const SENTENCE_END = new RegExp(
  String.raw`(?:(?<!\b(?:e\.g|i\.e|approx|Sec|No|vs|Mr|Ms|Mrs|Dr|p))[.!?](?=[\s[])|[。！？])(?: ?(?:${CITATION.source})){0,10}|\n`,
  "g",
);

/**
 * Returns the parts of a sentence before and after a span of the text. Citations after a full stop belong to that
 * sentence.
 */
export function sentenceAround(text: string, index: number, end: number): { before: string; after: string } {
  const [earlier, later] = [text.slice(Math.max(0, index - REACH), index), text.slice(end, end + REACH)];
  const past = (match: RegExpExecArray | undefined) => match && match.index + match[0].length;
  const [next] = later.matchAll(SENTENCE_END);
  return {
    before: earlier.slice(past([...earlier.matchAll(SENTENCE_END)].at(-1))),
    after: later.slice(0, past(next)),
  };
}
