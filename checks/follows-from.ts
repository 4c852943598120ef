import type { Factors } from "./stated-factors.ts";

/** The supported amounts around one that is in doubt. Each list starts with the nearest. */
export interface Neighbours {
  /** On either side. */
  around: number[];
  /** Unbroken series that end or start at it: the amounts before it, those after it, a column of a list. */
  series: number[][];
  /** Those of the items that are cited beside it. */
  cited: number[];
  /** Those of the request, which a writer takes as read. */
  asked: number[];
}

const NEAREST = 4;
/** As far as a sentence reaches that says what it works out, or a value that is too odd to fit by chance. */
const NEAR = 7;
const MAX_MIXED_TERMS = 6;

/**
 * Whether a value is a sum, a difference, or a stated multiple or percentage of its neighbours. `slack` is how far
 * rounding may have moved a share. Each form lets some invented round numbers through, so each is kept to
 * what writers really do.
 */
export function followsFrom(value: number, slack: number, neighbours: Neighbours, factors: Factors): boolean {
  const { around, series, cited, asked } = neighbours;
  const exact = (result: number) => Math.abs(result - value) < 0.005;
  const rounded = (result: number) => Math.abs(result - value) < slack;
  const [nearest, near] = [around.slice(0, NEAREST), around.slice(0, NEAR)];
  const [odd, veryOdd] = [50, 5].map((step) => value > 100 && value % step !== 0);
  const results = [
    ...pairsOf(odd ? near : nearest).flatMap(([a, b]) => [a + b, a - b]),
    ...series.flatMap(runningTotals),
    ...(veryOdd || factors.adds ? subsetSums(veryOdd ? near : nearest) : []),
    ...(factors.adds ? prefixSums(asked) : []),
    ...(factors.subtracts ? pairsOf(near).map(([a, b]) => a - b) : []),
    ...(factors.subtracts ? nearest.flatMap((a) => [...cited, ...asked].map((b) => Math.abs(a - b))) : []),
  ];
  return (
    results.some(exact) ||
    [nearest, cited].some(
      (amounts) => multiples(amounts, factors).some(exact) || shares(amounts, factors).some(rounded),
    )
  );
}

export function prefixSums(terms: number[]): number[] {
  let total = 0;
  return terms.map((term) => (total += term));
}

const pairsOf = (amounts: number[]) =>
  amounts.flatMap((a, first) => amounts.flatMap((b, second) => (first === second ? [] : [[a, b] as const])));

const subsetSums = ([first, ...rest]: number[]): number[] =>
  first === undefined ? [0] : subsetSums(rest).flatMap((sum) => [sum, sum + first]);

/** The sum of the first so many terms, also with those at one end taken off: the items less a deductible. */
function runningTotals(terms: number[]): number[] {
  const totals = prefixSums(terms);
  const short = totals.slice(0, MAX_MIXED_TERMS);
  return [
    ...totals,
    ...short.flatMap((whole, count) => short.slice(0, count).map((part) => Math.abs(whole - 2 * part))),
  ];
}

function multiples(amounts: number[], { counts, doubled }: Factors): number[] {
  const fares = counts.flatMap((count) => [
    ...amounts.map((amount) => amount * count),
    ...pairsOf(amounts).flatMap(([a, b]) => [
      a * count + b,
      (a + b) * count,
      ...counts.map((other) => a * count + b * other),
    ]),
  ]);
  if (!doubled) return fares;
  return [...fares, ...[...amounts, ...pairsOf(amounts).map(([a, b]) => a + b), ...fares].map((fare) => fare * 2)];
}

function shares(amounts: number[], { counts, percents }: Factors): number[] {
  const rates = percents.flatMap((percent) => [percent / 100, 1 + percent / 100, 1 - percent / 100]);
  return [
    ...amounts.flatMap((amount) => [...counts.map((count) => amount / count), ...rates.map((rate) => amount * rate)]),
    ...pairsOf(amounts).flatMap(([a, b]) => rates.flatMap((rate) => [(a - b) * rate, a * rate - b])),
  ];
}
