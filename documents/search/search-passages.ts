import { setImmediate } from "node:timers/promises";
import type { Passage } from "../../contracts/document.ts";
import { passagesOf } from "./evidence-budget.ts";
import { type OnProgress, openIndex, type Searchable } from "./open-index.ts";
import type { Field, PassageIndex } from "./passage-index.ts";
import { termsOf } from "./terms-of.ts";

/** A long query is cut down to its most distinctive terms, and to as many matches as can be scored quickly. */
const MAX_QUERY_TERMS = 48;
const MAX_MATCHES = 10_000;
/**
 * Only a word that occurs throughout a huge file has more uses than this, and such a word cannot tell passages apart.
 */
const MAX_USES = 40_000;
/** After this long, a search lets other work run. */
const MAX_BUSY_MILLISECONDS = 10;

/**
 * These are BM25's constants. K1 is low because passages are short, so a repeated word says little more than a single
 * one.
 */
const [K1, B] = [0.6, 0.7];
const FIELD_WEIGHTS: [Field, number][] = [
  ["text", 1],
  ["source", 0.5],
];
/**
 * These terms get less weight. Japanese grammar and question words are rare in documents, so they would outweigh a
 * question's subject. A single Han character is also counted in the pairs that hold it.
 */
const WEAK_TERM = /[\p{sc=Hira}何誰]|^\p{sc=Han}$/u;
const WEAK_WEIGHT = 0.5;
/**
 * Once a passage with a term has been chosen, that term's weight is multiplied by `COVERED_WEIGHT`. This reorders only
 * the best `MAX_VARIED` passages.
 */
const COVERED_WEIGHT = 0.6;
const MAX_VARIED = 100;

/** A query is one text, or several texts with different weights. */
export type Query = string | { text: string; weight: number }[];

interface Options {
  limit: number;
  /** Prefers passages that hold the terms which the better ones lack, since one request may have many subjects. */
  isVaried?: boolean;
  onProgress?: OnProgress;
}

type Opened = Searchable & { index: PassageIndex };
/**
 * The score that one term adds to each passage that holds it. The key is the passage's position among all that are
 * searched.
 */
type Scores = Map<number, number>;

/**
 * Returns the passages that share a term with the query, best first. They are ranked by BM25 over all of `searched`
 * together.
 */
export async function searchPassages(searched: Searchable[], query: Query, options: Options): Promise<Passage[]> {
  const weights = weighTerms(query);
  if (weights.size === 0) return [];
  const opened = await Promise.all(
    searched
      .filter(({ passages }) => passages.length)
      .map(async (each) => ({ ...each, index: await openIndex(each, options.onProgress) })),
  );
  const byTerm = await scoreTerms(opened, weights);
  const totals: Scores = new Map();
  for (const scores of byTerm) for (const [at, score] of scores) totals.set(at, (totals.get(at) ?? 0) + score);
  const ranked = [...totals].sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b).map(([at]) => at);
  const varied = options.isVaried ? vary(ranked.splice(0, MAX_VARIED), byTerm) : [];
  const passages = passagesOf(opened);
  return [...varied, ...ranked].slice(0, options.limit).flatMap((at) => passages[at] ?? []);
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
async function scoreTerms(opened: Opened[], weights: Map<string, number>): Promise<Scores[]> {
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
    .filter(({ most }, rank) => {
      left -= most;
      return left >= 0 || rank === 0;
    });

  const meanLengths = FIELD_WEIGHTS.map(([field]) => sum(opened.map(({ index }) => sum(index.lengths[field]))) / total);
  const byTerm: Scores[] = [];
  for (const { term, weight, holders } of telling) {
    const scores: Scores = new Map();
    for (const [place, [field, fieldWeight]] of FIELD_WEIGHTS.entries()) {
      const worth = weight * fieldWeight * rarity(holders[field]);
      let first = 0;
      for (const { index, passages } of holders[field] ? opened : []) {
        await giveWay();
        for (const [at, repeats] of tally(index.uses(term, field, MAX_USES))) {
          const length = (index.lengths[field][at] ?? 0) / (meanLengths[place] ?? 1);
          const strength = (repeats * (K1 + 1)) / (repeats + K1 * (1 - B + B * length));
          scores.set(first + at, (scores.get(first + at) ?? 0) + worth * strength);
        }
        first += passages.length;
      }
    }
    byTerm.push(scores);
  }
  return byTerm;
}

function vary(ranked: number[], byTerm: Scores[]): number[] {
  const left = new Map(ranked.map((at) => [at, byTerm.filter((scores) => scores.has(at))]));
  const weights = new Map<Scores, number>();
  return ranked.map(() => {
    const { at, terms } = [...left]
      .map(([at, terms]) => {
        const worth = sum(terms.map((scores) => (scores.get(at) ?? 0) * (weights.get(scores) ?? 1)));
        return { at, terms, worth };
      })
      .reduce((best, next) => (next.worth > best.worth ? next : best));
    left.delete(at);
    for (const scores of terms) weights.set(scores, (weights.get(scores) ?? 1) * COVERED_WEIGHT);
    return at;
  });
}
