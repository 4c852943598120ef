import type { Factors } from "./stated-factors.ts";

/** The supported amounts around one that is in doubt. Each list starts with the nearest. */
export interface Neighbours {
  /** The few that stand closest, on either side. */
  nearest: number[];
  /** Unbroken series that end or start at it: the amounts before it, those after it, a column of a list. */
  series: number[][];
  /** Those of the item that its sentence cites. They count only with a stated factor. */
  cited: number[];
  /** Whether its sentence says that it adds things up. */
  totalled: boolean;
}

const MAX_MIXED_TERMS = 6;

/**
 * Whether a value is a sum, a difference, or a stated multiple or percentage of its neighbours.
 * Every form that is allowed lets some invented round numbers through, so each is kept to what writers really do.
 */
export function followsFrom(
  value: number,
  { nearest, series, cited, totalled }: Neighbours,
  factors: Factors,
): boolean {
  const exact = (result: number) => Math.abs(result - value) < 0.005;
  const rounded = (result: number) => Math.abs(result - value) < (Number.isInteger(value) ? 1 : 0.01);
  return (
    pairsOf(nearest).some(([a, b]) => exact(a + b) || exact(a - b)) ||
    series.flatMap(runningTotals).some(exact) ||
    (totalled && subsetSums(nearest).some(exact)) ||
    [nearest, cited].some(
      (amounts) => multiples(amounts, factors).some(exact) || shares(amounts, factors).some(rounded),
    )
  );
}

const pairsOf = (amounts: number[]) =>
  amounts.flatMap((a, first) => amounts.flatMap((b, second) => (first === second ? [] : [[a, b] as const])));

const subsetSums = ([first, ...rest]: number[]): number[] =>
  first === undefined ? [0] : subsetSums(rest).flatMap((sum) => [sum, sum + first]);

/** The sum of the first so many terms, also with those at one end taken off: the items less a deductible. */
function runningTotals(terms: number[]): number[] {
  let total = 0;
  const totals = terms.map((term) => (total += term));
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
