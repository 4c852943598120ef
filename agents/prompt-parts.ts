/** Joins the parts of a text that are there. */
export const paragraphs = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join("\n\n");

/** A heading over its lines, or nothing if there are none. */
export const section = (heading: string, lines: string[]) => lines.length > 0 && `${heading}:\n${lines.join("\n")}`;

const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });

/** A text's sentences, each with the `index` at which it starts. They are found as they are asked for. */
export const sentencesOf = (text: string) => SENTENCES.segment(text);
