import type { Passage } from "../../contracts/document.ts";
import { countTokens } from "../../model/count-tokens.ts";

/** The tokens that an item's id and layout add to its text and source. */
const ITEM_TOKENS = 12;
/** There is a limit even for a large window, because a model takes time to read and a hosted one charges for it. */
const MAX_LIBRARY_TOKENS = 14_400;
/** With no model, a person reads the evidence, and this number is used in place of the window. */
const READER_TOKENS = 12_000;

/**
 * Returns how many tokens of passages a specialist starts with. They are counted by `countTokens`, which overestimates
 * by about a fifth. So the library's quarter of the window is about a fifth of it in the model's real tokens. The rest
 * of the window is left for instructions, tool results, the peers' opinions and the answer.
 */
export function budgetsFor(window: number | null) {
  const tokens = window ?? READER_TOKENS;
  return { library: Math.min(tokens / 4, MAX_LIBRARY_TOKENS), attachments: tokens * 0.4, all: tokens * 0.7 };
}

export const tokensOf = (passages: Passage[]): number =>
  passages.reduce((sum, { source, text }) => sum + countTokens(source) + countTokens(text) + ITEM_TOKENS, 0);

/** Returns as many passages from the start of the list as fit in `room` tokens. */
export function takeWithin(passages: Passage[], room: number): Passage[] {
  let left = room;
  const end = passages.findIndex((passage) => {
    left -= tokensOf([passage]);
    return left < 0;
  });
  return end < 0 ? passages : passages.slice(0, end);
}

/** `concat` is used because it is much faster than `flatMap` on long lists. */
export const passagesOf = (all: { passages: Passage[] }[]) =>
  ([] as Passage[]).concat(...all.map(({ passages }) => passages));

/** Counting stops at the limit, so this is cheap even for a huge file. */
export const fitsIn = (passages: Passage[], room: number) => takeWithin(passages, room).length === passages.length;
