import { stemmer } from "stemmer";
import { fold } from "../../contracts/fold.ts";

/** These scripts put no spaces between words. Korean is included because it joins endings to its words. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Hang}\p{sc=Thai}`;
const RUN = new RegExp(String.raw`([${UNSPACED}]{1,500})|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,40}`, "gu");
const HAN = /\p{sc=Han}/u;
const HANGUL = /\p{sc=Hang}/u;

export const STOP_WORDS = new Set(
  `a about am an and any are as at be been but by can could d did do does for from had has have he her his i if in is it
  its ll m me my of on or our please re s she should so t than that the their them then there these they this those to
  us ve was we were what which who will with would you your`.split(/\s+/),
);

/** Splits a text into search terms. They are English stems, or pairs of characters in scripts that have no spaces. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const [word, unspaced] of fold(text).matchAll(RUN)) {
    if (unspaced) terms.push(...gramsOf([...unspaced]));
    else if (!STOP_WORDS.has(word)) terms.push(stemmer(word));
  }
  return terms;
}

/**
 * Returns each pair of neighbouring characters. A Han character, or the first syllable of a Korean word, is also
 * returned alone, because it can be a whole word.
 */
function gramsOf(characters: string[]): string[] {
  return characters.flatMap((character, index) => {
    const next = characters[index + 1];
    const isWord = HAN.test(character) || (index === 0 && HANGUL.test(character));
    return [...(isWord ? [character] : []), ...(next ? [character + next] : [])];
  });
}
