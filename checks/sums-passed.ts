import type { Evidence } from "../contracts/opinion.ts";
import type { ToolCall } from "../contracts/task.ts";
import { findAmounts } from "./find-amounts.ts";
import { type Figure, figuresIn } from "./known-amounts.ts";
import { leavesOf } from "./sources.ts";

/** `isMoney` is false for a large number that only may be: it is no fault, but what repeats it proves nothing. */
export type Argument = Figure & { key: string; text: string; isMoney: boolean };

const MONEY_KEY =
  /amount|price|cost|budget|deductible|excess|fare|fees?(?![a-z])|loss|payment|premium|salary|yen|usd|dollar/i;
/** `limit: 5` counts results, and `limit: 5000` is money. */
const MAYBE_MONEY_KEY = /limit|total|value/i;
const MIN_MAYBE_MONEY = 500;
const NOT_MONEY_KEY = /(?:percent|ratio|(?<!dis)count|days|minutes|years?|date|meters|metres|tokens|level|_id)$/i;
const MIN_UNNAMED = 100;
const MAX_ARGUMENTS = 100;

/** The money in a call's arguments. A plain number is money if its key says so, or if the tool prints it as money. */
export function sumsPassed({ args }: ToolCall, results: Evidence[]): Argument[] {
  const printed = new Set(results.flatMap(({ text }) => findAmounts(text)).map(({ value }) => value));
  const sums = leavesOf(args).flatMap(({ key, value: leaf }): Argument[] => {
    const text = String(leaf);
    if (!/^-?\d[\d,]*(?:\.\d+)?$/.test(text)) {
      const plain = figuresIn(text).filter(({ value, currency }) => currency === undefined && value >= MIN_UNNAMED);
      return [
        ...findAmounts(text).map((amount) => ({ ...amount, key, isMoney: true })),
        ...plain.map(({ value }) => numberAt(key, value, printed.has(value))),
      ];
    }
    const value = Math.abs(Number(text.replaceAll(",", "")));
    if (printed.has(value)) return [numberAt(key, value, true)];
    if (value < 1 || NOT_MONEY_KEY.test(key)) return [];
    const named = MONEY_KEY.test(key) || (MAYBE_MONEY_KEY.test(key) && value >= MIN_MAYBE_MONEY);
    return named || value >= MIN_UNNAMED ? [numberAt(key, value, named)] : [];
  });
  return sums.slice(0, MAX_ARGUMENTS);
}

const numberAt = (key: string, value: number, isMoney: boolean): Argument => ({
  key,
  value,
  isMoney,
  text: value.toLocaleString("en-US"),
});
