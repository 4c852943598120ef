import type { Language } from "plenum-agents";

export type { Language };
export type Names = Record<Language, string>;

export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"] as const;

export const digits = (value: number) => value.toLocaleString("en-US");

/**
 * Returns the helpers that write a finding in one language. `say` takes the English, Japanese and Korean text, and
 * picks one.
 */
export function wording(language: Language) {
  const say = (en: string, ja: string, ko: string) => ({ en, ja, ko })[language];
  return {
    say,
    name: (names: Names) => names[language],
    yen: (value: number) => digits(value) + say(" yen", "円", "엔"),
    minutes: (value: number) => value + say(" min", "分", "분"),
    clock: (minute: number) => `${Math.floor(minute / 60)}:${String(minute % 60).padStart(2, "0")}`,
    weekday: (day: number) => say(WEEKDAYS[day] ?? "", `${"日月火水木金土"[day]}曜`, `${"일월화수목금토"[day]}요일`),
    day: (index: number) => say(`Day ${index + 1}`, `${index + 1}日目`, `${index + 1}일차`),
    list: (items: string[]) => items.join(say(", ", "、", ", ")),
    sentences: (...items: (string | false | undefined)[]) => items.filter(Boolean).join(say(" ", "", " ")),
  };
}
export type Wording = ReturnType<typeof wording>;
