import { LRUCache } from "lru-cache";
import type { Evidence } from "../contracts/opinion.ts";
import { currencyNamedIn } from "./find-amounts.ts";
import { findNumbers, foldWidth } from "./find-numbers.ts";
import { findQuantities, type Kind, type Quantity } from "./find-quantities.ts";
import { leavesOf } from "./sources.ts";

/** A table's note that its cells are in larger units: `(단위: 만원)`, `単位：千円`, `in thousands`. */
const TABLE_UNIT = /(?:단위|単位) ?:? ?([十百千万億십백천만억]{1,2}) ?[円원]|\bin (thousand|million|billion)s\b/i;
/**
 * The keys in a tool's data that show a number is not money. Those marked "date" are no quantity at all, and are
 * ignored. A number under any other key may be of any kind.
 */
const KEY_KINDS: [RegExp, Kind][] = [
  [/(?:minutes|seconds|hours|days|meters|metres|distance|count)$/i, "things"],
  [/(?:latitude|longitude|year|page)$|^(?:id|lat|lon|lng)$/i, "date"],
];

/**
 * A cache, because every specialist checks against the same requests, prompts and passages. `maxSize` is in characters.
 */
const statedByText = new LRUCache<string, Quantity[]>({
  max: 2000,
  maxSize: 500_000,
  sizeCalculation: (_, text) => text.length + 1,
  memoMethod: (text) => readStated(text),
});

/**
 * Lists the quantities that a source states. A number with no unit is listed once for each way to read it. The result
 * may be cached, so do not change it.
 */
export const statedIn = (text: string, data?: unknown): Quantity[] =>
  data === undefined ? statedByText.memo(text) : readStated(text, data);

function readStated(text: string, data?: unknown): Quantity[] {
  const folded = foldWidth(text);
  const table = TABLE_UNIT.exec(folded);
  const scale = (table && findNumbers(`1${table[1] ?? table[2]}`)[0]?.value) ?? 1;
  const written = findQuantities(text).flatMap((quantity) => {
    if (!isPlain(quantity)) return quantity;
    // A small number in words, such as "six", is a count and never a price.
    if (quantity.value < 100 && !/\d/.test(folded[quantity.index] ?? ""))
      return { ...quantity, kind: "things" as const };
    const plain = { ...quantity, kind: "plain" as const };
    if (!table || quantity.index < table.index)
      return readingsOf(folded, quantity).map((value) => ({ ...plain, value }));
    return [
      { ...plain, kind: "things" as const },
      { ...plain, value: quantity.value * scale },
    ];
  });
  const leaves = leavesOf(data);
  const stored = leaves.flatMap(({ key, value }): Quantity[] => {
    if (typeof value === "string") return statedIn(value);
    const kind = KEY_KINDS.find(([pattern]) => pattern.test(key))?.[1] ?? "plain";
    return kind === "date"
      ? []
      : [{ kind, value: Math.abs(value), unit: 1, currency: null, text: `${value}`, index: 0, end: 0 }];
  });
  // If a source names only one currency, its bare numbers cannot support a sum in another.
  const all = [...written, ...stored];
  const named = [text, ...leaves.map(({ value }) => `${value}`)].map(currencyNamedIn);
  const [only = null, ...others] = new Set([...all.map(({ currency }) => currency), ...named].filter(Boolean));
  const withUnits = new Set(written.filter(({ kind }) => kind !== "plain").map(({ value }) => value));
  return all.flatMap((quantity) => {
    if (quantity.kind !== "plain") return quantity;
    // A number in the data is skipped if the text gives the same figure with a unit. Only numbers from the data have an
    // `end` of 0.
    if (quantity.end === 0 && withUnits.has(quantity.value)) return [];
    return { ...quantity, currency: others.length ? null : only };
  });
}

function readingsOf(text: string, { value, index, end }: Quantity): number[] {
  const numeral = text.slice(index, end);
  const decimals = /^,(\d\d)(?![\d,])/.exec(text.slice(end, end + 4))?.[1];
  if (decimals) return [value, value + Number(decimals) / 100];
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(numeral)) return [value, Math.round(value * 1000)];
  // In a row of a CSV file, 2,450 is two cells.
  const inRow = text[index - 1] === "," || /^,[^\s"]/.test(text.slice(end, end + 2));
  return inRow && /^[\d,.]+$/.test(numeral) ? numeral.split(",").map(Number) : [value];
}

export const statedInItem = ({ source, text, data }: Evidence): Quantity[] => [
  ...statedIn(text, data),
  ...findQuantities(source).filter((quantity) => !isPlain(quantity)),
];

const isPlain = ({ kind }: Quantity) => kind === "plain" || kind === "things";
export const isCount = ({ kind }: Quantity) => kind === "people" || kind === "count" || kind === "things";

/** A bare `$` or "dollars" may be any dollar, and a bare `¥` the yen or the yuan. */
const mayMean = ({ currency, text }: Quantity, other: string) =>
  currency === "USD" ? other.endsWith("D") && !/us|u\.s|米|미국/i.test(text) : other === "CNY" && /^[¥￥]/.test(text);

export const sameCurrency = (a: Quantity, b: Quantity): boolean =>
  !a.currency || !b.currency || a.currency === b.currency || mayMean(a, b.currency) || mayMean(b, a.currency);

/** Whether `source` says what `claim` does, give or take `slack`. */
function supports(source: Quantity, claim: Quantity, slack: number): boolean {
  const near = (value: number) => Math.abs(value - claim.value) < slack;
  if (claim.kind === "money" || claim.kind === "plain") {
    if (!sameCurrency(source, claim)) return false;
    if (source.kind === "money") return near(source.value);
    // A whole number with no currency must match exactly, because a rough sum is too often near one by chance.
    const isSameValue = Number.isInteger(source.value) ? source.value === claim.value : near(source.value);
    return (source.kind === "plain" || claim.kind === "plain") && isSameValue;
  }
  // A time on the 12-hour clock is often written without "pm", so times that are 12 hours apart match.
  if (claim.kind === "time") return source.kind === "time" && (source.value - claim.value) % 720 === 0;
  if (isPlain(source))
    return (
      source.value * claim.unit === claim.value ||
      (claim.kind === "share" && source.value < 1 && near(source.value * 100))
    );
  return (source.kind === claim.kind || (isCount(source) && isCount(claim))) && near(source.value);
}

const EXACT = 0.01;
const centsOf = (value: number) => Math.round(value * 100);

/** The quantities that a text may state. */
export class KnownQuantities {
  readonly #byCents = new Map<number, Quantity[]>();

  add(quantities: Quantity[]): void {
    for (const quantity of quantities) {
      const same = this.#byCents.get(centsOf(quantity.value)) ?? [];
      if (!same.some(({ kind, currency }) => kind === quantity.kind && currency === quantity.currency))
        this.#byCents.set(centsOf(quantity.value), [...same, quantity]);
    }
  }

  /** Returns the first known quantity that supports a claim. */
  find(claim: Quantity, slack = EXACT / 2): Quantity | undefined {
    const isSupport = (source: Quantity) => supports(source, claim, slack);
    const exact = this.#byCents.get(centsOf(claim.value))?.find(isSupport);
    const mayDiffer = slack > EXACT || claim.kind === "time" || claim.unit !== 1;
    if (exact || !mayDiffer) return exact;
    for (const same of this.#byCents.values()) for (const source of same) if (isSupport(source)) return source;
  }
}
