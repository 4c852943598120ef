const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** The language of a text that is mostly Korean or Japanese. */
export function languageTag(text: string): "ko" | "ja" | undefined {
  const sample = text.slice(0, 2000);
  const words = count(sample, /\p{Script=Latin}+/gu);
  if (count(sample, /\p{Script=Hangul}/gu) > words) return "ko";
  return count(sample, /\p{Script=Hiragana}/gu) * 2 > words ? "ja" : undefined;
}
