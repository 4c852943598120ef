import { foldWidth } from "./find-numbers.ts";
import type { Quantity } from "./find-quantities.ts";
import { isCount, isPlain, sameCurrency } from "./known-quantities.ts";

/** A quantity with its position in a text and the words around it. */
export interface Term extends Quantity {
  line: number;
  sentence: number;
  /** The words of its clause on either side, as far as the next quantity. */
  before: string;
  after: string;
  /** Its column number in a row of a table, or 0 in an item of a list. It is absent in prose. */
  cell?: number;
  /**
   * The source that states it, or `WORKED_OUT` if it follows from other terms. It is absent while nothing supports it.
   */
  origin?: string;
}

/** The origins that are not evidence ids: the text that the author was given, and the author's own arithmetic. */
export const [ASKED, WORKED_OUT] = ["asked", "worked out"];

// These patterns find arithmetic that is written in words.
const ADDS =
  /total|together|in all|combined|\b(?:sum|plus|add\w*)\b|\+|合わせ|計|総額|加え|총|합[계하한치쳐]|더하|모두/i;
const SUBTRACTS =
  /\b(?:left|leav\w+|remain\w*|after|less|minus|net|more|extra|above|over|exce\w+|differen\w+|sav\w+|cheaper|short\w*|late|subtract\w*|deduct\w+|out of pocket)\b|残|差|引[いくき]|超|安[いく]|남[아은습는]|[빼뺀넘]|공제|차[이감]|초과|저렴/i;
