import { CITATION, citedIds } from "../contracts/citations.ts";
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
  /** The sums of money in the request. */
  asked: Figure[];
  party: number[];
}

type Term = Figure & { index: number; line: number };

const MAX_AMOUNTS = 200;
/** How far "beside it" goes, in characters from one amount to the next. */
const REACH = 300;
const MAX_SERIES = 30;
const MAX_IMPLIED = 6;
/** A result may come before its workings, and theirs before their own. */
const PASSES = 3;
const HEDGE_BEFORE =
  /(?:\b(?:about|around|roughly|approx\w*\.?|nearly|almost|under|over|close to|(?:less|more) than)|[~≈約약]|およそ)[ *_]{0,3}$/i;
const HEDGE_AFTER = /^[*_]{0,2} ?(?:or so|ほど|程度|くらい|ぐらい|前後|弱|強|정도|가량|쯤|내외)/;
const ABRIDGED = /\.\d+ ?(?:[kmb]|thousand|[万億만억])/i;
/** A rounded amount is at most this far from the true one. */
const MAX_ROUNDING = 0.05;

/** The sums in a text that are neither known nor worked out from known sums beside them. */
export function unsupportedIn(text: string, { known, byItem, asked, party }: Support): Amount[] {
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
  const people = [...party, ...partySizes([prose])];

  const follows = (amount: Amount): boolean => {
    const { before, after } = sentenceAround(prose, amount.index, amount.index + amount.text.length);
    const rough = HEDGE_BEFORE.test(before) || HEDGE_AFTER.test(after) || ABRIDGED.test(amount.text);
    const slack = slackOf(amount.value, rough);
    if (rough && known.hasNear(amount, slack)) return true;
    const sentence = `${before} ${after}`;
    const usable = (figure: Figure) => sameCurrency(figure, amount) && figure.value > 0 && known.has(figure);
    const implied = (figures: Figure[]) => distinct(figures.filter(usable)).slice(0, MAX_IMPLIED);
    const ids = [sentence, prose.slice(Math.max(0, amount.index - REACH), amount.index)].flatMap(citedIds);
    const neighbours = {
      ...neighboursOf(terms, positions.get(amount.index) ?? 0, usable),
      cited: implied(ids.flatMap((id) => byItem.get(id) ?? [])),
      asked: implied(asked),
    };
    return followsFrom(amount.value, slack, neighbours, statedFactors(sentence.replace(CITATION, ""), people));
  };

  for (let pass = 0, before = Infinity; pass < PASSES && open.length < before; pass++) {
    before = open.length;
    for (const amount of open) if (!known.has(amount) && follows(amount)) known.add([amount]);
    open = open.filter((amount) => !known.has(amount));
  }
  return open;
}

/** A share is rounded to a whole number or to cents, and a rough amount at its last significant digit. */
function slackOf(value: number, rough: boolean): number {
  if (!Number.isInteger(value)) return 0.009;
  return Math.min(10 ** (rough ? (/0*$/.exec(String(value))?.[0].length ?? 0) : 0), value * MAX_ROUNDING);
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
): Pick<Neighbours, "around" | "series"> {
  const here = terms[position];
  if (!here) return { around: [], series: [] };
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
    around: distinct(sides.flat().sort((a, b) => distance(a) - distance(b))),
    series: [...sides, ...columns].map((side) => side.map(({ value }) => value)),
  };
}
