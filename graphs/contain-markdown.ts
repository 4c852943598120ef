import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ html: true });
// By default the parser hides script links from us by reading them as text; other renderers may not.
const isSafeLink = markdown.validateLink;
markdown.validateLink = () => true;

const WORTH_PARSING = /[<`~]|\]\s*[(:]|!\[/;

/**
 * A model's or a document's Markdown, made fit to stand inside the answer: it holds no HTML, image or script link, and
 * leaves no code fence open to swallow what follows. Harmless text comes back unchanged.
 */
export function containMarkdown(text: string): string {
  if (!WORTH_PARSING.test(text)) return text;
  const tokens = markdown.parse(`${text}\n\n---`, {});
  const active = tokens
    .flatMap((token) => [token, ...(token.children ?? [])])
    .some(
      (token) =>
        /^html_|^image$/.test(token.type) || (token.type === "link_open" && !isSafeLink(String(token.attrGet("href")))),
    );
  // Escaping everywhere spoils code in the same text, but no renderer can then read it differently.
  if (active)
    return text.replace(/\\?(<|\](?=[(:[])|(?<=!)\[|`|~)|\\\\/g, (match, mark) => (mark ? `\\${mark}` : match));
  const last = tokens.at(-1);
  return last?.type === "fence" ? `${text}\n${last.markup}` : text;
}

/** The start of a tag, an image or a link at the end of a text. Only the rest of its line can show whether it is harmless. */
const UNDECIDED = /(?:<|!\[|\]\(|^ *\[.*\]:|[!\]\\]$).*$/;

/** The same for a text that is still being written. It stops where the next characters could change what is escaped. */
export function containUnfinished(text: string): string {
  const lastLine = text.lastIndexOf("\n") + 1;
  const start = (text.slice(0, lastLine) + text.slice(lastLine).replace(UNDECIDED, "")).trimEnd();
  const contained = containMarkdown(start);
  return contained.startsWith(start) ? start : contained;
}

/** The line that closes a code fence which this contained text leaves open, or nothing. */
export function closingFence(text: string): string {
  const closed = containMarkdown(text);
  return closed.startsWith(text) ? closed.slice(text.length) : "";
}
