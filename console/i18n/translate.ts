import i18next from "i18next";
import LanguageDetector from "i18next-browser-languagedetector";
import { initReactI18next } from "react-i18next";
import { LANGUAGES, type Language } from "../../contracts/language.ts";
import en from "./en.json";
import ja from "./ja.json";
import ko from "./ko.json";

/** Each under its own name, so that a person finds theirs whatever the page shows. */
export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", ja: "日本語", ko: "한국어" };

const LANGUAGE_KEY = "plenum-language";

// A string's key is its English, so en.json holds only the forms for a count of one.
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

/** Call it while drawing, never as a module loads: the page is drawn afresh when the language changes. */
export const t = i18next.t;

export const language = () => i18next.language as Language;

/** The console follows the browser until this is called. */
export function chooseLanguage(chosen: string): void {
  localStorage.setItem(LANGUAGE_KEY, chosen);
  void i18next.changeLanguage(chosen);
}

const BROWSER_LOCALE = new Intl.Locale(new Intl.DateTimeFormat().resolvedOptions().locale);

/** For dates and numbers. It has the browser's region where that is of the same language: en-GB puts the day first. */
export const locale = () => (BROWSER_LOCALE.language === language() ? BROWSER_LOCALE.toString() : language());
