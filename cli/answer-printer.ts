import type { Turn } from "../contracts/case.ts";
import type { CaseEvent } from "../contracts/event.ts";
import { followAnswer } from "../graphs/stream-answer.ts";
import { showMarkdown } from "./terminal.ts";

/** The answer of a turn in which everyone failed only repeats the error that goes to stderr. */
export const isWorthPrinting = ({ error, opinions }: Turn) =>
  !error || opinions.some(({ status }) => status === "answered");

/**
 * Works out what to write to stdout while an answer grows. A pipe gets each piece at once. A terminal gets whole lines,
 * because only those can be styled. An answer that comes all at once, when its turn ends, is left to the caller.
 */
export class AnswerPrinter {
  hasBegun = false;
  #unwritten = "";
  readonly #nextPiece = followAnswer();

  /** The line that a terminal has not been given yet. The progress display shows it meanwhile. */
  get openLine(): string {
    return showMarkdown(this.#unwritten);
  }

  /** What to write after an event, given the turn that it led to. */
  next(turn: Turn, event: CaseEvent): string {
    const piece = this.hasBegun || !turn.finishedAt ? this.#nextPiece(turn, event) : null;
    if (!piece) return "";
    this.hasBegun = true;
    const text = piece.withdrawal + (isWorthPrinting(turn) ? piece.text : "");
    const lines = this.#unwritten + text;
    const end = process.stdout.isTTY ? lines.lastIndexOf("\n") + 1 : lines.length;
    this.#unwritten = lines.slice(end);
    return showMarkdown(lines.slice(0, end));
  }

  /** What to write last. */
  end(): string {
    return `${this.openLine}\n`;
  }
}
