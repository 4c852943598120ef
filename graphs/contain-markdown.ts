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
