import { languageTag } from "../contracts/language-tag.ts";

export const ITS_OWN_LANGUAGE = "the language of the request";

const NAMES = { ko: "Korean", ja: "Japanese" };

/** How a prompt names the language to write in. Small models obey "Korean" far more often than "the request's language". */
export function languageOf(request: string): string {
  const tag = languageTag(request);
  return tag ? NAMES[tag] : ITS_OWN_LANGUAGE;
}
