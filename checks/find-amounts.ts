import { type FoundNumber, findNumbers, foldWidth } from "./find-numbers.ts";

export interface Amount {
  value: number;
  /** An ISO 4217 code. A plain `$` is USD and `¥` is JPY. Null where the word names many currencies: pesos, francs. */
  currency: string | null;
  /** The amount exactly as it is written at `index`. */
  text: string;
  index: number;
}

/** For each currency, the signs that go before a number and the words that go after it. Longer forms come first. */
const CURRENCIES: [code: string | null, before: string | null, after: string | null][] = [
  ["AUD", "\\bAU?\\$", "australian dollars?|豪ドル|호주 ?달러"],
  ["CAD", "\\bCA?\\$", "canadian dollars?|カナダドル|캐나다 ?달러"],
  ["HKD", "\\bHK\\$", "hong kong dollars?|香港ドル|홍콩 ?달러"],
  ["NZD", "\\bNZ\\$", null],
  ["SGD", "\\bSG?\\$", "singapore dollars?"],
  ["TWD", "\\bNT\\$", null],
  ["BRL", "\\bR\\$", "reais"],
  ["USD", "(?:\\bUS ?)?\\$", "(?:u\\.?s\\.? )?dollars?|bucks|米?ドル|(?:미국 ?)?달러"],
  ["CNY", "\\bCN¥|\\bRMB", "yuan|rmb|人民元|위안"],
  ["JPY", "(?:\\bJP)?¥", "(?:japanese )?yen|¥(?! ?\\d)|円(?![形周滑柱])|엔(?![진딩터])"],
  ["KRW", "₩", "(?:korean )?won(?!['’]t| (?:the|an?) )|ウォン|원(?![칙래본룸자료소리하])"],
  ["EUR", "€", "euros?|€(?!\\d)|ユーロ|유로"],
  ["GBP", "£", "pounds? sterling|british pounds?|quid|英ポンド"],
  ["INR", "₹|\\bRs\\.?", "rupees?|ルピー"],
  ["THB", "฿", "baht|バーツ"],
  ["CHF", null, "swiss francs?"],
  ["MXN", null, "mexican pesos?"],
  [null, null, "pesos?|francs?"],
];
const CODES = CURRENCIES.flatMap(([code]) => code ?? []).join("|");
const GAP = "[*_]{0,2}[ \\u00a0\\u202f]?[*_]{0,2}";
const alternatives = (side: 1 | 2) => CURRENCIES.map((row) => `(${row[side] ?? "(?!)"})`).join("|");
const BEFORE = new RegExp(`(?<=((?:\\b(${CODES})(?: ?[$¥€£₩])?|${alternatives(1)})${GAP}))`, "iy");
const AFTER = new RegExp(`((?:-|${GAP})(?:(${CODES})|${alternatives(2)}))(?![a-z])`, "iy");
const CODE = new RegExp(`\\b(?:${CODES})\\b`);
const RANGE = /^ ?(?:[-–—~〜]|to|から|에서) ?$/;
/** Ends that are further apart than this are a label and a price, as in "Day 1 - 3,000 yen", and not a range. */
const MAX_RANGE_RATIO = 10;

/**
 * A number that may be a sum. `signed` means that a currency stands before it, and `named` that one stands after it.
 */
type Candidate = FoundNumber & { currency?: string | null; signed: boolean; named: boolean };

/**
 * Finds the sums of money in English, Japanese or Korean text, in order. A range gives both of its ends. It runs in
 * linear time.
 */
export const findAmounts = (text: string): Amount[] => amountsAmong(findNumbers(text), text);

/** Does what `findAmounts` does, for a caller that has already found the text's numbers. */
export function amountsAmong(numbers: FoundNumber[], text: string): Amount[] {
  const folded = foldWidth(text);
  const candidates: Candidate[] = [];
  for (const number of numbers) {
    const previous = candidates.at(-1);
    const candidate = withCurrency(folded, number, previous?.end ?? 0);
    if (previous) joinRange(folded, previous, candidate);
    candidates.push(candidate);
  }
  return candidates.flatMap(({ value, currency, index, end }) =>
    currency === undefined ? [] : { value, currency, text: text.slice(index, end), index },
  );
}

function withCurrency(text: string, number: FoundNumber, taken: number): Candidate {
  const numeral = text.slice(number.index, number.end);
  // These look like sums but are not: a column's unit (万円), the idiom for "the whole of" (関東一円), and TeX ($2 \times
  // 3$).
  if (/^(?:[万億兆]|一)$/.test(numeral) || /^ ?\\[a-z]/.test(text.slice(number.end, number.end + 3)))
    return { ...number, signed: false, named: false };
  const sign = /^\d/.test(numeral) ? currencyAt(BEFORE, text, number.index) : undefined;
  const before = sign && number.index - sign.length >= taken ? sign : undefined;
  const name = currencyAt(AFTER, text, number.end);
  // In "USD 5 EUR 4", the second code belongs to the second number.
  const after = before && name && /^ ?\d/.test(text.slice(number.end + name.length).slice(0, 2)) ? undefined : name;
  const mark = before && after?.currency === "USD" ? before : (after ?? before);
  const dotGroups = mark?.currency === "EUR" && /^[1-9]\d{0,2}\.\d{3}$/.test(numeral);
  return {
    value: dotGroups ? Number(numeral.replace(".", "")) : number.value,
    scale: number.scale,
    currency: mark?.currency,
    index: number.index - (before?.length ?? 0),
    end: number.end + (after?.length ?? 0),
    signed: Boolean(before),
    named: Boolean(after),
  };
}

function currencyAt(pattern: RegExp, text: string, index: number) {
  pattern.lastIndex = index;
  const [, mark, code, ...rows] = pattern.exec(text) ?? [];
  if (!mark) return undefined;
  return { length: mark.length, currency: code?.toUpperCase() ?? CURRENCIES[rows.findIndex(Boolean)]?.[0] ?? null };
}

/** Lets the ends of `2,000-3,000 yen`, `$2-3 million` and `2~3만 원` share a currency and a scale. */
function joinRange(text: string, low: Candidate, high: Candidate): void {
  const link = text.slice(low.end, high.index);
  const lead = text.slice(Math.max(0, low.index - 8), low.index);
  if (!RANGE.test(link) && !(link === " and " && /between $/i.test(lead))) return;
  const fromHigh = low.currency === undefined && high.named && !/[\w:/]$/.test(lead);
  const counted = /^(?:[%:/]\d?| ?(?:days|people|min|km))/.test(text.slice(high.end, high.end + 8));
  const fromLow = low.signed && high.currency === undefined && (!counted || text[high.end] === "/");
  if (!fromHigh && !fromLow) return;
  const scaled = low.scale === 1 && low.value * high.scale < high.value ? low.value * high.scale : low.value;
  if (scaled >= high.value || scaled * MAX_RANGE_RATIO < high.value) return;
  low.value = scaled;
  low.currency = high.currency = fromHigh ? high.currency : low.currency;
}

/** Finds a currency code that stands without a number, as in a table's heading or a tool's argument. */
export const currencyNamedIn = (text: string): string | undefined => CODE.exec(text)?.[0];
