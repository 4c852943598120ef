export const ITS_OWN_LANGUAGE = "the language of the request";

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** How a prompt names the language to write in. Small models obey "Korean" far more often than "the request's language". */
export function languageOf(request: string): string {
  const sample = request.slice(0, 2000);
  const words = count(sample, /\p{Script=Latin}+/gu);
  if (count(sample, /\p{Script=Hangul}/gu) > words) return "Korean";
  if (count(sample, /[\p{Script=Hiragana}]/gu) * 2 > words) return "Japanese";
  return ITS_OWN_LANGUAGE;
}
