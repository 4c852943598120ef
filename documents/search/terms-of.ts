import { stemmer } from "stemmer";
import { fold } from "../../contracts/fold.ts";

/** Scripts that put no space between words, or (Korean) that join endings to them. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Hang}\p{sc=Thai}`;
const RUN = new RegExp(String.raw`([${UNSPACED}]{1,500})|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,40}`, "gu");
const HAN = /\p{sc=Han}/u;
const HANGUL = /\p{sc=Hang}/u;

export const STOP_WORDS = new Set(
  `a about am an and any are as at be been but by can could d did do does for from had has have he her his i if in is it
  its ll m me my of on or our please re s she should so t than that the their them then there these they this those to
  us ve was we were what which who will with would you your`.split(/\s+/),
);

/** What a text is searched by: English stems, and pairs of characters where words are not spaced. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const [word, unspaced] of fold(text).matchAll(RUN)) {
    if (unspaced) terms.push(...gramsOf([...unspaced]));
    else if (!STOP_WORDS.has(word)) terms.push(stemmer(word));
  }
  return terms;
}

/** One character can be a whole word: a Han character anywhere, or the syllable that starts a Korean word. */
function gramsOf(characters: string[]): string[] {
  return characters.flatMap((character, index) => {
    const next = characters[index + 1];
    const isWord = HAN.test(character) || (index === 0 && HANGUL.test(character));
    return [...(isWord ? [character] : []), ...(next ? [character + next] : [])];
  });
}
