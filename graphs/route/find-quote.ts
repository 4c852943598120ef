import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";
import { findNumbers, foldWidth } from "../../checks/find-numbers.ts";
import { fold } from "../../contracts/fold.ts";

/** Returns the words of the text that match a model's quote, or undefined if the text does not have them. */
export type FindQuote = (quote: string) => string | undefined;

/**
 * A quote that contains a number may omit this many words. Other quotes may omit none, since the missing word might be
 * "not".
 */
const SKIPPED_WORDS = 2;
/** Scripts other than Latin are compared letter by letter, and a word is taken to be this many letters. */
const LETTERS_PER_WORD = 3;

/** Whole numbers, whole Latin words and the single letters of other scripts. */
const WORD = /\p{Script=Latin}[\p{Script=Latin}\p{M}]*|\d+(?:,\d{3}(?!\d))*|\p{L}\p{M}*/gu;

function splitWords(text: string) {
  return Array.from(foldWidth(text).matchAll(WORD), ({ 0: word, index }) => {
    const folded = fold(word);
    const key = /^[a-z]+$/.test(folded) ? `${findNumbers(folded)[0]?.value ?? stemmer(folded)}` : folded;
    return { key, index, end: index + word.length };
  });
}

/** A cache, because each turn of a case may search all of its earlier requests again. `maxSize` is in characters. */
const wordsByText = new LRUCache<string, ReturnType<typeof splitWords>>({
  max: 2000,
  maxSize: 400_000,
  sizeCalculation: (_, text) => text.length + 1,
  memoMethod: splitWords,
});

/**
 * Makes a function that finds quotes in `text`, even loose ones. A small model writes "2 adults" for "Two adults", "3
 * days" for "3 day", and "3, 8, 13" for "3, 8 and 13".
 */
export function quotesIn(text: string): FindQuote {
  let words: ReturnType<typeof splitWords> | undefined;
  let keys: string[] | undefined;
  return (quote) => {
    // The text is split on first use, because most of a long case's earlier requests are never searched.
    words ??= wordsByText.memo(text);
    keys ??= words.map(({ key }) => key);
    const wanted = wordsByText.memo(quote).map(({ key }) => key);
    const skipped = SKIPPED_WORDS * (/[^\p{Script=Latin}\P{L}]/u.test(quote) ? LETTERS_PER_WORD : 1);
    const length = wanted.length + (wanted.some((key) => /^\d/.test(key)) ? skipped : 0);
    // Whole words may come in another order. Single letters may not, since they would then spell something else.
    const inAnyOrder = wanted.every((key) => /^[a-z]{2}/.test(key));
    let best: { first: number; last: number } | undefined;
    for (const [first, start] of keys.entries()) {
      if (inAnyOrder ? !wanted.includes(start) : start !== wanted[0]) continue;
      const stretch = keys.slice(first, first + length);
      let at = 0;
      const isThere = wanted.every((key) => {
        const place = stretch.indexOf(key, inAnyOrder ? 0 : at);
        stretch[place] = "";
        at = Math.max(at, place + 1);
        return place >= 0;
      });
      if (isThere && (!best || at - 1 < best.last - best.first)) best = { first, last: first + at - 1 };
    }
    if (!best) return undefined;
    // An exact quote keeps the signs at its ends, as in "$300" and "20%".
    return text.includes(quote) ? quote : text.slice(words[best.first]?.index, words[best.last]?.end);
  };
}
