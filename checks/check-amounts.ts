import type { Evidence, Flag } from "../contracts/opinion.ts";
import type { ToolCall } from "../contracts/task.ts";
import { findAmounts } from "./find-amounts.ts";
import { findNumbers } from "./find-numbers.ts";
import { prefixSums } from "./follows-from.ts";
import { centsOf, type Figure, figuresIn, figuresOf, KnownAmounts } from "./known-amounts.ts";
import { isPassage, leavesOf, modelCallOf, type Sources } from "./sources.ts";
import { partySizes } from "./stated-factors.ts";
import { type Argument, sumsPassed } from "./sums-passed.ts";
import { type Support, unsupportedIn } from "./unsupported-in.ts";

/** What a tool finds under a made-up ceiling is still real. What it works out from a made-up sum is not. */
const FILTER_KEY = /max|min|under|below|query|search|^q$/i;
const MAX_ITEMISED = 12;
/** These are gone through for each sum in doubt. */
const MAX_ASKED = 100;

/** `unsupported_amount` for each sum, in the text or in the model's tool calls, that rests on nothing. */
export function checkAmounts(text: string, { evidence, toolCalls, given }: Sources): Flag[] {
  const calls = toolCalls.filter((call) => call.by === "model" && !isPassage(call));
  if (!calls.length && !findAmounts(text).length) return [];

  const texts = [...given, ...evidence.filter((item) => !modelCallOf(item, toolCalls)).map((item) => item.text)];
  const support: Support = {
    known: new KnownAmounts(),
    byItem: new Map(),
    asked: given.flatMap(findAmounts).slice(0, MAX_ASKED),
    party: partySizes(texts),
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

  const totals = calls.length ? texts.flatMap(totalsOf) : [];
  const flags: Flag[] = [];
  const tainted = new Map<number, string>();
  for (const call of calls) {
    const results = evidence.filter((item) => modelCallOf(item, toolCalls) === call);
    const sums = sumsPassed(call, results);
    // The text may show how an argument was worked out.
    if (sums.some((sum) => !support.known.has(sum))) unsupportedIn(text, support);
    const invented = sums.filter((sum) => !support.known.has(sum) && !isWorkedOut(sum, sums, totals, support));
    for (const { key, text: shown } of invented.filter(({ isMoney }) => isMoney)) {
      const detail = `The ${call.tool} tool was given ${shown}${key && ` as ${key}`}, which is not in the evidence or the request.`;
      flags.push({ kind: "unsupported_amount", detail, excerpt: shown });
    }
    for (const item of results) {
      const figures = figuresOf(item);
      const cause = invented.find((sum) => (sum.isMoney && !FILTER_KEY.test(sum.key)) || restOn(figures, sum, call));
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

/** What the first two, three and more amounts of a short text add up to: a claim's items, a receipt's lines. */
function totalsOf(text: string): number[] {
  const amounts = findAmounts(text);
  return amounts.length > MAX_ITEMISED ? [] : prefixSums(amounts.map(({ value }) => value));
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

/** Whether one of a tool's figures repeats an argument, or is one step of arithmetic from it. */
function restOn(figures: Figure[], sum: Argument, { args }: ToolCall): boolean {
  const numbers = leavesOf(args).flatMap(({ value }) => findNumbers(String(value)).map((number) => number.value));
  const steps = numbers
    .slice(0, MAX_ITEMISED)
    .flatMap((other) => [sum.value + other, Math.abs(sum.value - other), sum.value * other, sum.value / other]);
  const results = new Set([sum.value, ...steps].map(centsOf));
  return figures.some(({ value }) => value > 0 && results.has(centsOf(value)));
}
