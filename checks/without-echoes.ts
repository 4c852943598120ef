import { fold } from "../contracts/fold.ts";

/** A sentence with fewer words than this is never taken for an echo, because anyone might write it. */
const MIN_WORDS = 6;
/** An echo is a sentence that repeats an instruction. It must have at least this share of the instruction's words. */
const MIN_SHARE = 0.8;
/** Matches one piece of an answer: a fenced block, lines of JSON, or a sentence with any list mark before it. */
const PIECE =
  /^```[^`]{0,8000}```|^[[{]\s*["{].*(?:\n(?:[ \t]+["[\]{}].*|[\]}],?$))*|\S(?:(?<=^[ \t]{0,8}\d)\d?\. )?.*?(?:[.!?]["”*_]{0,3}(?: +|$)|[。！？]|$)/gm;
const WORD = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[^\s\p{P}\p{S}\u3040-\u9fff]+/gu;

const wordsOf = (text: string): string[] => fold(text.replace(/^(?:\d{1,2}[.)] |```\w*)/, "")).match(WORD) ?? [];
/** Counts words. A Japanese character counts as less than half of one. */
const lengthOf = (words: string[]) => words.reduce((sum, word) => sum + (/[\u3040-\u9fff]/.test(word) ? 0.4 : 1), 0);
const isJson = (text: string) => /^(?:```\w*\s*)?[[{]\s*["{]/.test(text);

const sentencesOf = (instructions: string[]): string[][] =>
  instructions
    .filter((instruction) => !isJson(instruction))
    // A prompt's sentences may be whole lines, or be wrapped over several.
    .flatMap((prose) => `${prose}\n${prose.replace(/(?<!\n)\n(?!\n)/g, " ")}`.match(PIECE) ?? [])
    .map(wordsOf)
    .filter((words) => words.length > 0);

/**
 * Removes the sentences of an answer that only repeat one of `instructions`, and any JSON that only repeats a tool's
 * schema among them. Words that also occur in `keep`, such as the request and the evidence, are not removed. If nothing
 * would be left, the answer is returned unchanged.
 */
export function withoutEchoes(text: string, instructions: string[], keep: string[] = []): string {
  const schemas = instructions.filter(isJson);
  const schemaWords = new Set(["type", "function", "name", "description", "parameters", ...schemas.flatMap(wordsOf)]);
  const sentences = sentencesOf(instructions);
  let kept: string | undefined;

  const isEcho = (piece: string): boolean => {
    const words = wordsOf(piece);
    if (lengthOf(words) < MIN_WORDS) return false;
    const repeated = isJson(piece)
      ? schemas.length > 0 && words.every((word) => schemaWords.has(word))
      : sentences.some((sentence) => repeats(words, sentence));
    if (!repeated) return false;
    kept ??= keep.map((source) => wordsOf(source).join(" ")).join("\n");
    return !kept.includes(words.join(" "));
  };

  const GONE = "\0";
  const marked = text.replace(PIECE, (piece) => (isEcho(piece) ? GONE : piece));
  if (marked === text) return text;
  const rest = marked
    .split("\n")
    .filter((line) => !line.includes(GONE) || line.replaceAll(GONE, "").trim())
    .map((line) => (line.includes(GONE) ? line.replaceAll(GONE, "").trimEnd() : line))
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
  return rest || text;
}

/** "The policy covers this loss" answers "Say whether the policy covers this loss", so an echo must start as its original does. */
const repeats = (words: string[], sentence: string[]): boolean =>
  words[0] === sentence[0] &&
  words.length >= sentence.length * MIN_SHARE &&
  words.length <= sentence.length &&
  words.every((word) => sentence.includes(word));

/** A list number at the end of the text is held back, because it is removed if the sentence after it is. */
const LIST_NUMBER = /^\d{1,2}[.)]? *$/;
/** Matches the start of JSON, which may be in a fence and may be only partly written. */
const JSON_START = /^(?:`{1,3}\w*\s*)?(?:[[{]\s*(?:["{]|$)|$)/;

/**
 * Watches an answer that is still being written. The returned function takes the text so far, and returns how many
 * characters can be shown: all that comes before the first piece that repeats one of `instructions`, or may turn out
 * to.
 */
export function watchForEchoes(instructions: string[]): (text: string) => number {
  const sentences = sentencesOf(instructions);
  const hasSchema = instructions.some(isJson);
  let checked = 0;
  return (text) => {
    const from = checked;
    const pieces = [...text.slice(from).matchAll(PIECE)];
    for (const piece of pieces) {
      checked = from + piece.index;
      const rest = text.slice(checked);
      if (LIST_NUMBER.test(rest) || (hasSchema && JSON_START.test(rest))) return checked;
      const words = wordsOf(piece[0]);
      const isOpen = checked + piece[0].length === text.length;
      if (sentences.some((sentence) => (isOpen ? mayRepeat : repeats)(words, sentence))) return checked;
    }
    return text.length;
  };
}

/** Does what `repeats` does for the start of a sentence, whose last word may be unfinished. */
const mayRepeat = (words: string[], sentence: string[]): boolean =>
  words.every((word, at) =>
    (at ? sentence : sentence.slice(0, 1)).some((own) => (at < words.length - 1 ? own === word : own.startsWith(word))),
  );
