import MiniSearch, { type AsPlainObject, type Options } from "minisearch";
import type { Passage } from "../../contracts/document.ts";
import { termsOf } from "../search/terms-of.ts";

/** A long query is cut down to its most telling terms, and to as many matches as can be scored quickly. */
const MAX_QUERY_TERMS = 48;
const MAX_MATCHES = 10_000;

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

/** The passages that share a term with the query, best first by BM25. `passages` are those that were indexed. */
export function rankPassages(index: PassageIndex, passages: Passage[], query: string, limit: number): Passage[] {
  const weights = weighTerms(index, query);
  const results = index.search([...weights.keys()].join(" "), {
    tokenize: (terms) => terms.split(" "),
    boostTerm: (term) => weights.get(term) ?? 1,
    bm25: { k: 1.2, b: 0.7, d: 0 },
  });
  return (
    results
      // MiniSearch multiplies by the number of terms that match, which lets many common terms beat a rare one.
      .map(({ id, score, queryTerms }) => ({ id, score: score / queryTerms.length }))
      .sort((a, b) => b.score - a.score || a.id - b.id)
      .slice(0, limit)
      .flatMap(({ id }) => passages[id] ?? [])
  );
}

function weighTerms(index: PassageIndex, query: string): Map<string, number> {
  const repeats = new Map<string, number>();
  for (const term of termsOf(query)) repeats.set(term, (repeats.get(term) ?? 0) + 1);
  const candidates = [...repeats].flatMap(([term, count]) => {
    const matches = countMatches(index, term);
    const weight = 1 + Math.log(count) / 2;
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
