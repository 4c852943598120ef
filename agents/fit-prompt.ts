import { PlenumError } from "../contracts/errors.ts";
import { countMessageTokens, countTokens } from "../model/count-tokens.ts";
import type { Message } from "../model/model.ts";

/** A part of a prompt that may be left out. Pieces with the highest `rank` are left out first. */
export interface Piece {
  text: string;
  rank: number;
}

/**
 * Builds messages of at most `room` tokens, with as many of `pieces` as fit. `build` receives the pieces to show, and
 * may be called more than once. Throws `context_exceeded` if the messages are too long even with no pieces.
 */
export function fitPrompt<Part extends Piece>(
  room: number,
  pieces: Part[],
  build: (shown: Part[]) => Message[],
): { messages: Message[]; shown: Part[] } {
  const whole = build(pieces);
  if (countMessageTokens(whole) <= room) return { messages: whole, shown: pieces };

  const needed = countMessageTokens(build([]));
  if (needed > room) {
    throw new PlenumError(
      "context_exceeded",
      `The request does not fit the model's window: the prompt needs about ${needed} tokens, and there is room for ${Math.max(0, room)}. Shorten the request, attach the long part as a file, or give the model a larger window (PLENUM_CONTEXT_TOKENS).`,
    );
  }
  let left = room - needed;
  const kept = new Set<Part>();
  for (const piece of pieces.toSorted((a, b) => a.rank - b.rank)) {
    const cost = countTokens(`${piece.text}\n`);
    if (cost > left) continue;
    left -= cost;
    kept.add(piece);
  }
  // `build` adds headings and instructions around the pieces, so the last pieces that were kept may not fit after all.
  for (const last of [...kept].reverse()) {
    const shown = pieces.filter((piece) => kept.has(piece));
    const messages = build(shown);
    if (countMessageTokens(messages) <= room) return { messages, shown };
    kept.delete(last);
  }
  return { messages: build([]), shown: [] };
}
