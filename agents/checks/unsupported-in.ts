import { CITATION, citedIds } from "../../contracts/citations.ts";
import { type Amount, findAmounts } from "./find-amounts.ts";
import { findNumbers, foldWidth } from "./find-numbers.ts";
import { followsFrom, type Neighbours } from "./follows-from.ts";
import { type Figure, type KnownAmounts, sameCurrency } from "./known-amounts.ts";
import { sentenceAround } from "./sentence-around.ts";
import { partySizes, statedFactors } from "./stated-factors.ts";

export interface Support {
  /** Gains each amount that the text works out correctly. */
  known: KnownAmounts;
  /** The sums of money in each trusted item, by id. */
  byItem: Map<string, Figure[]>;
  party: number[];
}

type Term = Figure & { index: number; line: number };

const MAX_AMOUNTS = 400;
/** How far "beside it" goes, in characters from one amount to the next. */
const REACH = 300;
const NEAREST = 4;
const MAX_SERIES = 30;
const MAX_CITED = 6;
/** A result may come before its workings, and theirs before their own. */
const PASSES = 3;
const HEDGE_BEFORE =
  /(?:\b(?:about|around|roughly|approx\w*\.?|nearly|almost|under|over|close to|(?:less|more) than)|[~≈約약]|およそ)[ *_]{0,3}$/i;
const HEDGE_AFTER = /^[*_]{0,2} ?(?:or so|ほど|程度|くらい|ぐらい|前後|弱|強|정도|가량|쯤|내외)/;
const TOTAL = /total|altogether|together|in all|combined|\bsum\b|[=+]|合計|合わせ|計|総額|총|합계|합[하치쳐]|모두/i;
const FOR_PARTY =
  /\b(?:each|per|all|every\w+|family|party|group|both|you|adults?|child\w*|total)\b|全員|家族|[一1]人|合計|大人|가족|모두|전체|인당|총|성인|어른/i;

/** The sums in a text that are neither known nor worked out from known sums beside them. */
export function unsupportedIn(text: string, { known, byItem, party }: Support): Amount[] {
  const amounts = findAmounts(text);
  let open = amounts.filter((amount) => !known.has(amount)).slice(0, MAX_AMOUNTS);
  if (!open.length) return [];

  const blank = (words: string) => " ".repeat(words.length);
  let end = 0;
  const pieces = amounts.map(({ index, text: words }) => {
    const piece = text.slice(end, index) + blank(words);
    end = index + words.length;
    return piece;
  });
  const prose = foldWidth(pieces.join("") + text.slice(end));
  const terms = termsOf(prose, amounts);
  const positions = new Map(terms.map(({ index }, position) => [index, position]));
  const people = [...new Set([...party, ...partySizes(prose)])];

  const follows = (amount: Amount): boolean => {
    const { before, after } = sentenceAround(prose, amount.index, amount.index + amount.text.length);
    const hedged =
      HEDGE_BEFORE.test(before) || HEDGE_AFTER.test(after) || /(?:illion|\d[km])\b|\.\d+[万億만억]/i.test(amount.text);
    if (known.roundsTo(amount, hedged)) return true;
    const sentence = `${before} ${after}`;
    const factors = statedFactors(sentence.replace(CITATION, ""));
    if (FOR_PARTY.test(sentence)) factors.counts = [...new Set([...factors.counts, ...people])];
    const usable = (figure: Figure) => sameCurrency(figure, amount) && figure.value > 0 && known.has(figure);
    const cited = citedIds(sentence).flatMap((id) =>
      distinct((byItem.get(id) ?? []).filter(usable)).slice(0, MAX_CITED),
    );
    const beside = neighboursOf(terms, positions.get(amount.index) ?? 0, usable);
    return followsFrom(
      amount.value,
      { ...beside, cited: cited.slice(0, MAX_CITED), totalled: TOTAL.test(sentence) },
      factors,
    );
  };

  for (let pass = 0, before = Infinity; pass < PASSES && open.length < before; pass++) {
    before = open.length;
    for (const amount of open) if (!known.has(amount) && follows(amount)) known.add([amount]);
    open = open.filter((amount) => !known.has(amount));
  }
  return open;
}

const distinct = (figures: Figure[]) => [...new Set(figures.map(({ value }) => value))];

/** The amounts, and the plain numbers in workings such as `18,400 - 1,000 = $17,400` or in a table's cells. */
function termsOf(prose: string, amounts: Amount[]): Term[] {
  const operands = findNumbers(prose).filter(
    ({ value, index, end }) =>
      value > 20 &&
      /[-−–+×x*=÷|] ?#|# ?[-−–+×x*=÷|]/.test(
        `${prose.slice(Math.max(0, index - 2), index)}#${prose.slice(end, end + 2)}`,
      ),
  );
  let [line, from] = [0, 0];
  return [...amounts, ...operands]
    .sort((a, b) => a.index - b.index)
    .map((term) => {
      line += prose.slice(from, term.index).split("\n").length - 1;
      from = term.index;
      return { ...term, line };
    });
}

function neighboursOf(
  terms: Term[],
  position: number,
  usable: (term: Term) => boolean,
): Pick<Neighbours, "nearest" | "series"> {
  const here = terms[position];
  if (!here) return { nearest: [], series: [] };
  const chain = (side: Term[]) => {
    const gap = side.findIndex(({ index }, at) => Math.abs(index - (side[at - 1] ?? here).index) > REACH);
    return side.slice(0, gap < 0 ? undefined : gap).filter(usable);
  };
  const sides = [
    chain(terms.slice(Math.max(0, position - MAX_SERIES), position).reverse()),
    chain(terms.slice(position + 1, position + 1 + MAX_SERIES)),
  ];
  const distance = ({ index, line }: Term) => Math.abs(index - here.index) + (line === here.line ? 0 : REACH);
  const columns = sides.flatMap((side) => {
    const rows = side.filter(({ line }) => line !== here.line);
    return [-1, 1].map((step) => rows.filter(({ line }, at) => rows[at + step]?.line !== line));
  });
  return {
    nearest: distinct(sides.flat().sort((a, b) => distance(a) - distance(b))).slice(0, NEAREST),
    series: [...sides, ...columns].map((side) => side.map(({ value }) => value)),
  };
}
