import { CITATION, citedIds } from "../contracts/citations.ts";
import { languageOf } from "../contracts/language.ts";
import type { Flag } from "../contracts/opinion.ts";
import { findQuotes } from "./find-quotes.ts";
import { leavesOf, modelCallOf, type Sources } from "./sources.ts";

const MAX_QUOTES = 200;
const SHOWN_CHARACTERS = 120;
/** Where a quote leaves words out or puts in its own: `…`, `[the insurer]`, `（中略）`. */
const GAP = /\.{3}|\. \. \.|…|⋯|・{3}|\[[^[\]]{0,60}\]|[(（](?:中略|중략)[)）]/;

/**
 * Letters and numbers alone, so that case, width, spacing, punctuation, emphasis and emoji make no difference. A number
 * matches only whole: 15 is not in 1.5 or in 150.
 */
const bare = (text: string): string =>
  text
    .replace(CITATION, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(\d+(?:,\d{3}(?!\d))*(?:\.\d+)?)|[^\p{L}\p{N}]+/gu, (_, number?: string) =>
      number ? `<${number.replace(/,|\.00$/g, "")}>` : "",
    );

/** `quote_not_found` for each quote that is not in the item cited for it, nor in what the author was given. */
export function checkQuotes(text: string, { evidence, toolCalls, given, quotable = [] }: Sources): Flag[] {
  const quotes = findQuotes(text).slice(0, MAX_QUOTES);
  if (!quotes.length) return [];
  const items = evidence.map((item) => ({
    ...item,
    content: bare([item.source, item.text, ...leavesOf(item.data).map(({ value }) => value)].join(" ")),
    asked: bare(leavesOf(modelCallOf(item, toolCalls)?.args).reduce((all, { value }) => `${all} ${value}`, "")),
  }));
  const known = [...given, ...quotable.map((said) => (typeof said === "string" ? said : said.text))].map(bare);
  const everCited = citedIds(text);

  return quotes.flatMap(({ words, attached, cited }): Flag[] => {
    const pieces = words.split(GAP).map(bare);
    if (known.some((content) => holds(content, pieces))) return [];
    const holders = items.filter(({ content, asked }) => holds(content, pieces) && !holds(asked, pieces));
    const ids = attached.length ? attached : cited ? everCited : [];
    const named = items.filter(({ id }) => ids.includes(id));
    const expected = named.length ? named : items;
    if (holders.some((item) => expected.includes(item))) return [];

    const shown = `“${words.length > SHOWN_CHARACTERS ? `${words.slice(0, SHOWN_CHARACTERS)}…` : words}”`;
    const sourcesOf = (list: typeof items) => [...new Set(list.map(({ source }) => source))].slice(0, 2).join(" or ");
    const detail = holders.length
      ? `The quote ${shown} is from ${sourcesOf(holders)}, not from the source cited for it.`
      : attached.length && named.length
        ? `The quote ${shown} is not in the source cited for it (${sourcesOf(named)}).`
        : `The quote ${shown} is not in the evidence or the request.`;
    const isForeign =
      !holders.length && expected.length > 0 && expected.every(({ text }) => languageOf(text) !== languageOf(words));
    const hint = isForeign ? " It may be a translation, which code cannot check." : "";
    return [{ kind: "quote_not_found", detail: detail + hint, excerpt: words }];
  });
}

function holds(content: string, pieces: string[]): boolean {
  let from = 0;
  return pieces.every((piece) => {
    const at = content.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}
