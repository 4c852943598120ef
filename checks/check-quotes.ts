import { CITATION, citedIds } from "../contracts/citations.ts";
import { fold } from "../contracts/fold.ts";
import { languageTag } from "../contracts/language.ts";
import type { Flag } from "../contracts/opinion.ts";
import { QUOTED } from "../contracts/quotations.ts";
import { findQuotes, type Quote } from "./find-quotes.ts";
import { flag } from "./flag.ts";
import { leavesOf, modelCallOf, refutedTexts, type Sources } from "./sources.ts";

const MAX_QUOTES = 200;
const SHOWN_CHARACTERS = 120;
/** Matches the marks with which a quote omits words or inserts its own: `…`, `[the insurer]`, `（中略）`. */
const GAP = /\.{3}|\. \. \.|…|⋯|・{3}|\[[^[\]]{0,60}\]|[(（](?:中略|중략)[)）]/;
/** A number, a word, or one character of a script that has no spaces. */
const TOKEN = /\d+(?:\.\d+)?|[\p{sc=Latin}\p{sc=Cyrillic}]+(?:['’]\p{sc=Latin}+)?|[\p{L}\p{N}]/gu;
/** A quote may stop before one of these endings, so "pipe" is found in "pipes". */
const ENDING = /^(?:e?[sd]|ing|ly)?$/;
const NEGATION = /\b(?:not?|never|cannot|nor|(?:do|does|did|is|are|was|were|ca|wo)nt)\b|な い|ま せ ん|[않못없]/;
/**
 * An omission of up to this many tokens must not hide a "not". A longer one may skip a whole clause, whose "not" does
 * not change the quote.
 */
const SHORT_GAP = 6;

/** Some PDFs use these radicals for the characters that look the same. Unicode normalization does not convert them. */
const [RADICALS, CHARACTERS] = ["⺠⻄⻑⻘⻝⻣⻤⻨⻩⻫⻭⻯⻲", "民西長青食骨鬼麦黄斉歯竜亀"];

/** A text's letters and digits alone, so that case, width, spacing and punctuation make no difference to a quote. */
class Wording {
  readonly letters: string;
  readonly #tokens: string[];
  /** Maps each offset in `letters` at which a token starts to that token's index. */
  readonly #starts = new Map<number, number>();

  constructor(text: string) {
    const tokens =
      fold(text.replace(CITATION, " "))
        .replace(/[⺀-⻳]/g, (radical) => CHARACTERS[RADICALS.indexOf(radical)] ?? radical)
        .match(TOKEN) ?? [];
    this.#tokens = tokens.map((token) => token.replace(/['’]|\.00$/g, ""));
    this.letters = this.#tokens.join("");
    let offset = 0;
    for (const [at, token] of [...this.#tokens, ""].entries()) {
      this.#starts.set(offset, at);
      offset += token.length;
    }
  }

  /** Whether the text contains the pieces in order, each in whole words, with no "not" omitted between them. */
  holds(pieces: Piece[]): boolean {
    let ends: number[] | undefined;
    for (const piece of pieces) {
      const earlier = ends;
      const places = this.#placesOf(piece).filter(
        (at) => !earlier || earlier.some((end) => end <= at && !this.#negates(end, at)),
      );
      ends = places.map((at) => at + piece.letters.length);
    }
    return ends?.length !== 0;
  }

  #placesOf({ letters, openStart, openEnd }: Piece): number[] {
    const places: number[] = [];
    for (
      let at = this.letters.indexOf(letters);
      at >= 0 && places.length < MAX_QUOTES;
      at = this.letters.indexOf(letters, at + 1)
    ) {
      const end = at + letters.length;
      const next = [0, 1, 2, 3].find((more) => this.#starts.has(end + more));
      const endsWell = next !== undefined && ENDING.test(this.letters.slice(end, end + next));
      if ((openStart || this.#starts.has(at)) && (openEnd || endsWell)) places.push(at);
    }
    return places;
  }

  #negates(from: number, to: number): boolean {
    const [first, last] = [this.#starts.get(from), this.#starts.get(to)];
    if (first === undefined || last === undefined || last - first > SHORT_GAP) return false;
    return NEGATION.test(this.#tokens.slice(first, last).join(" "));
  }
}

/**
 * The part of a quote between two omissions. Its start or end is open, and may fall inside a word, where brackets
 * change that word: "[w]e cover".
 */
type Piece = { letters: string; openStart: boolean; openEnd: boolean };

function piecesOf(words: string): Piece[] {
  const parts = words
    .replace(CITATION, " ")
    .replace(/(?<=\])(?=\p{L})|(?<=\p{L})(?=\[)/gu, "\0")
    .split(GAP);
  return parts
    .map((part) => ({
      letters: new Wording(part).letters,
      openStart: part.startsWith("\0"),
      openEnd: part.endsWith("\0"),
    }))
    .filter(({ letters }) => letters);
}

/** Whether a text contains a quote, by the same rules as for a quote in an opinion. */
export const hasQuote = (text: string, quote: string): boolean => new Wording(text).holds(piecesOf(quote));

/** Gives a `quote_not_found` flag for each quote that is not in the source that the text cites for it. */
export function checkQuotes(text: string, sources: Sources): Flag[] {
  const { evidence, toolCalls, given, quotable = [] } = sources;
  const quotes = findQuotes(text).slice(0, MAX_QUOTES);
  if (!quotes.length) return [];
  const valuesOf = (data: unknown) => leavesOf(data).map(({ value }) => value);
  const items = evidence.map((item) => ({
    ...item,
    content: new Wording([item.source, item.text, ...valuesOf(item.data)].join(" ")),
    asked: new Wording(valuesOf(modelCallOf(item, toolCalls)?.args).join(" ")),
  }));
  const known = [...given, ...refutedTexts(sources)].map((words) => new Wording(words));
  // Words that a peer itself quoted are removed, because they are not that peer's own.
  const peers = quotable.flatMap((said) =>
    typeof said === "string"
      ? []
      : { name: fold(said.from).replace(/[-_]/g, " "), own: new Wording(said.text.replace(QUOTED, " 0 ")) },
  );
  const namedBy = ({ cited, lead }: Quote) =>
    cited ? [] : peers.filter(({ name }) => fold(lead).replace(/[-_]/g, " ").includes(name));
  const everCited = citedIds(text);

  return quotes.flatMap((found): Flag[] => {
    const { words, attached, cited } = found;
    const pieces = piecesOf(words);
    if ([...known, ...namedBy(found).map(({ own }) => own)].some((wording) => wording.holds(pieces))) return [];
    const containing = items.filter(({ content, asked }) => content.holds(pieces) && !asked.holds(pieces));
    const ids = attached.length ? attached : cited ? everCited : [];
    const named = items.filter(({ id }) => ids.includes(id));
    const expected = named.length ? named : items;
    if (containing.some((item) => expected.includes(item))) return [];

    const quote = words.length > SHOWN_CHARACTERS ? `${words.slice(0, SHOWN_CHARACTERS)}…` : words;
    const sourcesOf = (list: typeof items) => [...new Set(list.map(({ source }) => source))].slice(0, 2);
    if (containing.length) return [flag("quote_not_found.misplaced", words, { quote, sources: sourcesOf(containing) })];
    const mayBeTranslation =
      expected.length > 0 && expected.every((item) => languageTag(item.text) !== languageTag(words));
    return attached.length && named.length
      ? [flag("quote_not_found.in_cited", words, { quote, sources: sourcesOf(named), mayBeTranslation })]
      : [flag("quote_not_found.anywhere", words, { quote, mayBeTranslation })];
  });
}
