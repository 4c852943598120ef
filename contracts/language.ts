export const ITS_OWN_LANGUAGE = "the language of the request";

const NAMES = { ko: "Korean", ja: "Japanese" };

/** How a prompt names the language to write in. Small models obey "Korean" far more often than "the request's language". */
export function languageOf(request: string): string {
  const tag = languageTag(request);
  return tag ? NAMES[tag] : ITS_OWN_LANGUAGE;
}

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** The language of a text that is mostly Korean or Japanese. */
export function languageTag(text: string): "ko" | "ja" | undefined {
  const sample = text.slice(0, 2000);
  const words = count(sample, /\p{Script=Latin}+/gu);
  if (count(sample, /\p{Script=Hangul}/gu) > words) return "ko";
  return count(sample, /\p{Script=Hiragana}/gu) * 2 > words ? "ja" : undefined;
}
