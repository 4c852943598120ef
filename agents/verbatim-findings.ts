// A finding that a tool marks `verbatim` is not retold by the model. Code puts it after the model's one sentence.
import { fold } from "../contracts/fold.ts";
import type { Evidence } from "../contracts/opinion.ts";
import { paragraphs, sentencesOf } from "./prompt-parts.ts";
import type { State } from "./state.ts";

/** Matches a table's row or a code fence. Markdown loses the table or the code if such a line is dropped or added to. */
const TABLE_OR_FENCE = /\||^\s*(?:```|~~~)/;

/** Tells a sentence from a heading, a row of figures or a list's number, which the segmenter also yields. */
const isSentence = (text: string) => /\p{L}/u.test(text) && /\p{Sentence_Terminal}[\p{Pe}\p{Pf}"']?$/u.test(text);

/** The sentence that a finding opens with, or nothing if it opens with something else, such as a table. */
export function openingSentence({ text }: Evidence): string | undefined {
  const first = sentencesOf(text).containing(0)?.segment.trim() ?? "";
  return isSentence(first) ? first : undefined;
}

/**
 * Whether a tool's findings are already the whole answer. If a small model is offered such a tool, it only calls it
 * again.
 */
export function hasAnswered(tool: string, { input, handed }: Pick<State, "input" | "handed">): boolean {
  const findings = handed.filter((item) => item.tool === tool);
  return input.kind === "draft" && findings.length > 0 && findings.every((item) => item.verbatim && !item.incomplete);
}

/** Appends each verbatim finding and its citation to the model's words, without any opening that the model has copied. */
export function withVerbatimFindings(words: string, evidence: Evidence[]): string {
  const findings = evidence.filter(({ verbatim }) => verbatim);
  return findings.reduce((answer, { id, text }, position) => {
    if (findings.slice(0, position).some((earlier) => earlier.text === text)) return answer;
    if (text.startsWith(answer)) return cited(text, id);
    const rest = withoutCopiedOpening(text, words);
    return paragraphs(answer, rest && cited(rest, id));
  }, words);
}

function withoutCopiedOpening(text: string, words: string): string {
  const said = fold(words);
  const lines = said.split("\n").map((line) => line.trim());
  const isCopied = (part: string) =>
    !part || (!TABLE_OR_FENCE.test(part) && (isSentence(part) ? said.includes(part) : lines.includes(part)));
  const first = [...sentencesOf(text)].find(({ segment }) => !isCopied(fold(segment.trim())));
  return first ? text.slice(first.index) : "";
}

function cited(text: string, id: string): string {
  const whole = text.trimEnd();
  const lastLine = whole.slice(whole.lastIndexOf("\n") + 1);
  return `${whole}${TABLE_OR_FENCE.test(lastLine) ? "\n\n" : " "}[${id}]`;
}
