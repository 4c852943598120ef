import { CITATION } from "../contracts/citations.ts";
import { amountsAmong } from "./find-amounts.ts";
import { findNumbers, foldWidth } from "./find-numbers.ts";
import { matchesIn } from "./matches-in.ts";

/** `things` is a number before a plural that is no known unit, and `plain` is one with no unit at all. */
export type Kind =
  "money" | "duration" | "distance" | "share" | "time" | "date" | "people" | "count" | "things" | "plain";

export interface Quantity {
  kind: Kind;
  /** A duration in minutes, a distance in metres, a share in percent, a time in minutes since midnight, a date in days. */
  value: number;
  /** The size of the unit that it is written in: 60 for "1.5 hours". */
  unit: number;
  /** The currency's code, or null if it is not known. */
  currency: string | null;
  /** The quantity exactly as it is written from `index` to `end`. */
  text: string;
  index: number;
  end: number;
}

/** The minutes in a day. */
export const DAY = 1440;
/** Each row has a unit's English names, then its Japanese and Korean ones. Longer names must come first. */
const UNITS: [Kind, size: number, latin: string, other: string][] = [
  ["share", 1, "%|per ?cent", "パーセント|퍼센트|프로(?![그젝])"],
  ["share", 10, "", "割(?![引増])"],
  ["duration", 1 / 60, "seconds?|secs?", "秒|초(?![과대등])"],
  ["duration", 1, "minutes?|mins?", "分(?![の野割類])|분(?![야류기]|의 ?\\d)"],
  ["duration", 60, "hours?|hrs?|h", "時間|시간"],
  ["duration", DAY, "days?|nights?", "(?:営業)?日(?![目に付市]|から)|泊|(?:영업)?일(?! ?[차째]|[에자]|부터)|박"],
  ["duration", 7 * DAY, "weeks?", "週間?|주(?![차째])"],
  ["duration", 30 * DAY, "months?", "[かヶヵカケ箇]月|개월|달(?!러)"],
  ["duration", 360 * DAY, "years?", "年(?![目生度])|[歳才]|년(?![차째생도])|살|세(?!대)"],
  ["distance", 1000, "kilomet(?:er|re)s?|km", "キロ(?!グ)|킬로(?!그)"],
  ["distance", 1, "met(?:er|re)s?|m(?!²)", "メートル|미터"],
  ["distance", 1609.344, "miles?", "マイル|마일"],
  ["distance", 0.3048, "feet|foot|ft", "フィート|피트"],
  [
    "people",
    1,
    "people|persons?|adults?|child(?:ren)?|kids?|travell?ers?|guests?|passengers?|of (?:us|you)",
    "[人名명]|인(?![치상하])|사람",
  ],
  ["count", 1, "stops?|stations?|transfers?|changes?|times", "[駅回件個点台枚軒本]|[かヶカ箇]所|정거장|[개건회곳대장]"],
];
const UNIT = new RegExp(
  // One word may stand before a plural: "30 business days".
  `[*_]{0,2}[ -]?(?:(?!(?:an?d?|or|for|in|of|the|on|at|to|per|by) )[a-z]{2,12} (?=[a-z]+s\\b))??(?:${UNITS.map(
    ([, , latin, other]) => `(${latin && `(?:${latin})(?![a-z])|`}${other})`,
  ).join("|")})`,
  "iy",
);
const PLURAL = / (?:[a-z]{3,12} )?(?!(?:was|has|does|this|its|as|is|plus|minus|less|unless)\b)[a-z]{2,}s\b/y;
/** Words that state a quantity without a numeral, each with its kind and value. */
const WORDS: [RegExp, Kind, number][] = [
  [/\b(?:half an hour|a half[ -]hour)\b/gi, "duration", 30],
  [/\ban hour and a half\b/gi, "duration", 90],
  [/\ban hour\b/gi, "duration", 60],
  [/\bhalf[ -](?:a )?(?:day|year)\b|半[日年]|반나절/gi, "plain", 0],
  [/\ba fortnight\b/gi, "duration", 14 * DAY],
  [/\b(?:a week|weekly)\b|일주일/gi, "duration", 7 * DAY],
  [/\b(?:a month|monthly)\b/gi, "duration", 30 * DAY],
  [/\b(?:a year|annual(?:ly)?)\b/gi, "duration", 360 * DAY],
  [/(?<!and a )\bhalf\b|半[額分]|절반|반값/gi, "share", 50],
  [/\b(?:a|one)[ -]quarter\b/gi, "share", 25],
  [/\b(?:twice|doubled?|both|round[ -]trip|return)\b|往復|왕복/gi, "plain", 2],
  [/\bnoon\b|正午|정오/gi, "time", 720],
  [/\bmidnight\b|자정/gi, "time", 0],
];

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = `(?:${MONTHS.join("|")})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\b\\.?`;
const DAY_OF_MONTH = String.raw`\d{1,2}(?:st|nd|rd|th)?\b`;
const DATES = [
  String.raw`(?<year>\d{4})[-/.] ?(?<month>\d{1,2})[-/.] ?(?<day>\d{1,2})`,
  String.raw`(?:(?<year>\d{1,4}) ?[年년] ?)?(?<month>\d{1,2}) ?[月월](?: ?(?<day>\d{1,2}) ?[日일])?`,
  String.raw`(?<day>${DAY_OF_MONTH})(?: of)? (?<month>${MONTH})(?:,? (?<year>\d{4}))?`,
  String.raw`\b(?<month>${MONTH}) (?:(?<day>${DAY_OF_MONTH})(?:,? (?=\d{4}))?|(?=\d{4}))(?<year>\d{4})?`,
  String.raw`\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}|(?:19|20)\d\d ?[年년]|(?:令和|平成|昭和) ?\d{1,2}年`,
  String.raw`(?<month>1[0-2]|0?[1-9])/(?<day>[0-3]?\d)`,
].map((pattern) => new RegExp(`(?<!\\d)(?:${pattern})(?!\\d)`, "gi"));
const TIME =
  /(?<![\d.:,])(?:(?:午[前後]|오[전후]) ?)?(\d{1,2})(?::([0-5]\d)(?::\d\d)?(?!\d)|(?:\.([0-5]\d))?(?= ?(?:[ap]\.?m\b|o['’]clock))| ?[時시](?![間간])(?: ?(\d{1,2}) ?[分분]| ?([半반]))?)(?: ?[ap](?:m\b|\.m\.))?/gi;

/**
 * These mark a number as a label and not a quantity: the number of a clause, a page, a line or a list item, or a part
 * of a code.
 */
const LABEL_BEFORE =
  /(?:[a-wyz#§]|[a-z]-|\d[./]|§ |\b(?:sections?|clauses?|articles?|paragraphs?|pages?|steps?|exit|line|platform|route|option|no\.) |\bday |第|(?<![가-힣])제 ?)$/i;
const LABEL_AFTER = /^(?:(?:st|nd|rd|th)\b|\.\d|[条項号章番조항호번])/;
const LIST_NUMBER = /(?:^|\n)[ #*(]*$/;

/** Finds every number that measures or counts something in English, Japanese or Korean text, in order. */
export function findQuantities(text: string): Quantity[] {
  const found: Quantity[] = [];
  const taken = new Uint8Array(text.length);
  // The first match to take a stretch of text keeps it, so the order of the searches below matters. A match with no
  // kind only keeps later ones out.
  const take = (index: number, end: number, kind?: Kind, value = 0, unit = 1, currency: string | null = null) => {
    if (taken.subarray(index, end).includes(1)) return;
    taken.fill(1, index, end);
    if (kind) found.push({ kind, value, unit, currency, text: text.slice(index, end), index, end });
  };
  const folded = foldWidth(text);
  const takeAll = (pattern: RegExp, kind?: Kind, read?: (match: RegExpExecArray) => number) => {
    for (const match of matchesIn(folded, pattern))
      take(match.index, match.index + match[0].length, kind, read?.(match));
  };

  const numbers = findNumbers(folded);
  takeAll(CITATION);
  takeAll(/https?:\/\/\S+|\[\d{1,2}\]|十分(?=[なにで])|一時|一日中/g);
  for (const { value, currency, index, text: words } of amountsAmong(numbers, text))
    take(index, index + words.length, "money", value, 1, currency);
  for (const pattern of DATES) takeAll(pattern, "date", readDate);
  takeAll(TIME, "time", readTime);
  for (const [pattern, kind, value] of WORDS) takeAll(pattern, kind, () => value);
  for (const number of numbers) {
    const { index } = number;
    // After a number with no currency, "m" is a metre and not a million.
    const metres = /\dm$/.test(folded.slice(index, number.end));
    const [value, end] = metres ? [number.value / number.scale, number.end - 1] : [number.value, number.end];
    const [before, after] = [folded.slice(Math.max(0, index - 12), index), folded.slice(end, end + 3)];
    if (LABEL_BEFORE.test(before) || LABEL_AFTER.test(after) || (LIST_NUMBER.test(before) && /^[.)]/.test(after)))
      continue;
    UNIT.lastIndex = PLURAL.lastIndex = end;
    const [name, ...rows] = UNIT.exec(folded) ?? [];
    const [kind, size = 1] = UNITS[rows.findIndex(Boolean)] ?? [];
    if (name && kind) take(index, end + name.length, kind, value * size, size);
    // Japanese and Korean leave the currency out of a large sum: 900만.
    else if (/^\d.*[万億만억]$/.test(folded.slice(index, end)) && value >= 1e5) take(index, end, "money", value);
    else {
      // In "Rule 12 says", the word after the number is a verb.
      const plural = /\b[A-Z][a-z]{3,} $/.test(before) ? "" : (PLURAL.exec(folded)?.[0] ?? "");
      take(index, end + plural.length, plural ? "things" : "plain", value);
    }
  }
  return joinDurations(
    text,
    found.sort((a, b) => a.index - b.index),
  );
}

/**
 * Returns days since 1970, or NaN if the date names no single day. A missing year is taken as 2000, which has a
 * February 29.
 */
function readDate({ groups: { year = "", month = "", day = "" } = {} }: RegExpExecArray): number {
  const index = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  return Date.UTC(year.length === 4 ? Number(year) : 2000, index, Number.parseInt(day, 10)) / (DAY * 60_000);
}

function readTime([whole, hour, ...minutes]: RegExpExecArray): number {
  const minute = minutes.find(Boolean) ?? "0";
  const afternoon = /p|後|후/i.test(whole) && Number(hour) < 12 ? 12 : 0;
  return (Number(hour) + afternoon) * 60 + (/\d/.test(minute) ? Number(minute) : 30);
}

/** "1 hour 30 minutes" and "1時間半" are one duration each. */
function joinDurations(text: string, quantities: Quantity[]): Quantity[] {
  const joined: Quantity[] = [];
  for (const next of quantities) {
    const last = joined.at(-1);
    const follows = last?.kind === "duration" && next.kind === "duration" && next.value < last.unit;
    if (follows && /^(?: ?| and )$/.test(text.slice(last.end, next.index)))
      Object.assign(last, {
        value: last.value + next.value,
        unit: next.unit,
        end: next.end,
        text: text.slice(last.index, next.end),
      });
    else if (next.kind === "duration" && /^(?:半| ?반(?![가-힣]{2}))/.test(text.slice(next.end, next.end + 4)))
      joined.push({ ...next, value: next.value + next.unit / 2 });
    else joined.push(next);
  }
  return joined;
}
