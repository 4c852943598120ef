import { stripVTControlCharacters } from "node:util";

/** Matches control characters other than line feed and tab, and the marks that reorder text. */
const CONTROL = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Removes everything that a terminal would act on. Use it on any text that comes from a user, a file or a model. */
export const plain = (text: string) =>
  text.search(CONTROL) < 0 ? text : stripVTControlCharacters(text).replace(CONTROL, "");
