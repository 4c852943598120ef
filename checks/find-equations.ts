import { foldWidth } from "./find-numbers.ts";
import type { Quantity } from "./find-quantities.ts";

/** Arithmetic in symbols, such as `2 × ¥209 + ¥104`. */
export interface Expression<Figure = Quantity> {
  operands: Figure[];
  /**
   * The usual value comes first. The other ignores units, since "2 hours" is 120 in a sum of minutes but 2 when it
   * multiplies a price.
   */
  values: number[];
  /** The quantity on the other side of its equals sign. */
  result?: Figure;
}

const SYMBOLS: [string, string][] = [
  ["+", String.raw`\+|\bplus\b`],
  ["-", String.raw`−|(?<!\p{L})[-–]|[-–](?!\p{L})|\bminus\b|\bless\b(?! than)`],
  ["*", String.raw`×|\\times|\\cdot|\bx\b|(?<![*\p{L}])\*(?![*\p{L}])`],
  ["/", String.raw`÷|\\div|/(?!\p{L})`],
  ["=", String.raw`\n? *[=≈]|\bequals\b`],
  ["(", String.raw`\(`],
  [")", String.raw`\)`],
  [".", String.raw`[\n,;:|。、]|\.(?!\S)`],
];
const SYMBOL = new RegExp(SYMBOLS.map(([, pattern]) => `(${pattern})`).join("|"), "giu");
const MAX_DEPTH = 8;

/** Finds the arithmetic that a text writes in symbols. Words between the symbols are taken as labels, and ignored. */
export function findEquations<Figure extends Quantity>(text: string, quantities: Figure[]): Expression<Figure>[] {
  const gap = (from = 0, to = text.length) =>
    [
      ...foldWidth(text.slice(from, to))
        .replace(/\([^()\n]*\)|\[[^[\]\n]*\]|\*\*/g, " ")
        .matchAll(SYMBOL),
    ].flatMap((match) => SYMBOLS[match.slice(1).findIndex(Boolean)]?.[0] ?? []);
  const tokens: (Figure | string)[] = quantities.flatMap((quantity, at) => [
    ...gap(quantities[at - 1]?.end, quantity.index),
    quantity,
  ]);
  tokens.push(...gap(quantities.at(-1)?.end));

  const sides: (Expression<Figure> & { from: number; to: number })[] = [];
  for (let from = 0; from < tokens.length; from++) {
    const readings = [({ value }: Quantity) => value, ({ value, unit }: Quantity) => value / unit].flatMap(
      (read) => evaluate(tokens, from, read) ?? [],
    );
    const to = readings[0]?.to;
    if (to === undefined) continue;
    const operands = tokens.slice(from, to).filter((token) => typeof token !== "string");
    sides.push({ operands, values: readings.map(({ value }) => value), from, to });
    from = to - 1;
  }
  // An expression with a number right beside it may be incomplete, as in "2 nights at $165 + $50". It gets no result to
  // check.
  const isWhole = ({ from, to }: { from: number; to: number }) =>
    [tokens[from - 1], tokens[to]].every((token = ".") => typeof token === "string" && ".=()".includes(token)) ||
    (tokens[from - 1] === "-" && (tokens[from - 2] ?? ".") === "." && tokens[to] === "=");
  return sides.flatMap((side, at) => {
    const { operands, values, from, to } = side;
    if (operands.length < 2) return [];
    const [before, after] = [sides[at - 1], sides[at + 1]];
    const next = tokens[to] === "=" && after?.from === to + 1 ? after : undefined;
    const last = tokens[from - 1] === "=" && before?.to === from - 1 ? before : undefined;
    const other = [next, last].find((candidate) => candidate?.operands.length === 1 && (candidate === next || !next));
    return { operands, values, result: isWhole(side) ? other?.operands[0] : undefined };
  });
}

type Parsed = { value: number; to: number; isShare?: boolean } | undefined;

/** Evaluates the longest expression that begins at `start`. `to` in the result is the index of the token after it. */
function evaluate(tokens: (Quantity | string)[], start: number, read: (quantity: Quantity) => number): Parsed {
  const factor = (at: number, depth: number): Parsed => {
    const token = tokens[at];
    if (typeof token === "object") {
      const isShare = token.kind === "share";
      return { value: isShare ? token.value / 100 : read(token), to: at + 1, isShare };
    }
    const inner = token === "(" && depth < MAX_DEPTH ? sum(at + 1, depth + 1) : undefined;
    return inner && tokens[inner.to] === ")" ? { value: inner.value, to: inner.to + 1 } : undefined;
  };
  const chain = (operators: string[], operand: typeof factor) => (at: number, depth: number) => {
    let left = operand(at, depth);
    while (left) {
      const operator = tokens[left.to];
      const right = typeof operator === "string" && operators.includes(operator) && operand(left.to + 1, depth);
      if (!right) break;
      // "$100 + 10%" adds a tenth of the $100.
      const term = right.isShare && !left.isShare ? left.value * right.value : right.value;
      const results = {
        "+": left.value + term,
        "-": left.value - term,
        "*": left.value * right.value,
        "/": left.value / right.value,
      };
      left = { value: results[operator as keyof typeof results], to: right.to, isShare: left.isShare && right.isShare };
    }
    return left;
  };
  const sum: typeof factor = chain(["+", "-"], chain(["*", "/"], factor));
  return sum(start, 0);
}
