import type { Case } from "../../contracts/case.ts";
import { fold } from "../../contracts/fold.ts";
import type { Db } from "./database.ts";

/** Scripts that put no spaces between words, or that join particles to them. */
const UNSPACED = ["Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{scx=${script}}`)
  .join("");
const PIECE = new RegExp(`(?<run>[${UNSPACED}]+)|(?<word>(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+)|\\S`, "gu");
/** Quotes and dashes, which each keyboard and editor writes in its own way, and the marks that end a phrase. */
const PUNCTUATION = /[\p{Quotation_Mark}\p{Pd}`ʼ、。]|[,.;:?!]+(?=[\s\p{Quotation_Mark}]|$)/gu;
const INNER_APOSTROPHE = /(?<=\p{L})['’ʼ](?=\p{L})/gu;
const MAX_WORD = 32;

type Split = (characters: string[]) => string[];

function termsOf(folded: string, ofRun: Split, ofWord: Split): string[] {
  const terms = new Set<string>();
  const seen = new Set<string>();
  for (const { 0: piece, groups } of folded.matchAll(PIECE)) {
    if (seen.has(piece)) continue;
    seen.add(piece);
    if (groups?.run) for (const term of ofRun([...piece])) terms.add(term);
    else if (groups?.word) for (const term of ofWord([...piece].slice(0, MAX_WORD))) terms.add(term);
    else terms.add(`§${piece.codePointAt(0)}`);
  }
  return [...terms];
}

const pairs: Split = (characters) => characters.slice(1).map((second, index) => characters[index] + second);
const beginnings: Split = (characters) => characters.map((_, index) => characters.slice(0, index + 1).join(""));

/**
 * A text is found by the beginning of any word, by any part of a run of Japanese, Chinese or Korean, and by its
 * symbols. No term holds a character that means something to either database.
 */
export function indexTerms(text: string): string[] {
  const folded = fold(text);
  // O'Brien is found by "brien" and by "obrien".
  const spellings = new Set([folded, folded.replaceAll("ʼ", "'"), folded.replace(INNER_APOSTROPHE, "")]);
  return termsOf([...spellings].join(" "), (run) => [...run, ...pairs(run)], beginnings);
}

/** The terms that a text must have in order to match. Punctuation counts only in a query that holds nothing else. */
export function queryTerms(query: string): string[] {
  const folded = fold(query);
  return termsOf(
    folded.replace(PUNCTUATION, " ").trim() || folded,
    (run) => (run.length > 1 ? pairs(run) : run),
    (word) => [word.join("")],
  );
}

/**
 * Only what people wrote is searched. The answers would match too often, since they quote the same documents in case
 * after case.
 */
function searchableText({ title, turns }: Case): string {
  const written = turns.flatMap(({ request, attachments, decision }) => [
    request,
    ...attachments.map(({ name }) => name),
    decision?.note ?? "",
  ]);
  return [title, ...written].join(" ");
}

/** Without `before`, the case's terms are replaced whatever they are. */
export async function indexCase(db: Db, key: number, current: Case, before?: Case): Promise<void> {
  const text = searchableText(current);
  const isNew = before?.turns.length === 0;
  if (before && !isNew && text === searchableText(before)) return;
  const terms = indexTerms(text).join(" ");
  if (isNew) await db.insertInto("search").values({ rowid: key, terms }).execute();
  else await db.updateTable("search").set({ terms }).where("rowid", "=", key).where("terms", "<>", terms).execute();
}
