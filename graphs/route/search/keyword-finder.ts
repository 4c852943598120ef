import { stemmer } from "stemmer";
import { fold } from "../../../contracts/fold.ts";

const JAMO = "\\u1100-\\u11ff";
const PARTICLE = "은|는|이|가|을|를|도|만|과|으로|좀|밖에|까지".normalize("NFD");

/** English words as stems, and Korean syllables as their letters, so that 갈아타 is the start of 갈아탈. */
const spell = (text: string) =>
  fold(text)
    .replaceAll("’", "'")
    .replace(/[\s-]+/g, " ")
    .replace(/[a-z]{1,40}/g, stemmer)
    .normalize("NFD");

const keyOf = (spelt: string) => spelt.replaceAll(" ", "");

function patternOf(keyword: string): string {
  const spelt = spell(keyword);
  const body = spelt.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll(" ", " ?");
  if (/^[a-z]/.test(spelt)) return `(?<![a-z])${body}(?![a-z])`;
  // One Korean syllable turns up inside many words.
  if (/^[가-힣]$/.test(keyword)) return `(?<![${JAMO}])${body}(?=[^${JAMO}]|$|${PARTICLE})`;
  return body;
}

/** In "from York to Kew Gardens", a name tells where, and not what is wanted. */
const NAMED_END =
  /(?<=\b(?:to|from) (?:the )?)(?:[A-Z][a-z-]{1,20} ){1,3}[A-Z][a-z]{1,20}|\b[A-Z][a-z-]{1,20} [A-Z][a-z]{1,20}(?= to [A-Z])/g;

/** Shorter words are one slip from too many others. */
const LONG_WORD = /\b[a-z]{6,20}\b/g;

/** Words that are one slip apart (a letter after the first is added, lost, changed or swapped) share one of these. */
const slipsOf = (word: string) => [...word].map((_, at) => `~${word.slice(0, at + 1)}${word.slice(at + 2)}`);

/**
 * Gives the positions of the lists that have a keyword in a text, or failing that a misspelling of one. Of keywords that
 * overlap, only the first and longest counts, so one specialist may have "card" and another "card reader".
 */
export function keywordFinder(lists: string[][]): (text: string) => number[] {
  const owners = new Map<string, number[]>();
  for (const [position, list] of lists.entries()) {
    const keys = list.flatMap((keyword) => [
      keyOf(spell(keyword)),
      ...(/^[a-z]{6,20}$/.test(keyword) ? slipsOf(keyword) : []),
    ]);
    for (const key of keys) owners.set(key, [...(owners.get(key) ?? []), position]);
  }
  if (owners.size === 0) return () => [];
  const longestFirst = lists.flat().sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(patternOf).join("|"), "g");
  return (clause) => {
    const text = clause.replace(NAMED_END, " ");
    const keys = spell(text).match(pattern)?.map(keyOf) ?? fold(text).match(LONG_WORD)?.flatMap(slipsOf) ?? [];
    return [...new Set(keys.flatMap((key) => owners.get(key) ?? []))];
  };
}
