import { citedIds } from "../contracts/citations.ts";
import type { Flag } from "../contracts/opinion.ts";
import { QUOTED } from "../contracts/quotations.ts";
import { checkArguments } from "./check-arguments.ts";
import { type Expression, findEquations } from "./find-equations.ts";
import { DAY, findQuantities, type Quantity } from "./find-quantities.ts";
import { flag } from "./flag.ts";
import { isCount, KnownQuantities, sameCurrency, statedIn, statedInItem } from "./known-quantities.ts";
import { sentenceAround } from "./sentence-around.ts";
import { modelCallOf, refutedTexts, type Sources } from "./sources.ts";
import { ASKED, partyOf, REACH, type Term, termsOf, WORKED_OUT, workedOut } from "./workings.ts";

const MAX_TERMS = 400;
/**
 * A text may state a result before the figures that it comes from, so the figures are checked up to this many times.
 */
const PASSES = 3;
/**
 * A number below this, with no currency, is taken as the writer's own count or rate. It may be used in arithmetic
 * without a source.
 */
const MIN_BARE_SUM = 101;
/**
 * Writers count things themselves, as in "three reasons". A count up to this is checked only if it is in digits and
 * counts such things as people or stops.
 */
const MAX_OWN_COUNT = 5;
const MAX_POINTS = 30;
const HEDGE_BEFORE =
  /(?:\b(?:about|around|roughly|approx\w*\.?|nearly|almost|under|over|close to|(?:less|more) than)|[~〜≈約약]|およそ)[ *_]{0,3}$|^ ?(?:[-–]|to) ?$/i;
const HEDGE_AFTER = /^[*_]{0,2} ?(?:or so|ほど|程度|くらい|ぐらい|前後|弱|強|정도|가량|쯤|내외)/;
const ABRIDGED = /\.\d+ ?(?:[kmb]\b|thousand|million|[万億만억])/i;

/**
 * Gives an `unsupported_amount` or `unsupported_number` flag for each figure that is neither in a source nor correctly
 * worked out in the text.
 */
export function checkQuantities(text: string, sources: Sources): Flag[] {
  const { evidence, toolCalls, given, checked = [] } = sources;
  const terms = termsOf(text, findQuantities(text).slice(0, MAX_TERMS));
  if (!terms.length && toolCalls.every(({ by }) => by === "code")) return [];
  const known = new KnownQuantities();
  for (const words of given) known.add(ASKED, statedIn(words));
  for (const item of evidence) if (!modelCallOf(item, toolCalls)) known.add(item.id, statedInItem(item));
  for (const opinion of checked) known.add(WORKED_OUT, unflaggedIn(opinion));

  const equations = findEquations(text, terms);
  const readWorkings = () => assignOrigins(text, terms, equations, known, given);
  const { flags, tainted } = checkArguments(sources, known, readWorkings);
  readWorkings();

  const refuted = new KnownQuantities();
  refuted.add("refuted", refutedTexts(sources).flatMap(findQuantities));
  // A time or a count within a longer quotation is part of a name, or is checked with the quote.
  const quoted = [...text.matchAll(QUOTED)].slice(0, MAX_TERMS);
  const isQuoted = ({ kind, index, end }: Term) =>
    kind !== "money" &&
    quoted.some(({ 0: words, index: at }) => at <= index && end <= at + words.length && words.length > end - index + 5);
  const seen = new Set<string>();
  for (const term of terms.filter(
    (candidate) => isClaim(candidate) && !refuted.find(candidate) && !isQuoted(candidate),
  )) {
    const wrong = equations.find((equation) => equation.result === term && !comesTo(equation, term));
    const key = `${term.kind} ${term.value}`;
    if ((term.origin && !wrong) || seen.has(key)) continue;
    seen.add(key);
    const stated = term.text.replace(/[*_]/g, "");
    const kind = term.kind === "money" ? "unsupported_amount" : "unsupported_number";
    const cause = term.kind === "money" && tainted.get(term.value);
    const inOtherCurrency = term.kind === "money" && known.find({ ...term, currency: null });
    if (wrong) flags.push(flag(`${kind}.miscalculated`, term.text, { stated, ...describeWorkings(text, wrong, term) }));
    else if (cause) flags.push(flag("unsupported_amount.from_tool", term.text, { stated, ...cause }));
    else if (inOtherCurrency)
      flags.push(
        flag("unsupported_amount.other_currency", term.text, {
          stated,
          found: `${inOtherCurrency.value.toLocaleString("en-US")} ${inOtherCurrency.currency}`,
        }),
      );
    else flags.push(flag(`${kind}.not_found`, term.text, { stated }));
  }
  return flags;
}

