import { foldWidth } from "./find-numbers.ts";
import { DAY, type Quantity } from "./find-quantities.ts";
import { isCount, sameCurrency } from "./known-quantities.ts";

/** A quantity that may be an operand. */
interface Figure extends Quantity {
  /** The figures that it was calculated from, or none if a source states it. It is absent while nothing supports it. */
  basis?: Figure[];
  /** Whether it has a minus sign, as in the row `Deductible: −$500`. */
  isNegative?: boolean;
}

/** A figure with its place in a text. */
export interface Term extends Figure {
  line: number;
  sentence: number;
  inBrackets: boolean;
  /** Its column number in a row of a table, or 0 in an item of a list. It is absent in prose. */
  cell?: number;
  /** An operand of a stated expression is added to other figures only through that expression's value. */
  isOperand?: boolean;
}

/** The quantities that a writer may use without repeating them, in one list for each source. */
interface Implied {
  asked: Term[][];
  /** The evidence that is cited beside the result. */
  cited: Quantity[][];
  /** The requests and all of the evidence. They supply only dates, durations and the number of people. */
  all: Quantity[][];
  /** The figures in the results that tools gave with structured data. */
  computed: Quantity[];
}

const SENTENCE_END = /[;。\n]|[.!?][*_"”]{0,3}(?!\S)/;
const ROW = /^\s*(?:[-•|・]|\* |\d{1,2}[.)] |[^\n:.。]{1,40}: ?[^\n:.。]{0,40}(?:\.\d\d)?\W*$)/;
/** A result must be within this many characters of the nearest figure that it follows from. */
const REACH = 300;
/** No more figures than this are tried one by one, since one of many would fit by chance. */
const MAX_TRIED = 12;

export function termsOf(text: string, quantities: Quantity[]): Term[] {
  const folded = foldWidth(text);
  const isRow = folded.split("\n").map((words) => ROW.test(words));
  let [line, sentence] = [0, 0];
  return quantities.map((quantity, at) => {
    const gap = folded.slice(quantities[at - 1]?.end, quantity.index);
    line += gap.split("\n").length - 1;
    if (SENTENCE_END.test(gap)) sentence++;
    const lead =
      folded
        .slice(Math.max(0, quantity.index - REACH), quantity.index)
        .split("\n")
        .at(-1) ?? "";
    const cell = isRow[line] ? lead.split("|").length - 1 : undefined;
    const inBrackets = lead.lastIndexOf("(") > lead.lastIndexOf(")");
    return { ...quantity, line, sentence, cell, inBrackets, isNegative: /[:|][ *]*[−-]$/.test(lead) };
  });
}

/**
 * Returns the figures that `result` follows from, if it does. Only layout and units decide which figures belong
 * together, so the total and the difference of the same figures both pass, unless a tool has already worked out one of them.
 */
