import MiniSearch, { type AsPlainObject, type Options } from "minisearch";
import type { Passage } from "../../contracts/document.ts";
import { termsOf } from "./terms-of.ts";

/** A long query is cut down to its most telling terms, and to as many matches as can be scored quickly. */
const MAX_QUERY_TERMS = 48;
const MAX_MATCHES = 10_000;

/**
 * Japanese grammar and question words, which in a question's forms are rare enough to outweigh its subject, and a single
 * Han character, which the pairs that hold it count again.
 */
const WEAK_TERM = /[\p{sc=Hira}何誰]|^\p{sc=Han}$/u;
const WEAK_WEIGHT = 0.5;
/** What a term still weighs once a passage that holds it has been chosen. */
const COVERED_WEIGHT = 0.3;

const OPTIONS: Options = { fields: ["text", "source"], tokenize: termsOf, processTerm: (term) => term };

/** The index is plain JSON once stringified. It knows passages by their position. */
export type PassageIndex = MiniSearch;

const numbered = (passages: Passage[]) => passages.map((passage, id) => ({ id, ...passage }));

export function indexPassages(passages: Passage[]): PassageIndex {
  const index = new MiniSearch(OPTIONS);
  index.addAll(numbered(passages));
  return index;
}

/** As `indexPassages`, but lets other work run meanwhile. */
export async function indexGradually(passages: Passage[]): Promise<PassageIndex> {
  const index = new MiniSearch(OPTIONS);
  await index.addAllAsync(numbered(passages), { chunkSize: 200 });
  return index;
}

export const restoreIndex = (saved: AsPlainObject): PassageIndex => MiniSearch.loadJS(saved, OPTIONS);

/**
 * The passages that share a term with the query, best first by BM25. `passages` are those that were indexed. With
 * `chosen`, it gives those that hold a term which the chosen ones lack.
 */
export function rankPassages(
  index: PassageIndex,
  passages: Passage[],
  query: string,
  limit: number,
  chosen: Passage[] = [],
): Passage[] {
  const covered = new Set(chosen.flatMap(({ source, text }) => termsOf(`${source} ${text}`)));
  const weights = weighTerms(index, query, covered);
  const results = index.search([...weights.keys()].join(" "), {
    tokenize: (terms) => terms.split(" "),
    boostTerm: (term) => weights.get(term) ?? 1,
    boost: { source: 0.5 },
    // A passage is short, so a word that it repeats says little more than one that it holds once.
    bm25: { k: 0.6, b: 0.7, d: 0 },
  });
  return (
    results
      .filter(({ queryTerms }) => queryTerms.some((term) => !covered.has(term)))
      // MiniSearch multiplies by the number of terms that match, which lets many common terms beat a rare one.
      .map(({ id, score, queryTerms }) => ({ id, score: score / queryTerms.length }))
      .sort((a, b) => b.score - a.score || a.id - b.id)
      .slice(0, limit)
      .flatMap(({ id }) => passages[id] ?? [])
  );
}

function weighTerms(index: PassageIndex, query: string, covered: Set<string>): Map<string, number> {
  const repeats = new Map<string, number>();
  for (const term of termsOf(query)) repeats.set(term, (repeats.get(term) ?? 0) + 1);
  const candidates = [...repeats].flatMap(([term, count]) => {
    const matches = countMatches(index, term);
    const weight =
      (1 + Math.log(count) / 2) * (WEAK_TERM.test(term) ? WEAK_WEIGHT : 1) * (covered.has(term) ? COVERED_WEIGHT : 1);
    return matches ? [{ term, weight, matches, worth: weight * Math.log(1 + index.documentCount / matches) }] : [];
  });
  const weights = new Map<string, number>();
  let left = MAX_MATCHES;
  for (const { term, weight, matches } of candidates.sort((a, b) => b.worth - a.worth)) {
    if (weights.size === MAX_QUERY_TERMS || left <= 0) break;
    weights.set(term, weight);
    left -= matches;
  }
  return weights;
}

/** MiniSearch has no public way to ask how common a term is, short of searching for it. */
function countMatches(index: PassageIndex, term: string): number {
  // biome-ignore lint/complexity/useLiteralKeys: this is TypeScript's checked way to read a protected member
  const fields = index["_index"].get(term)?.values() ?? [];
  return Math.max(0, ...[...fields].map((passages) => passages.size));
}