function unflaggedIn({ text, flags }: { text: string; flags: Flag[] }): Quantity[] {
  const flagged = flags
    .filter(({ kind }) => kind.startsWith("unsupported"))
    .flatMap(({ excerpt = "" }) => findQuantities(excerpt));
  return findQuantities(text).filter(
    (quantity) => isClaim(quantity) && !flagged.some(({ value }) => value === quantity.value),
  );
}

/** Whether a quantity needs a source. "One day", "half" and "100%" do not, because they are also figures of speech. */
function isClaim(quantity: Quantity): boolean {
  const { kind, value, unit, text } = quantity;
  if (kind === "plain" || kind === "date" || value === 0) return false;
  if (kind === "money") return true;
  const inDigits = /[\d０-９]/.test(text);
  // Japanese and Korean numerals also occur inside words and names, such as 六本木 and 만일.
  if (!inDigits && (/^[가-힣]+$/.test(text) || (isCount(quantity) && /^\p{sc=Han}/u.test(text)))) return false;
  if (kind === "things")
    return inDigits && value > MAX_OWN_COUNT && Number.isInteger(value) && !/^(?:19|20)\d\d /.test(text);
  if (isCount(quantity)) return value > (inDigits && !/[件個点개건]$/.test(text) ? 1 : MAX_OWN_COUNT);
  if (kind === "share") return value !== 100 && (inDigits || /cent|割/.test(text));
  return kind === "time"
    ? inDigits
    : (value !== unit || (inDigits && unit < DAY)) && (inDigits || unit > 1 || /minutes|met|分/.test(text));
}

/** Sets `origin` on each term that a source states, or that can be computed from terms that have an origin. */
function assignOrigins(
  text: string,
  terms: Term[],
  equations: Expression[],
  known: KnownQuantities,
  given: string[],
): void {
  for (const term of terms) term.origin ??= known.find(term, slackOf(term, false))?.origin;
  if (terms.every((term) => term.origin || (!isClaim(term) && !equations.length))) return;
  const requests = given.map((words) => termsOf(words, findQuantities(words).slice(0, MAX_TERMS)));

  const hasSupportedOperands = ({ operands }: Expression, result: Term) =>
    (operands as Term[]).every(
      (operand) =>
        sameCurrency(operand, result) &&
        (operand.origin || (operand.kind !== "money" && operand.value / operand.unit < MIN_BARE_SUM)),
    );
  const isComputable = (term: Term): boolean => {
    const own = equations.find(({ result }) => result === term);
    if (own) return comesTo(own, term) && hasSupportedOperands(own, term);
    const shown = equations.filter(
      (equation) => !equation.operands.includes(term) && hasSupportedOperands(equation, term),
    );
    if (shown.some((equation) => comesTo(equation, term))) return true;
    if (!isClaim(term)) return false;
    const { before, after } = sentenceAround(text, term.index, term.end);
    const ids = [before + after, text.slice(Math.max(0, term.index - REACH), term.index)]
      .map(citedIds)
      .find(({ length }) => length);
    const cited = (ids ?? []).flatMap((id) => known.from(id).slice(0, MAX_POINTS));
    const subtotals = shown
      .filter(({ operands }) => (operands[0] as Term).sentence === term.sentence)
      .map(({ values }) => ({ ...term, value: values[0] ?? 0 }));
    const values = [
      ...(term.kind === "time" || term.kind === "share"
        ? []
        : workedOut(term, terms, { requests, cited: [...subtotals, ...cited] })),
      ...relationsFor(term, terms, requests.flat(), known),
    ];
    return values.some((value) => Math.abs(value - term.value) < slackOf(term, true));
  };

  for (let pass = 0, changed = true; changed && pass < PASSES; pass++) {
    changed = false;
    for (const term of terms) {
      if (term.origin || !(known.find(term) || isComputable(term))) continue;
      term.origin = WORKED_OUT;
      known.add(WORKED_OUT, [term]);
      changed = true;
    }
  }
}

