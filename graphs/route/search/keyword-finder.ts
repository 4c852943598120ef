import { stemmer } from "stemmer";
import { fold } from "../../../contracts/fold.ts";

const JAMO = "\\u1100-\\u11ff";
const PARTICLE = "은|는|이|가|을|를|도|만|과|으로|좀|밖에|까지".normalize("NFD");

/**
 * Reduces English words to their stems, and splits Korean syllables into letters, so that 갈아타 matches the start of 갈아탈.
 */
const normalize = (text: string) =>
  fold(text)
    .replaceAll("’", "'")
    .replace(/[\s-]+/g, " ")
    .replace(/[a-z]{1,40}/g, stemmer)
    .normalize("NFD");

const keyOf = (normalized: string) => normalized.replaceAll(" ", "");

function patternOf(keyword: string): string {
  const normalized = normalize(keyword);
  const body = normalized.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replaceAll(" ", " ?");
  if (/^[a-z]/.test(normalized)) return `(?<![a-z])${body}(?![a-z])`;
  // A single Korean syllable occurs inside many words, so it must stand alone or before a particle.
  if (/^[가-힣]$/.test(keyword)) return `(?<![${JAMO}])${body}(?=[^${JAMO}]|$|${PARTICLE})`;
  return body;
}

/**
 * Matches the name of a journey's start or end, which must not count as a keyword: "from York to Kew Gardens" is not
 * about gardens.
 */
const NAMED_END =
  /(?<=\b(?:to|from) (?:the )?)(?:[A-Z][a-z-]{1,20} ){1,3}[A-Z][a-z]{1,20}|\b[A-Z][a-z-]{1,20} [A-Z][a-z]{1,20}(?= to [A-Z])/g;

/** Only words this long are matched with a typo, because a shorter word is one typo away from too many others. */
const LONG_WORD = /\b[a-z]{6,20}\b/g;

/**
 * Lists a word with each letter after the first left out in turn. Two words that are one typo apart share one of these.
 */
const typoKeysOf = (word: string) => [...word].map((_, at) => `~${word.slice(0, at + 1)}${word.slice(at + 2)}`);

/**
 * Makes a function that returns the indexes of the lists that have a keyword in a text. If no keyword occurs, it tries
 * misspellings. Of keywords that overlap, only the first and longest counts, so one specialist may have "card" and
 * another "card reader".
 */
export function keywordFinder(lists: string[][]): (text: string) => number[] {
  const owners = new Map<string, number[]>();
  for (const [position, list] of lists.entries()) {
    const keys = list.flatMap((keyword) => [
      keyOf(normalize(keyword)),
      ...(/^[a-z]{6,20}$/.test(keyword) ? typoKeysOf(keyword) : []),
    ]);
    for (const key of keys) owners.set(key, [...(owners.get(key) ?? []), position]);
  }
  if (owners.size === 0) return () => [];
  const longestFirst = lists.flat().sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(patternOf).join("|"), "g");
  return (clause) => {
    const text = clause.replace(NAMED_END, " ");
    const keys = normalize(text).match(pattern)?.map(keyOf) ?? fold(text).match(LONG_WORD)?.flatMap(typoKeysOf) ?? [];
    return [...new Set(keys.flatMap((key) => owners.get(key) ?? []))];
  };
}
