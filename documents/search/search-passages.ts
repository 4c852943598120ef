import { setImmediate } from "node:timers/promises";
import type { Passage } from "../../contracts/document.ts";
import { type OnProgress, openIndex, type Searchable } from "./open-index.ts";
import type { Field, PassageIndex } from "./passage-index.ts";
import { termsOf } from "./terms-of.ts";

/** A long query is cut down to its most telling terms, and to as many matches as can be scored quickly. */
const MAX_QUERY_TERMS = 48;
const MAX_MATCHES = 10_000;
/** After this long, a search lets other work run. */
const MAX_BUSY_MILLISECONDS = 10;

/** BM25's constants. A passage is short, so a word that it repeats says little more than one that it holds once. */
const [K1, B] = [0.6, 0.7];
const FIELD_WEIGHTS: [Field, number][] = [
  ["text", 1],
  ["source", 0.5],
];
/**
 * Japanese grammar and question words, which in a question's forms are rare enough to outweigh its subject, and a single
 * Han character, which the pairs that hold it count again.
 */
const WEAK_TERM = /[\p{sc=Hira}何誰]|^\p{sc=Han}$/u;
const WEAK_WEIGHT = 0.5;
/** What a term still weighs once a passage that holds it has been chosen, and among how many of the best that matters. */
const COVERED_WEIGHT = 0.6;
const MAX_VARIED = 100;

/** Words to look for, or several texts that count for more or less. */
export type Query = string | { text: string; weight: number }[];

interface Options {
  limit: number;
  /** Prefers passages that hold the terms which the better ones lack, since one request may have many subjects. */
  isVaried?: boolean;
  onProgress?: OnProgress;
}

type Opened = Searchable & { index: PassageIndex };
/** What each term adds to a passage's score. */
type Match = { passage: Passage; order: number; scores: Map<string, number> };

/** The passages that share a term with the query, best first by BM25 over all of `searched` together. */
export async function searchPassages(searched: Searchable[], query: Query, options: Options): Promise<Passage[]> {
  const weights = weighTerms(query);
  if (weights.size === 0) return [];
  const opened = await Promise.all(
    searched
      .filter(({ passages }) => passages.length)
      .map(async (each) => ({ ...each, index: await openIndex(each, options.onProgress) })),
  );
  const ranked = (await findMatches(opened, weights))
    .map((match) => ({ ...match, score: sum([...match.scores.values()]) }))
    .sort((a, b) => b.score - a.score || a.order - b.order);
  const varied = options.isVaried ? vary(ranked.splice(0, MAX_VARIED)) : [];
  return [...varied, ...ranked].slice(0, options.limit).map(({ passage }) => passage);
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

function tally<Item>(items: Item[]): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

function weighTerms(query: Query): Map<string, number> {
  const weights = new Map<string, number>();
  for (const { text, weight } of typeof query === "string" ? [{ text: query, weight: 1 }] : query) {
    for (const [term, count] of tally(termsOf(text))) {
      const own = weight * (1 + Math.log(count) / 2) * (WEAK_TERM.test(term) ? WEAK_WEIGHT : 1);
      weights.set(term, Math.max(own, weights.get(term) ?? 0));
    }
  }
  return weights;
}

/** FTS5 has a BM25 of its own, but that cannot weigh a query's terms or compare the passages of several indexes. */
async function findMatches(opened: Opened[], weights: Map<string, number>): Promise<Match[]> {
  const total = sum(opened.map(({ passages }) => passages.length));
  const rarity = (holders: number) => Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
  let busySince = performance.now();
  const giveWay = async () => {
    if (performance.now() - busySince < MAX_BUSY_MILLISECONDS) return;
    await setImmediate();
    busySince = performance.now();
  };

  const terms = [];
  for (const [term, weight] of weights) {
    await giveWay();
    const counts = opened.map(({ index }) => index.count(term));
    const holders = {
      text: sum(counts.map(({ text = 0 }) => text)),
      source: sum(counts.map(({ source = 0 }) => source)),
    };
    const most = Math.max(holders.text, holders.source);
    if (most) terms.push({ term, weight, holders, most, worth: weight * rarity(most) });
  }
  let left = MAX_MATCHES;
  const telling = terms
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MAX_QUERY_TERMS)
    .filter(({ most }) => {
      left -= most;
      return left + most > 0;
    });

  const matches = new Map<Passage, Match>();
  for (const [field, fieldWeight] of FIELD_WEIGHTS) {
    const meanLength = sum(opened.map(({ index }) => sum(index.lengths[field]))) / total;
    for (const { term, weight, holders } of telling.filter(({ holders }) => holders[field])) {
      for (const [place, { index, passages }] of opened.entries()) {
        await giveWay();
        for (const [at, repeats] of [...tally(index.uses(term, field))].slice(0, MAX_MATCHES)) {
          const [passage, length = 0] = [passages[at], index.lengths[field][at]];
          if (!passage) continue;
          const strength = (repeats * (K1 + 1)) / (repeats + K1 * (1 - B + (B * length) / meanLength));
          const match = matches.get(passage) ?? { passage, order: place * total + at, scores: new Map() };
          const score = weight * fieldWeight * rarity(holders[field]) * strength;
          match.scores.set(term, (match.scores.get(term) ?? 0) + score);
          matches.set(passage, match);
        }
      }
    }
  }
  return [...matches.values()];
}

function vary(ranked: Match[]): Match[] {
  const left = new Set(ranked);
  const weights = new Map<string, number>();
  const worth = ({ scores }: Match) => sum([...scores].map(([term, score]) => score * (weights.get(term) ?? 1)));
  return ranked.map(() => {
    const { match } = [...left]
      .map((match) => ({ match, worth: worth(match) }))
      .reduce((best, next) => (next.worth > best.worth ? next : best));
    left.delete(match);
    for (const term of match.scores.keys()) weights.set(term, (weights.get(term) ?? 1) * COVERED_WEIGHT);
    return match;
  });
}