const MINUS_BEFORE =
  /(?:\b(?:less|minus|after|subtract\w*|deduct(?:ing)?)(?! than)(?: [a-z'’]+){0,4} \(?|− ?|\S ?-|^ [-–] )[*_]{0,2}$/i;
const MINUS_AFTER = /^[)*]{0,2} ?(?:を(?:差し)?引|を控除|[을를] ?(?:[빼뺀]|공제|차감|제외))/;
const DEDUCTIBLE = /deductible|免責|자기부담금/i;
const LIMIT = /\b(?:limit\w*|cap(?:ped|s)?|up to|at most|max\w*)\b|限度|上限|まで|한도/i;

const CLAUSE_END = /[,;、。\n]|[.!?](?!\S)/;
const SENTENCE_END = /[;。\n]|[.!?][*_"”]{0,3}(?!\S)/;
const ROW = /^\s*(?:[-•|・]|\* |\d{1,2}[.)] |[^\n:.。]{1,40}: ?[^\n:.。]{0,40}(?:\.\d\d)?\W*$)/;
/**
 * Up to `NEAR` terms on either side of a result may be its operands, if each is within `REACH` characters of the next.
 */
export const [NEAR, REACH] = [10, 300];
const MAX_FACTORS = 4;
const MAX_TOTALS = 500;
const MAX_FACTOR = 400;

export function termsOf(text: string, quantities: Quantity[]): Term[] {
  const folded = foldWidth(text);
  let [line, sentence, lineStart] = [0, 0, 0];
  return quantities.map((quantity, at) => {
    const from = quantities[at - 1]?.end ?? 0;
    const gap = folded.slice(from, quantity.index);
    if (gap.includes("\n")) lineStart = from + gap.lastIndexOf("\n") + 1;
    line += gap.split("\n").length - 1;
    if (SENTENCE_END.test(gap)) sentence++;
    const row = folded.slice(lineStart, lineStart + REACH).split("\n")[0] ?? "";
    return {
      ...quantity,
      line,
      sentence,
      before: gap.split(CLAUSE_END).at(-1)?.slice(-REACH) ?? "",
      after: folded.slice(quantity.end, quantities[at + 1]?.index).split(CLAUSE_END)[0] ?? "",
      cell: ROW.test(row) ? row.slice(0, quantity.index - lineStart).split("|").length - 1 : undefined,
    };
  });
}

const wordsOf = (...terms: Term[]) => terms.map(({ before, after }) => `${before} ${after}`).join(" ");
const isSubtracted = ({ before, after }: Term) => MINUS_BEFORE.test(before) || MINUS_AFTER.test(after);
const isDeductible = ({ before, after }: Term) =>
  DEDUCTIBLE.test(before.slice(-30)) || /^[ *]*deductible|^の免責|^의 자기부담금/i.test(after);
const pairsOf = <Item>(items: Item[]) => items.flatMap((a, at) => items.slice(at + 1).map((b) => [a, b] as const));

/**
 * The quantities in the requests, and in the items cited beside a result. A writer may compute with them without
 * repeating them.
 */
interface Implied {
  requests: Term[][];
  cited: Quantity[];
}

/**
 * Lists every value that `result` could correctly have, going by arithmetic that is in words, in a list or in a table.
 */
export function workedOut(result: Term, terms: Term[], { requests, cited }: Implied): number[] {
  const isAlike = (other: Quantity) =>
    other.value > 0 &&
    sameCurrency(other, result) &&
    (other.kind === result.kind ||
      (other.kind === "plain" && other.currency !== null) ||
      (isCount(other) && isCount(result)));
  const asked = requests.flat();
  const position = terms.indexOf(result);
  const sides = [terms.slice(0, position).reverse(), terms.slice(position + 1)].map((side) => {
    const gap = side.findIndex(({ index }, at) => Math.abs(index - (side[at - 1] ?? result).index) > REACH);
    return side
      .slice(0, gap < 0 ? undefined : gap)
      .filter((term) => isAlike(term) || (term.kind === "plain" && term.cell));
  });
  const [earlier = [], later = []] = sides.map((side) => side.filter(({ origin }) => origin));
  const near = [...earlier.slice(0, NEAR), ...later.slice(0, NEAR)];
  const sentence = terms.filter((term) => term.sentence === result.sentence && term !== result);
  const beside = near.filter((term) => sentence.includes(term));
  const says = (operator: RegExp) => operator.test(wordsOf(result));
  const isTotal = says(ADDS) && !says(SUBTRACTS);

  const lists = [rowsBeside(result, earlier).reverse(), rowsBeside(result, later)].filter((rows) => rows.length > 1);
  const listTotals = lists.flatMap((rows) => totalsOf(rows, terms, says(SUBTRACTS)));
  // A total under a list must be the total of that list, so no other arithmetic is tried.
  if (isTotal && lists.length && !beside.some(({ cell }) => !cell)) return listTotals;

  // A result may be the total of the terms next to it, unless that leaves out a term of the same sentence and source.
  const adjacentTotals = [earlier, later].flatMap((side) =>
    side.slice(1, NEAR).flatMap((farthest, at) => {
      const [run, beyond] = [side.slice(0, at + 2), side[at + 2]];
      const leavesOut =
        beyond?.sentence === farthest.sentence &&
        !LIMIT.test(wordsOf(beyond)) &&
        run.every((term) => term.origin === beyond.origin && term.value !== beyond.value && !isSubtracted(term));
      const rows = (side === earlier ? run.reverse() : run).map((term) => [term]);
      return leavesOut && beyond.origin !== WORKED_OUT ? [] : totalsOf(rows, terms, false);
    }),
  );

  const implied = [...asked, ...cited].filter(isAlike).slice(0, NEAR);
  const subtracted = earlier.slice(0, 1).find((term) => beside.includes(term) && isSubtracted(term));
  const subtracts = SUBTRACTS.test(wordsOf(result, ...beside));
  const mayDiffer = subtracts || !isRound(result);
  const operandsOfDifference = mayDiffer ? [...near, ...implied] : near.some(isDeductible) ? near : [];
  const differences = pairsOf(operandsOfDifference)
    .filter((pair) => !subtracted || pair.includes(subtracted))
    .map(([a, b]) => Math.abs(a.value - b.value));
  // A total may add up the first sums of a request without repeating them. It must not stop in the middle of a sentence
  // or a list, or just before a sum that the text names.
  const requestTotals = requests.flatMap((request) => {
    const items = request.filter(isAlike).slice(0, NEAR);
    return items.flatMap(({ sentence: place }, at) => {
      const next = items[at + 1];
      const leavesOut =
        next && (next.sentence === place || next.cell !== undefined || near.some(({ value }) => value === next.value));
      return leavesOut ? [] : items.slice(0, at + 1).reduce((sum, { value }) => sum + value, 0);
    });
  });
  const operands = [
    ...(beside.length ? beside : earlier.slice(0, 2)).slice(0, MAX_FACTORS),
    ...cited.filter(isAlike).slice(0, MAX_FACTORS),
  ];
  return [
    ...listTotals,
    ...adjacentTotals,
    ...(isTotal && !subtracts ? [] : differences),
    ...(says(ADDS) && !subtracted ? requestTotals : []),
    ...multiplesOf(operands, sentence, []),
    ...multiplesOf(
      operands.filter((operand) => !isRound(result) || !isRound(operand)),
      sentence,
      asked,
    ),
  ];
}

/**
 * A round figure matches some arithmetic by chance far more often than other figures do, so less arithmetic is tried
 * for it.
 */
const isRound = ({ kind, value }: Quantity) => (kind !== "money" && kind !== "plain") || value % 50 === 0;

/**
 * Finds the rows of the list that ends or starts next to a result. Each row is given as the terms that could be its
 * value.
 */
function rowsBeside(result: Term, side: Term[]): Term[][] {
  const rows: Term[][] = [];
  let line = result.line;
  for (const term of side.filter((other) => other.line !== result.line)) {
    if (term.cell === undefined || Math.abs(term.line - line) > (rows.length ? 2 : 3)) break;
    if (term.line !== line) rows.push([]);
    line = term.line;
    if (!result.cell || term.cell === result.cell) rows.at(-1)?.push(term);
  }
  return rows.filter((row) => row.length);
}

/**
 * Lists the totals that the rows could have. Every row must count, except a subtotal, a limit and a sum that a limit
 * replaces.
 */
function totalsOf(rows: Term[][], terms: Term[], isRemainder: boolean): number[] {
  const all = rows.flat();
  const largest = Math.max(...all.map(({ value }) => value));
  const hasClaimed = all.some(({ origin }) => origin === ASKED);
  let totals = [0];
  for (const [at, row] of rows.entries()) {
    const next = rows[at + 1]?.[0];
    const counts = factorsIn(terms.filter((term) => term.cell !== undefined && term.line === row[0]?.line));
    const steps = row.flatMap((term) => {
      const { value } = term;
      if (value < largest && isSubtracted(term)) return [-value];
      if (value < largest && hasClaimed && isDeductible(term)) return [-value, 0];
      const isReplaced = next && (next.origin === WORKED_OUT || (LIMIT.test(next.before) && next.value < value));
      const mayNotCount = isReplaced || LIMIT.test(wordsOf(term)) || totals.includes(value);
      return [
        value,
        ...(mayNotCount ? [0] : []),
        ...(isDeductible(term) || (isRemainder && at) ? [-value] : []),
        ...counts.map((count) => count * value),
      ];
    });
    totals = [...new Set(totals.flatMap((total) => steps.map((step) => Math.round((total + step) * 100) / 100)))].slice(
      0,
      MAX_TOTALS,
    );
  }
  return totals.map(Math.abs);
}

const factorsIn = (quantities: Quantity[]): number[] =>
  [
    ...new Set(
      quantities
        .filter((other) => isPlain(other) || isCount(other) || other.kind === "duration")
        .map(({ value, unit }) => value / unit),
    ),
  ]
    .filter((count) => count > 0 && count <= MAX_FACTOR)
    .slice(0, MAX_FACTORS);

/** Counts the people that the requests mention. */
export const partyOf = (asked: Quantity[]): number =>
  asked.reduce((sum, { kind, value }) => sum + (kind === "people" ? value : 0), 0);

/**
 * Multiplies and divides the operands, singly and in pairs, by the sentence's counts and percentages and by the number
 * of people.
 */
function multiplesOf(operands: Quantity[], sentence: Quantity[], asked: Quantity[]): number[] {
  const party = factorsIn(asked.filter(({ kind }) => kind === "people"));
  const counts = [...factorsIn(sentence), ...party, ...(asked.length ? [2, partyOf(asked) || 2] : [])];
  const rates = sentence
    .filter(({ kind }) => kind === "share")
    .slice(0, MAX_FACTORS)
    .flatMap(({ value }) => [value / 100, 1 + value / 100, 1 - value / 100]);
  const values = operands.map(({ value }) => value);
  return [
    ...values.flatMap((a) => [...counts.flatMap((count) => [a * count, a / count]), ...rates.map((rate) => a * rate)]),
    ...pairsOf(values).flatMap(([a, b]) => [
      ...counts.flatMap((count) => [1, ...counts].flatMap((other) => [a * count + b * other, a * other + b * count])),
      ...rates.flatMap((rate) => [Math.abs(a - b) * rate, Math.max(a, b) * rate - Math.min(a, b)]),
    ]),
  ];
}
