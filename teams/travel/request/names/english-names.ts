import { ENGLISH_WORDS } from "../../data/english-words.ts";
import { slipsOf } from "../gazetteer.ts";
import { type NameRules, setOf } from "./name-rules.ts";

const WORDS = setOf(ENGLISH_WORDS);
const INFLECTION = /(?:e?s|ie[sdr]|iest|ily|e[dr]s?|est|ings?|ly|y|n?'\w*)$/;
/** Endings that English words have and towns hardly do. */
const WORD_ENDING =
  /(?:[ai]ble|ful|less|ous|[^a]ly|ness|[st]ions?|tures?|ments?|ive|ics?|ical|isms?|ists?|ity|ology|proofs?|wear|ish|...ed|.{3}[^jq]ing)$/;
/** Romanised Japanese, as much of the world's names are too. */
const OPEN_SYLLABLES = /^(?:(?:[kstp]?[kgsztdnhbpmr]y?|t?ch|s?sh|ts|[fjwy])?[aiueo]n?){2,}(?<=[aiuo])$/;
/** Common words that are a name when written with capitals. */
const WORDS_AS_NAME = /^(?:Nice|Bath|Split|Reading|[A-Z].* (?:City|Town|Island|Lake|Beach|Coast|Valley|Bay|Springs))$/;

function isWord(written: string): boolean {
  const word = written.toLowerCase();
  const stem = word.replace(INFLECTION, "");
  const forms = [word, word.replace(/s$|'.*/, ""), stem, `${stem}e`, `${stem}y`, stem.replace(/(.)\1$/, "$1")];
  const isCommonShape = written === word && WORD_ENDING.test(word);
  return word.length < 3 || !/[aeiouy]/.test(word) || isCommonShape || forms.some((form) => WORDS.has(form));
}

let slips: Set<string> | undefined;

function isMisspeltWord(word: string): boolean {
  slips ??= new Set([...WORDS].filter(({ length }) => length > 5).flatMap((own) => [own, ...slipsOf(own)]));
  return word.length > 5 && [word, word.replace(/s$/, "")].flatMap(slipsOf).some((slip) => slips?.has(slip));
}

/** Before any other word, a strange one most likely describes it. */
const ENDS_PHRASE =
  /^(?:$|[:,.?!\n]| (?:\d|or §|(?:is|in|on|w|with|for|and|at|by|then|instead|please|this|next|today|tomorrow|good|must|things|what|kids?|family|toddler|rain\w*|packing|budget|day)\b))/i;

const isMidSentence = (before: string) => /(?:\b[a-z]+|(?:^|[.?!] )[A-Z][a-z']*) $/.test(before);

export const english: NameRules = {
  *strangers(text) {
    // Words with capitals make one name, as do two in a row that are both strange.
    const runs = /(?<=[a-z] )[A-Z][a-z]{1,20}(?: (?:d[eu] )?[A-Z][a-z]{1,20}){0,3}\b(?!')|[A-Za-z][A-Za-z']{0,30}/g;
    let last: { name: string; start: number } | undefined;
    for (const { 0: run, index: start } of text.matchAll(runs)) {
      const isName = WORDS_AS_NAME.test(run) && /\b(?:in|to|from|visit\w*) $/.test(text.slice(start - 10, start));
      if ((!isName && run.split(" ").every(isWord)) || / (?:Line|Pass|Card)$/.test(run)) continue;
      const name = run.replace(/'s?$/, "");
      const gap = last && last.name.length < 20 && text.slice(last.start + last.name.length, start);
      if (last && (gap === " " || gap === "-")) last.name += gap + name;
      else {
        if (last) yield last;
        last = { name, start };
      }
    }
    if (last) yield last;
  },
  looksLikeName: (name, before) =>
    (/^[A-Z][a-z]/.test(name) && isMidSentence(before)) || (name.length > 4 && OPEN_SYLLABLES.test(name.toLowerCase())),
  sureSlot: [/(?:^(?:and |ok,? )?(?:what|how) about|§(?: station)? (?:to|->|→)) $/i, /^ (?:day ?trip|station|city)\b/i],
  slot: [
    /(?:(?<!interested |dress |dressed )\b(?:in|near|around|from|visit|visiting|explore|exploring|reach)|\b(?:trip|get|go|going|off|fly|flying|travel+ing|head\w*|train|route|way|trip is) to|\b(?:sights|highlights|tour) of|\b(?:pack\w*|list|itinerary|plan|wear|bring|budget) for) $/i,
    /^(?:'s)? (?:town|island|trip|tour|itinerary|sights\w*|weather|museums|temples|attractions|half|(?:be )?(?:cold|hot|warm|rainy|expensive|worth|like)|to §)/i,
  ],
  otherSlot: [
    /\b(?:with|named|called|am|'m|we are|we're|mrs?|ms|my|our|(?:my|our) \w+|with \w+ and|into(?: \w+ and)?|loves?|likes?|wear|bring|use|buy|eat|need|some|an?|get|feel) $/i,
    /^(?: (?:line|pass|card)\b|,? (?:who|aged?)\b| \(\d)/i,
  ],
  couldBeName: (name, after) =>
    ENDS_PHRASE.test(after) && name.length > 3 && !WORD_ENDING.test(name) && !isMisspeltWord(name.toLowerCase()),
};
