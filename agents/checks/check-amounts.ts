import type { Evidence, Flag } from "../../contracts/opinion.ts";
import type { ToolCall } from "../../contracts/task.ts";
import { findAmounts } from "./find-amounts.ts";
import { foldWidth } from "./find-numbers.ts";
import { centsOf, type Figure, figuresIn, figuresOf, KnownAmounts } from "./known-amounts.ts";
import { isPassage, leavesOf, modelCallOf, type Sources } from "./sources.ts";
import { partySizes } from "./stated-factors.ts";
import { type Support, unsupportedIn } from "./unsupported-in.ts";

type Argument = Figure & { key: string; text: string };

const MONEY_KEY =
  /amount|price|cost|budget|deductible|excess|fare|fees?(?![a-z])|loss|payment|premium|salary|yen|usd|dollar/i;
/** `limit: 5` counts results, and `limit: 5000` is money. */
const MAYBE_MONEY_KEY = /limit|total|value/i;
const MIN_MAYBE_MONEY = 500;
const NOT_MONEY_KEY = /percent|rate|ratio|count|days|minutes|year|date|meters|metres|tokens|level/i;
const MAX_ARGUMENTS = 100;
const MAX_ITEMISED = 12;

/** `unsupported_amount` for each sum, in the text or in the model's tool calls, that rests on nothing. */
export function checkAmounts(text: string, { evidence, toolCalls, given }: Sources): Flag[] {
  const calls = toolCalls.filter((call) => call.by === "model" && !isPassage(call));
  if (!calls.length && !findAmounts(text).length) return [];

  const support: Support = {
    known: new KnownAmounts(),
    byItem: new Map(),
    party: given.flatMap((words) => partySizes(foldWidth(words))).slice(0, 4),
  };
  const trust = (item: Evidence, figures: Figure[]) => {
    support.known.add(figures);
    support.byItem.set(
      item.id,
      figures.filter(({ currency }) => currency || item.data),
    );
  };
  for (const words of given) support.known.add(figuresIn(words));
  for (const item of evidence) if (!modelCallOf(item, toolCalls)) trust(item, figuresOf(item));

  const totals = [...given, ...evidence.map((item) => item.text)].flatMap(totalsOf);
  const flags: Flag[] = [];
  const tainted = new Map<number, string>();
  for (const call of calls) {
    const results = evidence.filter((item) => modelCallOf(item, toolCalls) === call);
    const sums = sumsPassed(call, results);
    // The text may show how an argument was worked out.
    if (sums.some((sum) => !support.known.has(sum))) unsupportedIn(text, support);
    const invented = sums.filter((sum) => !support.known.has(sum) && !isWorkedOut(sum, sums, totals, support));
    for (const { key, text: shown } of invented) {
      const detail = `The ${call.tool} tool was given ${shown}${key && ` as ${key}`}, which is not in the evidence or the request.`;
      flags.push({ kind: "unsupported_amount", detail, excerpt: shown });
    }
    for (const item of results) {
      const figures = figuresOf(item);
      const cause = invented.find((sum) => figures.some((figure) => restsOn(figure, sum, call)));
      if (!cause) trust(item, figures);
      else
        for (const { value } of figures)
          tainted.set(value, `comes from the ${call.tool} tool, which was given an unsupported amount (${cause.text})`);
    }
  }

  const firsts = new Map(
    unsupportedIn(text, support)
      .reverse()
      .map((amount) => [amount.value, amount]),
  );
  for (const { value, text: excerpt } of [...firsts.values()].sort((a, b) => a.index - b.index)) {
    const why =
      tainted.get(value) ?? "is not in the evidence or the request, and does not follow from the amounts beside it";
    flags.push({ kind: "unsupported_amount", detail: `${excerpt.replace(/[*_]/g, "")} ${why}.`, excerpt });
  }
  return flags;
}

/** A number is money if its key says so, or if the tool prints it as money. */
function sumsPassed({ args }: ToolCall, results: Evidence[]): Argument[] {
  const printed = new Set(results.flatMap(({ text }) => findAmounts(text)).map(({ value }) => value));
  const sums = leavesOf(args).flatMap(({ key, value: leaf }): Argument[] => {
    const value =
      typeof leaf === "number"
        ? Math.abs(leaf)
        : /^\d[\d,.]*$/.test(leaf)
          ? Number(leaf.replaceAll(",", ""))
          : Number.NaN;
    if (Number.isNaN(value)) return findAmounts(String(leaf)).map((amount) => ({ ...amount, key }));
    const named = MONEY_KEY.test(key) || (MAYBE_MONEY_KEY.test(key) && value >= MIN_MAYBE_MONEY);
    return (named || printed.has(value)) && !NOT_MONEY_KEY.test(key)
      ? [{ value, key, text: value.toLocaleString("en-US") }]
      : [];
  });
  return sums.slice(0, MAX_ARGUMENTS);
}

/** What the first two, three and more amounts of a short text add up to: a claim's items, a receipt's lines. */
function totalsOf(text: string): number[] {
  const amounts = findAmounts(text);
  let total = 0;
  return amounts.length > MAX_ITEMISED ? [] : amounts.map(({ value }) => (total += value)).slice(1);
}

/** Arguments have no prose for workings, so a source's total and a party's share are allowed as they are. */
function isWorkedOut({ value }: Argument, sums: Argument[], totals: number[], { known, party }: Support): boolean {
  const others = sums.filter((sum) => known.has(sum)).map((sum) => sum.value);
  const combined = others.flatMap((a, at) => others.slice(at + 1).flatMap((b) => [a + b, Math.abs(a - b)]));
  return (
    [...totals, ...combined, others.reduce((a, b) => a + b, 0)].some((result) => centsOf(result) === centsOf(value)) ||
    party.some((size) => known.has({ value: value / size }) || known.has({ value: value * size }))
  );
}

/** Whether a tool's figure repeats an argument, or is one step of arithmetic from it. */
function restsOn({ value }: Figure, sum: Argument, { args }: ToolCall): boolean {
  const numbers = leavesOf(args)
    .slice(0, MAX_ARGUMENTS)
    .map((leaf) => Number(leaf.value));
  const steps = numbers.flatMap((other) => [
    sum.value + other,
    Math.abs(sum.value - other),
    sum.value * other,
    sum.value / other,
  ]);
  return value > 0 && [sum.value, ...steps].some((result) => centsOf(result) === centsOf(value));
}
