import type { Passage } from "../../contracts/document.ts";
import { countTokens } from "../../model/count-tokens.ts";

/** What an item's id and layout add to its text and source. */
const ITEM_TOKENS = 12;
/** However large the window, a model takes time to read, and a hosted one charges for it. */
export const MAX_LIBRARY_TOKENS = 14_400;
/** With no model, a person reads the evidence. This stands in for the window. */
const READER_TOKENS = 12_000;

/**
 * How many tokens of passages a specialist starts with. These are `countTokens`'s, which leans high by a fifth, so the
 * library's quarter of the window is about a fifth of it in the model's own tokens. The rest of the window is for
 * instructions, tools' results, peers' words and the answer.
 */
export function budgetsFor(window: number | null) {
  const tokens = window ?? READER_TOKENS;
  return { library: Math.min(tokens / 4, MAX_LIBRARY_TOKENS), attachments: tokens * 0.4, all: tokens * 0.7 };
}

export const tokensOf = (passages: Passage[]): number =>
  passages.reduce((sum, { source, text }) => sum + countTokens(source) + countTokens(text) + ITEM_TOKENS, 0);

/** The longest start of the list that fits. */
export function takeWithin(passages: Passage[], room: number): Passage[] {
  let left = room;
  const end = passages.findIndex((passage) => {
    left -= tokensOf([passage]);
    return left < 0;
  });
  return end < 0 ? passages : passages.slice(0, end);
}

/** `concat` copies a long list at once, where `flatMap` would step through it. */
export const passagesOf = (all: { passages: Passage[] }[]) =>
  ([] as Passage[]).concat(...all.map(({ passages }) => passages));

/** It stops counting at the limit, so a huge file costs little. */
export const fitsIn = (passages: Passage[], room: number) => takeWithin(passages, room).length === passages.length;
