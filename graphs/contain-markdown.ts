import MarkdownIt from "markdown-it";
import { plain } from "../model/plain.ts";

const markdown = new MarkdownIt({ html: true });
// By default this parser reads a script link as plain text. Other renderers may make it a link, so we need to see it.
const isSafeLink = markdown.validateLink;
markdown.validateLink = () => true;

const WORTH_PARSING = /[<`~]|\]\s*[(:]|!\[/;

/**
 * Makes a model's or a document's Markdown safe to put in the answer. The result holds no HTML, image, script link or
 * terminal escape, and leaves no code fence open that would swallow what follows. Harmless text comes back unchanged.
 */
export function containMarkdown(written: string): string {
  // This comes first, since taking an escape out of a text may join the two halves of a tag.
  const text = plain(written);
  if (!WORTH_PARSING.test(text)) return text;
  const tokens = markdown.parse(`${text}\n\n---`, {});
  const active = tokens
    .flatMap((token) => [token, ...(token.children ?? [])])
    .some(
      (token) =>
        /^html_|^image$/.test(token.type) || (token.type === "link_open" && !isSafeLink(String(token.attrGet("href")))),
    );
  // This also escapes any code in the text, which looks worse. But then no renderer can disagree on what is code.
  if (active)
    return text.replace(/\\?(<|\](?=[(:[])|(?<=!)\[|`|~)|\\\\/g, (match, mark) => (mark ? `\\${mark}` : match));
  const last = tokens.at(-1);
  return last?.type === "fence" ? `${text}\n${last.markup}` : text;
}

/** The start of a tag, an image or a link at the end of a text. Only the rest of its line can show whether it is harmless. */
const UNDECIDED = /(?:<|!\[|\]\(|^ *\[.*\]:|[!\]\\]$).*$/;
/** A terminal escape can be removed only when it is whole, so text after a control character waits for its line to end. */
const OPEN_ESCAPE = /[^\P{Cc}\t].*/su;

/** The same for a text that is still being written. It stops where the next characters could change what is escaped. */
export function containUnfinished(text: string): string {
  const lastLine = text.lastIndexOf("\n") + 1;
  const open = plain(text.slice(lastLine).replace(OPEN_ESCAPE, "")).replace(UNDECIDED, "");
  const start = (plain(text.slice(0, lastLine)) + open).trimEnd();
  const contained = containMarkdown(start);
  return contained.startsWith(start) ? start : contained;
}

/** The line that closes a code fence which this contained text leaves open, or nothing. */
export function closingFence(text: string): string {
  const closed = containMarkdown(text);
  return closed.startsWith(text) ? closed.slice(text.length) : "";
}
