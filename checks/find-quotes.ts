import { CITATION, citedIds } from "../contracts/citations.ts";
import { QUOTED } from "../contracts/quotations.ts";
import { sentenceAround } from "./sentence-around.ts";

export interface Quote {
  /** Without the quotation marks. */
  words: string;
  /** The quoted words, without the quotation marks. */
  attached: string[];
  /** Whether its sentence cites anything. */
  cited: boolean;
  /** The text of its sentence that comes before it. */
  lead: string;
}

const ATTACHED = new RegExp(
  String.raw`^(?:[\s*_.,。、—–>-]|\([^()\n]{0,60}\)|と[^\s。、[]{0,12}|이?라고 [^\s.[]{0,8}(?: 있[^\s.[]{0,4})?){0,6}?((?:[ ,]{0,2}(?:${CITATION.source})){1,10})`,
);
const REPORTED_BEFORE = /\b(?:says|said|states?|stated|reads|writes|wrote|according to|quot\w+)\b[^"“]{0,30}$/i;
const REPORTED_AFTER = /^.{0,3}(?:と(?:あり|ある|記載|規定|定め|明記|書かれ)|라?고 ?(?:명시|규정|기재|되어|적혀|나와))/;
const PROPOSED_BEFORE =
  /\b(?:say|ask|asking|tell|telling|try|write|suggest\w*|recommend|propose|example|e\.g|such as|like|instead|reply|respond|search for|rewrite|reword|add|send|called|named|titled|phrase)\b[^"“]{0,50}$|例えば|たとえば|예를 들어/i;
const PROPOSED_AFTER =
  /^.{0,3}(?:とお?(?:言[っえい]|伝え|聞[いきけ]|尋ね|説明|案内)|のよう|など|라?고 ?(?:말|물어|안내|설명|요청|전)|[와과] 같)/;
/**
 * Matches a denial before a quote, as in `this is not "wear and tear"`. The author may not be claiming that the source
 * has those words.
 */
const DENIED = /\b(?:not|nor|no|never|\w+n['’]t)\b[^"“]{0,30}$/i;
/** Matches the lead-in to an interpretation, as in `it could mean "…"`. */
const SUPPOSED = /\b(?:(?:could|might|may|can) (?:also )?(?:mean|be read)|read as|interpreted as)\b/i;
const SOURCE_WORD =
  /\b(?:policy|clause|section|guideline|wording|contract|document|report|evidence|request|source|exclusion|opinion|cover|exclude|provide|require|define)s?\b|\brules\b|約款|規[定則]|[\d一-九]条|報告書|약관|규정|조항|보고서/i;
/** A quote in brackets that follows words in a non-Latin script is their translation. */
const GLOSS = /[^\p{Script=Latin}\P{L}][^\p{L}]{0,4}[(（][*_]?$/u;

/**
 * A quotation with fewer words than this is taken as a term or a figure of speech. The more clearly the text attributes
 * it, the fewer words it needs: `reported` has a verb such as "says", `attached` has a citation right after it, and
 * `pinned` has both. `sourced` is in a sentence that mentions a source, and `reportedName` has the verb but looks like
 * a name.
 */
const MIN_WORDS = { pinned: 1.5, reported: 3, attached: 3, sourced: 4, reportedName: 5, unattributed: 10 };

/**
 * Finds the quotations that claim to be someone's words. It skips names, terms, and wording that the author proposes.
 */
export function findQuotes(text: string): Quote[] {
  const quotes: Quote[] = [];
  for (const match of text.matchAll(QUOTED)) {
    const { 0: whole, index } = match;
    const words = match.slice(1).find(Boolean)?.trim() ?? "";
    const size = countWords(words.replace(CITATION, ""));
    if (size < MIN_WORDS.pinned) continue;
    const end = index + whole.length;
    const { before, after } = sentenceAround(text, index, end);
    const following = ATTACHED.exec(text.slice(end, end + 200))?.[1] ?? "";
    const attached = citedIds(words + following);
    const cited = attached.length > 0 || citedIds(before + after).length > 0;
    const reported =
      /^ *>/.test(whole) ||
      REPORTED_BEFORE.test(before) ||
      REPORTED_AFTER.test(after) ||
      (attached.length > 0 && /: ?[*_]*$/.test(before));
    const proposed = PROPOSED_BEFORE.test(before) || PROPOSED_AFTER.test(after);
    if (GLOSS.test(before.slice(-10))) continue;
    if (!reported && (isName(words) || SUPPOSED.test(before) || (proposed && !attached.length))) continue;
    const sourced = cited || SOURCE_WORD.test(`${before} ${after}`);
    const asReported = attached.length ? "pinned" : "reported";
    const otherwise =
      attached.length && !proposed && !DENIED.test(before) ? "attached" : sourced ? "sourced" : "unattributed";
    // The English "says" may introduce a name. The Japanese and Korean verbs that follow a quote always report wording.
    const kind = !reported ? otherwise : isName(words) && !REPORTED_AFTER.test(after) ? "reportedName" : asReported;
    if (size >= MIN_WORDS[kind]) quotes.push({ words, attached, cited, lead: before });
  }
  return quotes;
}

/** Estimates how many words the text would take in English. */
function countWords(text: string): number {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const unspaced = /[\p{Script=Han}\p{Script=Hiragana}]|[\p{Script=Katakana}ー]{1,3}/gu;
  return (
    count(unspaced) / 2.5 +
    count(/[가-힣]+/g) * 1.5 +
    count(/[\p{Script=Latin}\p{Script=Cyrillic}\d][^\s\u3000-\ud7ff]*/gu)
  );
}

/** A name has no grammar: capitals throughout in English, and no particle or verb ending in Japanese or Korean. */
function isName(words: string): boolean {
  if (/[가-힣]/.test(words)) return !/(?:[은는이가을를에의]|으로|에서|하고|되어) |[다요음함됨][.!?]?$/.test(words);
  if (/[\u3040-\u9fff]/.test(words))
    return !/[^\u3040-\u309f][はがをにでも]|(?:ます|ません|です|ない|する|した|[。])/.test(words);
  const major = words.match(/(?<![\p{L}\d'’-])\p{L}{4,}/gu) ?? [];
  return major.length > 0 && major.every((word) => /^\p{Lu}\P{Lu}|^(?:with|from)$/u.test(word));
}
