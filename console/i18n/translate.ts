import i18next from "i18next";
import LanguageDetector from "i18next-browser-languagedetector";
import { initReactI18next } from "react-i18next";
import { LANGUAGES, type Language } from "../../contracts/language.ts";
import en from "./en.json";
import ja from "./ja.json";
import ko from "./ko.json";

/** Each language is listed under its own name, so that people can find theirs whatever the page shows. */
export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", ja: "日本語", ko: "한국어" };

const LANGUAGE_KEY = "plenum-language";

// A string's key is its English text, so en.json holds only the singular forms.
void i18next
  .use(LanguageDetector)
  .use(initReactI18next)
  .init({
    resources: { en: { translation: en }, ja: { translation: ja }, ko: { translation: ko } },
    supportedLngs: LANGUAGES,
    fallbackLng: "en",
    keySeparator: false,
    nsSeparator: false,
    initAsync: false,
    // React escapes what it draws.
    interpolation: { escapeValue: false },
    detection: {
      order: ["localStorage", "navigator"],
      lookupLocalStorage: LANGUAGE_KEY,
      caches: [],
      // An exact match wins, so a browser that asks for "ko-KR, en" would otherwise get English.
      convertDetectedLanguage: (tag) => tag.split("-")[0] ?? tag,
    },
  });

/** Call this while rendering, and never at the top level of a module, so that the text follows a change of language. */
export const t = i18next.t;

export const language = () => i18next.language as Language;

/** The console follows the browser until this is called. */
export function chooseLanguage(chosen: string): void {
  localStorage.setItem(LANGUAGE_KEY, chosen);
  void i18next.changeLanguage(chosen);
}

const BROWSER_LOCALE = new Intl.Locale(new Intl.DateTimeFormat().resolvedOptions().locale);

/**
 * The locale for dates and numbers. It includes the browser's region if the language is the same, so en-GB puts the day
 * first.
 */
export const locale = () => (BROWSER_LOCALE.language === language() ? BROWSER_LOCALE.toString() : language());
