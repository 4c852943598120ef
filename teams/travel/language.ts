export type Language = "en" | "ja" | "ko";
export type Names = Record<Language, string>;

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** An English request may quote a name in another script, so words are weighed against characters. */
export function languageOf(text: string): Language | undefined {
  const en = count(text, /[a-z]{2,}/gi);
  const ja = count(text, /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Han}]/gu) / 2;
  const ko = count(text, /\p{sc=Hangul}/gu) / 2;
  const most = Math.max(en / 2, ja, ko);
  if (most === 0) return undefined;
  return most === ko ? "ko" : most === ja ? "ja" : "en";
}

export const digits = (value: number) => value.toLocaleString("en-US");

/** Words a finding in the request's language. */
export function wording(language: Language) {
  const say = (en: string, ja: string, ko: string) => ({ en, ja, ko })[language];
  return {
    say,
    name: (names: Names) => names[language],
    yen: (value: number) => digits(value) + say(" yen", "円", "엔"),
    minutes: (value: number) => value + say(" min", "分", "분"),
    list: (items: string[]) => items.join(say(", ", "、", ", ")),
    sentences: (...items: (string | false | undefined)[]) => items.filter(Boolean).join(say(" ", "", " ")),
  };
}
export type Wording = ReturnType<typeof wording>;
