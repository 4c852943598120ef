import type { Flag } from "../contracts/opinion.ts";
import type { ToolCall } from "../contracts/task.ts";
import { currencyNamedIn } from "./find-amounts.ts";
import type { Quantity } from "./find-quantities.ts";
import { flag } from "./flag.ts";
import { type KnownQuantities, sameCurrency, statedIn, statedInItem } from "./known-quantities.ts";
import { isPassage, leavesOf, modelCallOf, type Sources } from "./sources.ts";

/**
 * A sum that the model passed to a tool. `isMoney` is false for a large number that may or may not be money. Such a
 * number is never flagged, but a result that repeats it supports nothing.
 */
type Argument = Quantity & { key: string; isMoney: boolean };

const MONEY_KEY =
  /amount|price|cost|budget|deductible|excess|fare|fees?(?![a-z])|loss|payment|premium|salary|yen|usd|dollar/i;
/** `limit: 5` counts results, and `limit: 5000` is money. */
const MAYBE_MONEY_KEY = /limit|total|value/i;
const NOT_MONEY_KEY = /(?:percent|ratio|(?<!dis)count|days|minutes|years?|date|meters|metres|tokens|level|_id)$/i;
/**
 * Keys that only filter a search. What a tool finds under a made-up maximum is still real, unlike what it computes from
 * a made-up sum.
 */
const FILTER_KEY = /max|min|under|below|query|search|^q$/i;
const [MIN_UNNAMED, MIN_MAYBE_MONEY] = [100, 500];
const [MAX_ARGUMENTS, MAX_ITEMISED] = [100, 12];

/**
 * Flags each sum that the model made up as a tool's argument. Results that depend on no such sum are added to `known`,
 * and the figures of the other results are returned in `tainted`. `readWorkings` must add the results of the text's own
 * arithmetic to `known`, since they may explain an argument.
 */
export function checkArguments(sources: Sources, known: KnownQuantities, readWorkings: () => void) {
  const { evidence, toolCalls, given } = sources;
  const flags: Flag[] = [];
  const tainted = new Map<number, { tool: string; argument: string }>();
  for (const call of toolCalls.filter((made) => made.by === "model" && !isPassage(made))) {
    const { tool } = call;
    const results = evidence.filter((item) => modelCallOf(item, toolCalls) === call).map(statedInItem);
    const sums = sumsPassed(call, results.flat());
    if (sums.some((sum) => !known.find(sum))) readWorkings();
    const invented = sums.filter((sum) => !known.find(sum) && !isWorkedOut(sum, sums, known, given));
    for (const sum of invented.filter(({ isMoney }) => isMoney)) {
      const stated = known.find({ ...sum, currency: null }) ? `${sum.text} ${sum.currency}` : sum.text;
      flags.push(flag("unsupported_amount.argument", sum.text, { stated, tool, key: sum.key }));
    }
    for (const stated of results) {
      const cause = invented.find((sum) => (sum.isMoney && !FILTER_KEY.test(sum.key)) || restsOn(stated, sum, call));
      known.add(cause ? stated.filter(({ kind }) => kind !== "money" && kind !== "plain") : stated);
      if (cause) for (const { value } of stated) tainted.set(value, { tool, argument: cause.text });
    }
  }
  return { flags, tainted };
}

/**
 * Finds the sums in a call's arguments. A bare number takes the currency that the call names, or that the tool's result
 * gives it.
 */
function sumsPassed({ args }: ToolCall, results: Quantity[]): Argument[] {
  const leaves = leavesOf(args).slice(0, MAX_ARGUMENTS);
  const named = leaves
    .map(({ key, value }) => /currency/i.test(key) && currencyNamedIn(`${value}`.toUpperCase()))
    .find(Boolean);
  return leaves.flatMap(({ key, value: leaf }) =>
    statedIn(`${leaf}`).flatMap((sum): Argument[] => {
      const { kind, value } = sum;
      if (kind === "money") return [{ ...sum, key, isMoney: true }];
      if (kind !== "plain" || value < 1 || NOT_MONEY_KEY.test(key)) return [];
      const printed = results.find((result) => result.kind === "money" && result.value === value);
      const byKey =
        /^[-\d,.]+$/.test(`${leaf}`) &&
        (MONEY_KEY.test(key) || (MAYBE_MONEY_KEY.test(key) && value >= MIN_MAYBE_MONEY));
      const isMoney = Boolean(printed) || byKey;
      if (!isMoney && value < MIN_UNNAMED) return [];
      const currency = named || (printed?.currency ?? null);
      return [{ ...sum, kind: "money", currency, text: value.toLocaleString("en-US"), key, isMoney }];
    }),
  );
}

/**
 * An argument cannot show its arithmetic, so some sums are accepted without it: a total or a difference of the other
 * arguments or of the request's sums, and a known sum that is multiplied or divided by the number of people.
 */
function isWorkedOut(sum: Argument, sums: Argument[], known: KnownQuantities, given: string[]): boolean {
  const asked = given.flatMap((words) => statedIn(words));
  const totals = [sums.filter((other) => known.find(other)), asked].flatMap((quantities) => {
    const values = quantities
      .filter((other) => other.kind === "money" && sameCurrency(other, sum))
      .slice(0, MAX_ITEMISED)
      .map(({ value }) => value);
    return values.flatMap((value, at) => [
      values.slice(0, at + 1).reduce((a, b) => a + b),
      ...values.map((other) => value - other),
    ]);
  });
  const groups = asked
    .filter(({ kind }) => kind === "people")
    .slice(0, 3)
    .map(({ value }) => value);
  return (
    totals.some((total) => Math.abs(total - sum.value) < 0.005) ||
    [...groups, groups.reduce((a, b) => a + b, 0) || 1].some((size) =>
      [sum.value / size, sum.value * size].some((value) => known.find({ ...sum, value })),
    )
  );
}

/** Whether one of a tool's figures repeats an argument, or is one step of arithmetic from it. */
function restsOn(stated: Quantity[], { value }: Argument, { args }: ToolCall): boolean {
  const others = statedIn("", args)
    .slice(0, MAX_ITEMISED)
    .map((other) => other.value);
  const steps = [
    value,
    ...others.flatMap((other) => [value + other, Math.abs(value - other), value * other, value / other]),
  ];
  return stated.some((figure) => figure.value > 0 && steps.some((step) => Math.abs(step - figure.value) < 0.005));
}
