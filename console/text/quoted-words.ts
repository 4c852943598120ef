const QUOTE =
  /"[^"\n]{2,600}"|“[^“”\n]{2,600}”|(?<!\w)['‘][^'‘’\n]{2,600}['’](?!\w)|「[^「」\n]{2,600}」|『[^『』\n]{2,600}』/g;
const ELLIPSIS = /\[?(?:\.{3}|…)\]?/;
// Writers put their own comma or full stop inside the marks.
const LAST_STOP = /[.,;:。、]$/;

/** The pieces of each quotation in `text`, to be marked in the passage that it cites. */
export function quotedWords(text: string): string[] {
  return (text.match(QUOTE) ?? [])
    .flatMap((quote) => quote.slice(1, -1).split(ELLIPSIS))
    .map((piece) => piece.trim().replace(LAST_STOP, ""))
    .filter((piece) => piece.length > 1);
}
