const MIN_TOKENS = 4;
/** A model's token of Japanese or Korean, which has no space before it, is no longer than this. */
const SHORT_TOKEN = 4;

const hasWords = (text: string) => /\S\s+\S/.test(text);
const touch = (left: string, right: string) => /\S$/.test(left) && /^\S/.test(right);

/** Whether texts are a model's tokens, as a server keeps them when it stores each chunk of a stream as a part. */
export const areTokens = (texts: string[]): boolean =>
  texts.length >= MIN_TOKENS &&
  texts.filter(hasWords).length <= texts.length / MIN_TOKENS &&
  (texts.some((text) => /^ | $/.test(text)) ||
    texts.every((text) => text.length <= SHORT_TOKEN && !/^\d{3}/.test(text)));

const join = (texts: string[], areApart: (left: string, right: string) => boolean) =>
  texts
    .map((text, at) => (touch(texts[at - 1] ?? "", text) && areApart(texts[at - 1] ?? "", text) ? `\n${text}` : text))
    .join("");

/** The parts of one message or artifact, each on its own line, so that "Adults: 2" and "210 yen" do not make 2210. */
export function joinParts(parts: string[]): string {
  const texts = parts.filter(Boolean);
  return areTokens(texts) ? texts.join("") : join(texts, () => true);
}

/** The messages of one stream. They are pieces of one text, unless each repeats the last or two are whole phrases. */
export function joinMessages(texts: string[]): string {
  const grows = texts.every((text, at) => text.startsWith(texts[at - 1] ?? ""));
  if (grows && hasWords(texts.at(-1) ?? "")) return texts.at(-1) ?? "";
  return join(texts, (left, right) => hasWords(left) && hasWords(right) && !/^\p{Ll}/u.test(right));
}
