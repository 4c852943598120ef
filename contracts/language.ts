/** The languages in which Plenum itself writes. A request in any other gets English. */
export const LANGUAGES = ["en", "ja", "ko"] as const;
export type Language = (typeof LANGUAGES)[number];

export const ITS_OWN_LANGUAGE = "the language of the request";

const NAMES = { en: ITS_OWN_LANGUAGE, ko: "Korean", ja: "Japanese" };

/** How a prompt names the language to write in. Small models obey "Korean" far more often than "the request's language". */
export const languageOf = (request: string, earlier: readonly string[] = []): string =>
  NAMES[caseLanguage(request, earlier)];

const SAMPLE_CHARACTERS = 2000;
const count = (text: string, pattern: RegExp) => text.slice(0, SAMPLE_CHARACTERS).match(pattern)?.length ?? 0;

/** The language of a text that is mostly Korean or Japanese. */
export function languageTag(text: string): "ko" | "ja" | undefined {
  const words = count(text, /\p{Script=Latin}+/gu);
  const hangul = count(text, /\p{Script=Hangul}/gu);
  const hiragana = count(text, /\p{Script=Hiragana}/gu);
  if (hangul > Math.max(words, hiragana)) return "ko";
  // Other languages quote names in katakana, so it counts for less.
  return hiragana * 2 > words || count(text, /\p{Script=Katakana}/gu) > words * 4 ? "ja" : undefined;
}

/** Fewer words, as in "OK" or "USD 500", are written alike by everyone. A few Han characters may well be Japanese. */
const CLEAR_WORDS = 3;
const CLEAR_HAN_CHARACTERS = 16;

function clearLanguage(request: string): Language | undefined {
  const isClear =
    count(request, /(?:(?!\p{Script=Han})\p{L}\p{M}*){2,}|\bI\b/gu) >= CLEAR_WORDS ||
    count(request, /\p{Script=Han}/gu) >= CLEAR_HAN_CHARACTERS;
  return languageTag(request) ?? (isClear ? "en" : undefined);
}

/** The language to answer in. A request too short to tell keeps that of the `earlier` ones, which come oldest first. */
export function caseLanguage(request: string, earlier: readonly string[] = []): Language {
  return clearLanguage([...earlier, request].findLast(clearLanguage) ?? "") ?? "en";
}

export type Phrase<Params = void> = (language: Language | undefined, params: Params) => string;

/**
 * Words in every language, so that a missing one is a type error. With no language they are English.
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
