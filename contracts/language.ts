/** The languages in which Plenum itself writes. A request in any other gets English. */
export const LANGUAGES = ["en", "ja", "ko"] as const;
export type Language = (typeof LANGUAGES)[number];

export const ITS_OWN_LANGUAGE = "the language of the request";

const NAMES = { en: ITS_OWN_LANGUAGE, ko: "Korean", ja: "Japanese" };

/**
 * Returns the words with which a prompt names the language to write in. Small models obey "Korean" far more often than
 * "the language of the request".
 */
export const languageOf = (request: string, earlier: readonly string[] = []): string =>
  NAMES[caseLanguage(request, earlier)];

const SAMPLE_CHARACTERS = 2000;
const count = (text: string, pattern: RegExp) => text.slice(0, SAMPLE_CHARACTERS).match(pattern)?.length ?? 0;

/** Returns `ko` or `ja` for a text that is mostly Korean or Japanese, and otherwise undefined. */
export function languageTag(text: string): "ko" | "ja" | undefined {
  const words = count(text, /\p{Script=Latin}+/gu);
  const hangul = count(text, /\p{Script=Hangul}/gu);
  const hiragana = count(text, /\p{Script=Hiragana}/gu);
  if (hangul > Math.max(words, hiragana)) return "ko";
  // Other languages quote names in katakana, so it counts for less.
  return hiragana * 2 > words || count(text, /\p{Script=Katakana}/gu) > words * 4 ? "ja" : undefined;
}

/**
 * A shorter request, such as "OK" or "USD 500", says nothing about its language. A few Han characters alone may be
 * Japanese.
 */
const CLEAR_WORDS = 3;
const CLEAR_HAN_CHARACTERS = 16;

function clearLanguage(request: string): Language | undefined {
  const isClear =
    count(request, /(?:(?!\p{Script=Han})\p{L}\p{M}*){2,}|\bI\b/gu) >= CLEAR_WORDS ||
    count(request, /\p{Script=Han}/gu) >= CLEAR_HAN_CHARACTERS;
  return languageTag(request) ?? (isClear ? "en" : undefined);
}

/**
 * Returns the language to answer in. If the request is too short to tell, the latest of the `earlier` requests that is
 * clear decides. They are given oldest first.
 */
export function caseLanguage(request: string, earlier: readonly string[] = []): Language {
  return clearLanguage([...earlier, request].findLast(clearLanguage) ?? "") ?? "en";
}

export type Phrase<Params = void> = (language: Language | undefined, params: Params) => string;

/**
 * Defines a text in every language, so that a missing translation is a type error. The function that it returns gives
 * English if the language is undefined.
 *
 *     const pages = phrase<number>({ en: (n) => `${n} pages`, ja: (n) => `${n}ページ`, ko: (n) => `${n}쪽` });
 *     pages("ko", 3);
 */
export function phrase(forms: Record<Language, string>): Phrase;
export function phrase<Params>(forms: Record<Language, (params: Params) => string>): Phrase<Params>;
export function phrase<Params>(forms: Record<Language, string | ((params: Params) => string)>): Phrase<Params> {
  return (language, params) => {
    const form = forms[language ?? "en"];
    return typeof form === "string" ? form : form(params);
  };
}
