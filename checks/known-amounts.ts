import type { Evidence } from "../contracts/opinion.ts";
import { findAmounts } from "./find-amounts.ts";
import { findNumbers, foldWidth } from "./find-numbers.ts";
import { leavesOf } from "./sources.ts";

/** `currency` is absent for a number with no sign, as in a table's cell, which may be money in any currency. */
export interface Figure {
  value: number;
  currency?: string | null;
}

/** A number that counts something else, or is part of a date, a time, a code or a heading. */
const NOT_MONEY_BEFORE = /(?:[a-z#§]|[a-z\d][-/]|\d[:.]|\b(?:section|clause|article|page|no\.) |第|제)$/i;
const NOT_MONEY_AFTER =
  /^(?:[:/]\d|-\d\d-|st\b|nd\b|rd\b|th\b|[ -]?(?:%|percent|(?:second|minute|min|hour|day|week|month|year|mile|meter|metre|stop|adult|person|night)s?\b|(?:people|children|km|kg|m|feet|square)\b)|[年月日時分秒人名歳件条駅년월일시분명세개])/i;
const YEAR_AFTER = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d{1,2}(?:st|nd|rd|th)?)?,? $/i;
const NOT_MONEY_KEY =
  /(?:minutes|seconds|hours|days|meters|metres|distance|latitude|longitude|count|year|page)$|^(?:id|lat|lon|lng)$/i;

/** The sums of money in a text, and the plain numbers that could be sums. */
export function figuresIn(text: string): Figure[] {
  const amounts = findAmounts(text);
  const signed = new Set(amounts.map(({ value }) => value));
  const folded = foldWidth(text);
  const plain = findNumbers(folded).flatMap(({ value, index, end }) => {
    const [before, numeral] = [folded.slice(Math.max(0, index - 20), index), folded.slice(index, end)];
    if (signed.has(value) || (value < 100 && !/^\d/.test(numeral))) return [];
    if (NOT_MONEY_BEFORE.test(before) || NOT_MONEY_AFTER.test(folded.slice(end, end + 12))) return [];
    if (/^\d{4}$/.test(numeral) && YEAR_AFTER.test(before)) return [];
    // Between commas, 12,450 may be two cells of a row.
    const cells = before.endsWith(",") || /^,\S/.test(folded.slice(end, end + 2)) ? numeral.split(",").map(Number) : [];
    return [value, ...cells].filter(Number.isFinite).map((cell) => ({ value: cell }));
  });
  return [...amounts, ...plain];
}

export function figuresOf({ text, data }: Evidence): Figure[] {
  const written = figuresIn(text);
  const signed = new Set(written.map(({ value }) => value));
  const stored = leavesOf(data).flatMap(({ key, value }): Figure[] => {
    if (NOT_MONEY_KEY.test(key)) return [];
    return typeof value === "string" ? figuresIn(value) : [{ value: Math.abs(value) }];
  });
  return [...written, ...stored.filter(({ value }) => !signed.has(value))];
}

export const centsOf = (value: number): number => Math.round(value * 100);

/** `$` and `¥` each stand for several currencies. */
const signOf = (currency: string) => (currency.endsWith("D") ? "$" : currency === "CNY" ? "JPY" : currency);

export const sameCurrency = ({ currency: a }: Figure, { currency: b }: Figure): boolean =>
  !a || !b || signOf(a) === signOf(b);

const isMoney = ({ value, currency }: Figure) => currency !== undefined || !Number.isInteger(value);

/** The figures that a text may state. */
export class KnownAmounts {
  readonly #byCents = new Map<number, Figure[]>();

  add(figures: Figure[]): void {
    for (const figure of figures) {
      const same = this.#byCents.get(centsOf(figure.value)) ?? [];
      if (!same.some(({ currency }) => currency === figure.currency))
        this.#byCents.set(centsOf(figure.value), [...same, figure]);
    }
  }

  has(figure: Figure): boolean {
    const same = this.#byCents.get(centsOf(figure.value)) ?? [];
    return figure.value === 0 || same.some((other) => sameCurrency(figure, other));
  }

  /** Whether a known sum is less than `slack` away. */
  hasNear(figure: Figure, slack: number): boolean {
    for (const figures of this.#byCents.values())
      for (const other of figures)
        if (Math.abs(other.value - figure.value) < slack && isMoney(other) && sameCurrency(figure, other)) return true;
    return false;
  }
}
