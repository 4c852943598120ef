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
import { basisOf, type Term, termsOf } from "./workings.ts";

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
const HEDGE_BEFORE =
  /(?:\b(?:about|around|roughly|approx\w*\.?|nearly|almost|under|over|close to|(?:less|more) than)|[~〜≈約약]|およそ)[ *_]{0,3}$|\d ?(?:[-–]|to) ?$/i;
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
  for (const words of given) known.add(statedIn(words));
  for (const item of evidence) if (!modelCallOf(item, toolCalls)) known.add(statedInItem(item));
  for (const opinion of checked) known.add(unflaggedIn(opinion));

  const equations = findEquations(text, terms);
  const readWorkings = () => findSupport(text, terms, equations, known, sources);
  const { flags, tainted } = checkArguments(sources, known, readWorkings);
  readWorkings();

  const refuted = new KnownQuantities();
  refuted.add(refutedTexts(sources).flatMap(findQuantities));
  // A time or a count within a longer quotation is part of a name, or is checked with the quote.
  const quoted = [...text.matchAll(QUOTED)].slice(0, MAX_TERMS);
  const isQuoted = ({ kind, index, end }: Term) =>
    kind !== "money" &&
    quoted.some(({ 0: words, index: at }) => at <= index && end <= at + words.length && words.length > end - index + 5);
  const seen = new Set<string>();
  for (const term of terms.filter(
    (candidate) => isClaim(candidate) && !refuted.find(candidate) && !isQuoted(candidate),
  )) {
    const wrong = equations.find((equation) => equation.result === term && !comesTo(equation, term, text));
    const key = `${term.kind} ${term.value}`;
    if ((term.basis && !wrong) || seen.has(key)) continue;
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

/** Sets `basis` on each term that a source states, or that the text calculates from such terms. */
function findSupport(
  text: string,
  terms: Term[],
  equations: Expression<Term>[],
  known: KnownQuantities,
  sources: Sources,
) {
  for (const term of terms) if (known.find(term, slackOf(term, text, false))) term.basis ??= [];
  if (terms.every((term) => term.basis || (!isClaim(term) && !equations.length))) return;
  const asked = sources.given.map((words) => termsOf(words, statedIn(words).slice(0, MAX_TERMS)));
  // What a tool made of an invented argument is not in `known`.
  const items = new Map(
    sources.evidence.map((item) => [
      item.id,
      statedInItem(item)
        .slice(0, MAX_TERMS)
        .filter((stated) => known.find(stated)),
    ]),
  );
  const all = [...asked, ...items.values()];
  const computed = sources.evidence.flatMap(({ id, data }) => (data === undefined ? [] : (items.get(id) ?? [])));
  const workings = new Map(
    equations.flatMap((expression) => {
      const figure = expression.result ?? figureFor(expression);
      return figure ? [[figure, expression]] : [];
    }),
  );
  for (const { operands } of workings.values()) for (const operand of operands) operand.isOperand = true;
  const figures = [...new Set([...terms, ...workings.keys()])].sort((a, b) => a.index - b.index);

  const supportOf = (term: Term): Term["basis"] => {
    const isSound = (operand: Term) =>
      sameCurrency(operand, term) &&
      (operand.basis || (operand.kind !== "money" && operand.value / operand.unit < MIN_BARE_SUM));
    const gives = (expression: Expression<Term>) =>
      comesTo(expression, term, text) && !expression.operands.includes(term) && expression.operands.every(isSound);
    const own = workings.get(term);
    if (own) return gives(own) ? own.operands : undefined;
    const shown = equations.find(gives);
    if (shown || !isClaim(term)) return shown && figures.filter((figure) => workings.get(figure) === shown);
    const { before, after } = sentenceAround(text, term.index, term.end);
    const paragraph = text.slice(text.lastIndexOf("\n", term.index) + 1, term.index);
    const ids = [before + after, paragraph].map(citedIds).find(({ length }) => length) ?? [];
    const cited = ids.map((id) => items.get(id) ?? []);
    return basisOf(term, figures, { asked, cited, all, computed }, slackOf(term, text, true));
  };
  for (let pass = 0, changed = true; changed && pass < PASSES; pass++) {
    changed = false;
    for (const term of figures.filter(({ basis }) => !basis)) {
      term.basis = supportOf(term) ?? (known.find(term) && []);
      if (term.basis && terms.includes(term)) known.add([term]);
      changed ||= Boolean(term.basis);
    }
  }
}

/**
 * Makes a figure of an expression with no result, such as `2 × ¥209`. It makes none where a dash is no minus sign: in a
 * range, which reads as a negative value, and between unlike figures, as in `12:00 - ¥700`.
 */
function figureFor({ operands, values }: Expression<Term>): Term | undefined {
  const lead = operands.find(({ kind }) => kind === "money") ?? operands.find(({ kind }) => kind !== "plain");
  const value = values.at(lead?.kind === "money" ? -1 : 0) ?? 0;
  const [a, b] = operands;
  const isLabel = a && b && a.kind !== b.kind && values[0] === a.value - b.value;
  return lead && value > 0 && !isLabel ? { ...lead, value, basis: undefined, isOperand: false } : undefined;
}

/**
 * Whether an expression comes to the term's value. A difference may be written the wrong way round, and a ratio as a
 * percentage.
 */
const comesTo = ({ values }: Expression, term: Term, text: string): boolean =>
  values
    .flatMap((value) => [Math.abs(value), Math.abs(value) * term.unit, ...(term.kind === "share" ? [value * 100] : [])])
    .some((value) => Math.abs(value - term.value) < slackOf(term, text, true));

function describeWorkings(text: string, { operands, values: [value = 0] }: Expression, { kind, unit }: Term) {
  const workings = text.slice(operands[0]?.index, operands.at(-1)?.end).replace(/\*\*/g, "");
  return { workings, result: Math.round((kind === "share" ? value * 100 : value / unit) * 100) / 100 };
}

/**
 * How far a figure may be from its source through rounding. An exact figure is rounded to its last digit, and one with
 * a word such as "about" is allowed more.
 */
function slackOf({ kind, value, unit, index, end }: Term, text: string, isComputed: boolean): number {
  const written = Number((value / unit).toFixed(6));
  const digit = 10 ** -(String(written).split(".")[1]?.length ?? 0);
  const [before, after] = [text.slice(Math.max(0, index - 20), index), text.slice(end, end + 10)];
  const rough = HEDGE_BEFORE.test(before) || HEDGE_AFTER.test(after) || ABRIDGED.test(text.slice(index, end));
  if (kind === "money") {
    if (rough) return Math.min(10 ** (/0*$/.exec(String(value))?.[0].length ?? 0), value / 20);
    return isComputed && digit === 1 ? 1 : 0.009;
  }
  if (kind === "time" || (!rough && kind !== "duration" && kind !== "distance" && kind !== "share")) return 0.005;
  // Months and years differ in length.
  const rounding = Math.max(unit >= 30 * DAY ? value / 50 : 0, (digit * unit) / 2);
  return rough ? Math.max(rounding, value / 5) : Math.min(rounding, value / 10);
}
