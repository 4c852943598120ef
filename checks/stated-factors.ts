import { findNumbers, foldWidth } from "./find-numbers.ts";

/** The arithmetic that a sentence speaks of. */
export interface Factors {
  counts: number[];
  percents: number[];
  /** A return trip, or another doubling that comes on top of the counts. */
  doubled: boolean;
  adds: boolean;
  subtracts: boolean;
}

const MAX_FACTORS = 4;
const MAX_COUNT = 1000;
const PERCENT = /^ ?(?:%|per ?cent|パーセント|퍼센트|프로)/i;
const PEOPLE =
  /^[ -]?(?:people|persons?|adults?|child|kids?|travell?ers?|guests?|passengers?|of (?:us|you)|[人名명인])/i;
const PEOPLE_BEFORE = /(?:family|party|group) of $/i;
const LABEL_BEFORE = /(?:[a-z]|§ ?|\b(?:section|clause|line|exit|step|no\.) |\d[:/-])$/i;
const LABEL_AFTER = /^(?:[:/-]\d|[.)] |st|nd|rd|th| ?(?:min|分|분|km|[ap]m\b))/i;
const RETURN = /round[- ]?trip|return|both ways|each way|and back|往復|왕복/i;
const ADDS = /total|together|in all|combined|\bsum\b|[=+]|合わせ|計|総額|총|합계|합[하치쳐]|모두/i;
const SUBTRACTS =
  /\b(?:left|leav\w+|remain\w*|after|less|minus|more|extra|above|exce\w+|differen\w+|sav\w+|cheaper|short\w*|out of pocket)\b|残|差|引[いくき]|超|安[いく]|남[아은습는]|빼|차이|초과|저렴/i;
const FOR_PARTY =
  /\b(?:each|per|all|every\w+|family|party|group|both|adults?|child\w*|total)\b|全員|家族|[一1]人|合計|大人|가족|모두|전체|인당|총|성인|어른/i;
const COUNT_WORDS: [RegExp, number][] = [
  [/\b(?:twice|double[ds]?|both|half|couple|pair)\b|半[額分]|ふたり|절반|반값|둘이|(?<![가-힣])두 /i, 2],
  [/\b(?:triple[ds]?|a third)\b|셋이|(?<![가-힣])세 /i, 3],
  [/\ba quarter\b|넷이|(?<![가-힣])네 /i, 4],
  [/다섯/, 5],
];

/** Takes a sentence from `foldWidth`, with its sums of money blanked out, and the sizes of the party. */
export function statedFactors(sentence: string, party: number[]): Factors {
  const counts = COUNT_WORDS.flatMap(([pattern, count]) => (pattern.test(sentence) ? count : []));
  const percents: number[] = [];
  for (const { value, before, after } of numbersIn(sentence)) {
    if (PERCENT.test(after)) percents.push(value);
    else if (after.startsWith("割")) percents.push(value * 10);
    else if (/[\d ]x$|^x$/i.test(before) || !(LABEL_BEFORE.test(before) || LABEL_AFTER.test(after))) counts.push(value);
  }
  return {
    counts: [...new Set([...fewCounts(counts), ...(FOR_PARTY.test(sentence) ? party : [])])],
    percents: percents.slice(0, MAX_FACTORS),
    doubled: RETURN.test(sentence),
    adds: ADDS.test(sentence),
    subtracts: SUBTRACTS.test(sentence),
  };
}

/** How many people the texts speak of: each group, and all of them together. */
export const partySizes = (texts: string[]): number[] => fewCounts(texts.map(foldWidth).flatMap(groupSizes));

function groupSizes(text: string): number[] {
  const groups = numbersIn(text)
    .filter(({ before, after }) => PEOPLE.test(after) || PEOPLE_BEFORE.test(before))
    .map(({ value }) => value);
  if (/\b(?:couple|both of us|and I|my (?:wife|husband|partner))\b|夫婦|ふたり|두 (?:명|사람)|둘이|부부/i.test(text))
    groups.push(2);
  return [...groups, (groups[0] ?? 0) + (groups[1] ?? 0)];
}

const fewCounts = (counts: number[]) =>
  [...new Set(counts)].filter((count) => count > 0 && count !== 1 && count <= MAX_COUNT).slice(0, MAX_FACTORS);

const numbersIn = (text: string) =>
  findNumbers(text).map(({ value, index, end }) => ({
    value,
    before: text.slice(Math.max(0, index - 12), index),
    after: text.slice(end, end + 14),
  }));
