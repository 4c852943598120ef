/** Joins parts with blank lines between them, and skips the empty ones. */
export const paragraphs = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join("\n\n");

/** Puts a heading over lines. Returns false if there are no lines, so that `paragraphs` skips the section. */
export const section = (heading: string, lines: string[]) => lines.length > 0 && `${heading}:\n${lines.join("\n")}`;

const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });

/** Splits a text into sentences lazily. Each has the `index` at which it starts. */
export const sentencesOf = (text: string) => SENTENCES.segment(text);