export function basisOf(result: Term, terms: Term[], implied: Implied, slack: number): Figure[] | undefined {
  const fits = (values: number[]) => values.some((value) => Math.abs(value - result.value) < slack);
  const isAlike = (other: Quantity) => addsTo(other, result);
  const alike = terms.filter((term) => term.basis && (isAlike(term) || (term.kind === "plain" && term.cell)));
  const earlier = alike.filter(({ index }) => index < result.index).reverse();
  const later = alike.filter(({ index }) => index > result.index);
  const own = alike.filter(({ sentence }) => sentence === result.sentence);
  const [before = [], after = []] = [earlier, later].map((side) => sentenceBeside(result, side));
  const aside = after.filter((_, at) => after.slice(0, at + 1).every(({ inBrackets }) => inBrackets));
  const paragraph = before.length ? earlier.filter(({ line }) => line === result.line).reverse() : [];
  const lists = [earlier, later].flatMap((side) => listsBeside(result, side));
  // A figure that stands alone beside a list must account for the whole list.
  const isListTotal = !own.length && lists.some(({ length }) => length > 1);

  const requests = implied.asked.map((request) => request.filter(isAlike));
  const cited = implied.cited.map((item) => item.filter(isAlike));
  const sources = [...requests, ...cited, ...(isListTotal ? [] : requests.flatMap(sentencesOf))];
  const asked = requests.flat();
  const read = (...runs: Term[][]) => runs.flatMap((run) => readingsOf(run, asked));
  const computed = implied.computed.filter(isAlike).map(({ value }) => value);
  const isWorkedOut = (run: Figure[]) =>
    totalsOf(run).some((total) => computed.includes(total) && !run.some(({ value }) => value === total));

  const whole =
    read(before, after, aside, own, paragraph, ...lists).find((run) => fits(totalsOf(run)) && !isWorkedOut(run)) ??
    sources.find((source) => fits([totalOf(source)]));
  if (whole) return whole;
  if (fits(relationsFor(result, terms, implied))) return [];
  if (result.kind === "time" || result.kind === "share") return undefined;

  // A text may go on from a figure without repeating it: "After the $500 deductible, we pay $8,590." Any such figure
  // may be reduced, but only a running total may be added to.
  const starts: Figure[][] = [...singly(earlier), ...singly(asked), ...sources.filter(({ length }) => length)];
  const steps = isListTotal ? lists : [before, own, after.filter((term) => own.includes(term)), ...lists];
  for (const run of read(...steps)) {
    if (isWorkedOut(run)) continue;
    const step = totalOf(run);
    const start = starts.find(
      (from) =>
        fits([Math.abs(totalOf(from) - step), ...(from[0]?.basis?.length ? [totalOf(from) + step] : [])]) &&
        !from.some(({ value }) => run.some((figure) => figure.value === value)),
    );
    if (start) return [...start, ...run];
  }

  const factors = terms.filter((term) => term.sentence === result.sentence && !isAlike(term));
  const parties = result.kind === "money" ? partiesIn(implied) : [];
  return (
    [...read(before, after), ...singly(own), ...singly(cited.flat())].find((run) =>
      fits(productsOf(run, factors, parties)),
    ) ?? singly(own.length ? [] : asked).find((run) => fits(productsOf(run, factors, [])))
  );
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const totalOf = (figures: Figure[]) => sum(figures.map(({ value }) => value));
const singly = (figures: Figure[]) => figures.slice(0, MAX_TRIED).map((figure) => [figure]);
const valuesOf = (kind: Quantity["kind"], quantities: Quantity[]) =>
  quantities.flatMap((other) => (other.kind === kind ? other.value : [])).slice(0, MAX_TRIED);
const partiesIn = ({ all }: Implied) =>
  all
    .map((source) => valuesOf("people", source))
    .filter(({ length }) => length)
    .slice(0, MAX_TRIED);
const sentencesOf = (terms: Term[]) =>
  [...new Set(terms.map(({ sentence }) => sentence))]
    .slice(0, MAX_TRIED)
    .map((at) => terms.filter(({ sentence }) => sentence === at));

/** A bare number in a source that names a currency counts as money. */
const addsTo = (other: Quantity, result: Quantity) =>
  other.value > 0 &&
  sameCurrency(other, result) &&
  (other.kind === result.kind ||
    (other.kind === "plain" && other.currency !== null && result.kind === "money") ||
    (other.kind === "duration" && result.kind === "time") ||
    (isCount(other) && isCount(result)));

/** Returns the figures of the nearest sentence that has any. `side` runs away from the result. */
function sentenceBeside(result: Term, side: Term[]): Term[] {
  const [nearest] = side;
  if (!nearest || Math.abs(nearest.index - result.index) > REACH) return [];
  return side.filter(({ sentence }) => sentence === nearest.sentence).sort((a, b) => a.index - b.index);
}

/** Reads the list or column that starts next to a result twice: by the first figure of each row, and by the last. */
function listsBeside(result: Term, side: Term[]): Term[][] {
  const others = side.filter(({ line, isOperand }) => line !== result.line && !isOperand);
  const end = others.findIndex(
    ({ cell, line }, at) => cell === undefined || Math.abs(line - (others[at - 1] ?? result).line) > (at ? 2 : 3),
  );
  const cells = others.slice(0, end < 0 ? undefined : end).filter(({ cell }) => !result.cell || cell === result.cell);
  cells.sort((a, b) => a.index - b.index);
  return [-1, 1].map((step) => cells.filter(({ line }, at) => line !== cells[at + step]?.line));
}

/**
 * Reads a run of figures as it is written, and with each subtotal in place of its parts. Every figure must count, except
 * for one ceiling over the rest, such as a limit or a budget, or one sum in the request that the next figure caps.
 */
function readingsOf(terms: Term[], asked: Quantity[]): Figure[][] {
  const isAsked = ({ value }: Figure) => asked.some((other) => other.value === value);
  const run = terms.filter(({ isOperand }) => !isOperand);
  const parts = new Set(run.flatMap(({ basis = [] }) => basis).flatMap((part) => [part, ...(part.basis ?? [])]));
  let standing: Term[] = [];
  for (const term of run.filter((other) => !parts.has(other))) {
    // A subtotal that a source states has no basis, so it is known by its value.
    const isSubtotal = standing.length > 1 && Math.abs(totalOf(standing) - term.value) < 0.005;
    standing = isSubtotal ? [term] : [...standing, term];
  }
  if (standing.length < 3 || standing.length > MAX_TRIED) return [standing, run].filter(({ length }) => length);
  const idle = standing.filter((term, at) => {
    const next = standing[at + 1];
    const isItem = isAsked(term) ? standing.filter(isAsked).length > 1 : term.basis?.length;
    const isCapped = isAsked(term) && next?.sentence === term.sentence && !isAsked(next) && next.value < term.value;
    return isCapped || (!isItem && 2 * term.value > totalOf(standing));
  });
  return [standing, run, ...idle.map((term) => standing.filter((other) => other !== term))];
}

/** Lists the total of some figures and, unless signs show what is subtracted, each one's difference from the rest. */
function totalsOf(run: Figure[]): number[] {
  const [total, negative] = [totalOf(run), totalOf(run.filter(({ isNegative }) => isNegative))];
  if (negative) return [Math.abs(total - 2 * negative)];
  return [total, ...run.map(({ value }) => Math.abs(total - 2 * value))];
}

/** Scales a run's total by one count, share or party size, or multiplies its figures by the counts in order. */
function productsOf(run: Figure[], factors: Quantity[], parties: number[][]): number[] {
  const counts = factors
    .filter((factor) => isCount(factor) || factor.kind === "plain" || factor.kind === "duration")
    .map(({ value, unit }) => value / unit)
    .slice(0, MAX_TRIED);
  const scales = [
    ...[...counts, ...parties.map(sum)].flatMap((count) => [count, 1 / count]),
    ...valuesOf("share", factors).flatMap((share) => [share / 100, 1 + share / 100, 1 - share / 100]),
  ];
  return [
    ...totalsOf(run.slice(0, MAX_TRIED)).flatMap((total) => scales.map((scale) => total * scale)),
    ...[counts, ...parties]
      .filter(({ length }) => length)
      .map((weights) => sum(run.map(({ value }, at) => value * (weights[at] ?? 1)))),
  ];
}

/** Lists the values that `result` could take from quantities of another kind, such as the days between two dates. */
function relationsFor(result: Term, terms: Term[], implied: Implied): number[] {
  const pairs = (left: number[], right = left) => left.flatMap((a) => right.map((b) => [a, b] as const));
  const near = terms.filter(({ basis, index }) => basis && Math.abs(index - result.index) < REACH);
  const stated = [...near, ...implied.cited.flat(), ...implied.all.flat()];
  if (result.kind === "people") return partiesIn(implied).map(sum);
  if (result.kind === "share") {
    const ratios = pairs(valuesOf("money", [...near, ...implied.asked.flat()])).map(([a, b]) => (100 * a) / b);
    return [...ratios, ...valuesOf("share", near).map((share) => 100 - share)];
  }
  if (result.kind === "time") {
    const start = valuesOf("time", near.filter(({ index }) => index < result.index).reverse()).slice(0, 1);
    return [
      ...pairs(valuesOf("time", near), valuesOf("duration", near)).flatMap(([a, b]) => [a + b, a - b]),
      ...pairs(start, valuesOf("duration", stated)).map(([a, b]) => a + b),
    ];
  }
  if (result.kind !== "duration") return [];
  if (result.unit < DAY) return pairs(valuesOf("time", near)).map(([a, b]) => a - b);
  // A date may lack its year, and a count of days may include the first day.
  return pairs(valuesOf("date", stated))
    .flatMap(([a, b]) => [a - b, withinYear(a, b)])
    .flatMap((days) => [days * DAY, (days + 1) * DAY]);
}

/** Counts the days from one date to the next occurrence of the other's month and day. */
function withinYear(later: number, earlier: number): number {
  const [from, to] = [new Date(earlier * DAY * 60_000), new Date(later * DAY * 60_000)];
  to.setUTCFullYear(from.getUTCFullYear());
  if (to < from) to.setUTCFullYear(from.getUTCFullYear() + 1);
  return (to.getTime() - from.getTime()) / (DAY * 60_000);
}