/**
 * Lists the values that `term` could take from quantities of another kind, such as the days between two dates, a start
 * time plus a duration, or one sum as a percentage of another.
 */
function relationsFor(term: Term, terms: Term[], asked: Quantity[], known: KnownQuantities): number[] {
  const supported = terms.filter(({ origin }) => origin);
  const valuesOf = (kind: Quantity["kind"], from: Quantity[]) =>
    [...new Set(from.filter((other) => other.kind === kind).map(({ value }) => value))].slice(0, MAX_POINTS);
  const combine = (left: number[], right: number[], step: (a: number, b: number) => number[]) =>
    left.flatMap((a) => right.flatMap((b) => step(a, b)));
  const times = valuesOf("time", supported);
  if (term.kind === "time") {
    const start = supported.findLast(
      ({ kind, line, index }) => kind === "time" && line === term.line && index < term.index,
    );
    return [
      ...combine(times, valuesOf("duration", supported), (a, b) => [a + b, a - b]),
      ...(start ? valuesOf("duration", known.all).map((minutes) => start.value + minutes) : []),
    ];
  }
  if (term.kind === "share") {
    const sums = valuesOf("money", [...supported.filter(({ line }) => line === term.line), ...asked]);
    return [
      ...combine(sums, sums, (a, b) => [(100 * a) / b]),
      ...valuesOf("share", supported).map((share) => 100 - share),
    ];
  }
  if (term.kind === "people")
    return [partyOf(asked), ...combine(valuesOf("plain", asked), valuesOf("plain", asked), (a, b) => [a + b])];
  if (term.kind !== "duration") return [];
  if (term.unit < DAY) return combine(times, times, (a, b) => [a - b]);
  // A date may lack its year, and a count of days may include the first day.
  const dates = valuesOf("date", known.all);
  return combine(dates, dates, (a, b) => [a - b, withinYear(a, b)].flatMap((days) => [days * DAY, (days + 1) * DAY]));
}

/** Counts the days from one date to the next occurrence of the other's month and day. */
function withinYear(later: number, earlier: number): number {
  const [from, to] = [new Date(earlier * DAY * 60_000), new Date(later * DAY * 60_000)];
  to.setUTCFullYear(from.getUTCFullYear());
  if (to < from) to.setUTCFullYear(from.getUTCFullYear() + 1);
  return (to.getTime() - from.getTime()) / (DAY * 60_000);
}

/**
 * Whether an expression comes to the term's value. A difference may be written the wrong way round, and a ratio as a
 * percentage.
 */
const comesTo = ({ values }: Expression, term: Term): boolean =>
  values
    .flatMap((value) => [Math.abs(value), Math.abs(value) * term.unit, ...(term.kind === "share" ? [value * 100] : [])])
    .some((value) => Math.abs(value - term.value) < slackOf(term, true));

function describeWorkings(text: string, { operands, values: [value = 0] }: Expression, { kind, unit }: Term) {
  const workings = text.slice(operands[0]?.index, operands.at(-1)?.end).replace(/\*\*/g, "");
  return { workings, result: Math.round((kind === "share" ? value * 100 : value / unit) * 100) / 100 };
}

/**
 * How far a figure may be from its source through rounding. An exact figure is rounded to its last digit, and one with
 * a word such as "about" is allowed more.
 */
function slackOf({ kind, value, unit, text, before, after }: Term, isComputed: boolean): number {
  const written = Number((value / unit).toFixed(6));
  const digit = 10 ** -(String(written).split(".")[1]?.length ?? 0);
  const rough = HEDGE_BEFORE.test(before) || HEDGE_AFTER.test(after) || ABRIDGED.test(text);
  if (kind === "money") {
    if (rough) return Math.min(10 ** (/0*$/.exec(String(value))?.[0].length ?? 0), value / 20);
    return isComputed && digit === 1 ? 1 : 0.009;
  }
  if (kind === "time" || (!rough && kind !== "duration" && kind !== "distance" && kind !== "share")) return 0.005;
  // Months and years differ in length.
  const rounding = Math.max(unit >= 30 * DAY ? value / 50 : 0, (digit * unit) / 2);
  return rough ? Math.max(rounding, value / 5) : Math.min(rounding, value / 10);
}
