import { matchesIn } from "./matches-in.ts";

export interface FoundNumber {
  value: number;
  /** The multiplier of its last word: 10,000 in `3万`, 1,000,000 in `2 million`, and 1 if it has none. */
  scale: number;
  index: number;
  end: number;
}

const ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen";
const SMALL_WORDS = `${ONES} seventeen eighteen nineteen`.split(" ");
const TENS_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const KOREAN_WORDS = "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열".split(" ");
/** Japanese contracts and receipts use these numerals, which cannot be altered by adding a stroke. */
const FORMAL = { 壱: "一", 弐: "二", 参: "三", 伍: "五", 拾: "十", 阡: "千", 萬: "万" };
const VALUES = new Map<string, number>([
  ["a", 1],
  ["half", 0.5],
  ...KOREAN_WORDS.map((word, index) => [word, index + 1] as const),
  ...SMALL_WORDS.map((word, index) => [word, index + 1] as const),
  ...TENS_WORDS.map((word, index) => [word, (index + 2) * 10] as const),
  ...["〇一二三四五六七八九", "영일이삼사오육칠팔구"].flatMap((row) =>
    [...row].map((digit, at) => [digit, at] as const),
  ),
]);
const UNITS = new Map(
  Object.entries({
    "十 십": 10,
    "百 백 hundred": 100,
    "千 천": 1000,
    "thousand k": 1000,
    "万 만": 1e4,
    "million m mn mm": 1e6,
    "億 억": 1e8,
    "lakh lakhs": 1e5,
    "crore crores": 1e7,
    "billion b bn": 1e9,
    "兆 조 trillion": 1e12,
  }).flatMap(([words, unit]) => words.split(" ").map((word) => [word, unit] as const)),
);
/** These multiply one digit. Every other unit multiplies all that stands before it. */
const MINOR_UNIT = /^(?:[十百千십백천]|hundred)$/;

const DIGITS = `(?:${[
  String.raw`\d{1,3}(?:,\d{2}){0,4}(?:,\d{3}){1,5}(?:\.\d{1,6})?`,
  String.raw`\d{1,3}(?:[\u00a0\u2009\u202f]\d{3}){1,5}(?:[.,]\d{1,2})?`,
  String.raw`\d{1,3}(?:['’]\d{3}){1,5}(?:\.\d{1,2})?`,
  // A plain space may also separate two numbers, as in "day 2 500 yen". It groups digits only before a 0 or in a sum of
  // euros.
  String.raw`\d{1,3}(?= 0\d\d|(?: \d{3}){1,5}(?:,\d\d)? ?€)(?: \d{3}){1,5}(?:,\d{2})?`,
  String.raw`\d{1,3}(?:\.\d{3}){1,5},\d{1,2}`,
  String.raw`\d{1,3}(?:\.\d{3}){2,5}`,
  String.raw`\d{1,9},\d{2}(?= ?(?:€|eur))`,
  String.raw`(?<=€ ?)\d{1,9},\d{2}`,
  String.raw`\d{1,15}(?:\.\d{1,6})?`,
].join("|")})(?!\\d)`;
const KANJI = "[〇一二三四五六七八九]";
const HANGUL = "[일이삼사오육칠팔구]";
const SCALE_WORD = "(?:hundred|thousand|million|billion|trillion|lakhs?|crores?)";
const WORD = `(?:${[...TENS_WORDS, ...SMALL_WORDS].join("|")})\\b`;

const JAPANESE = `(?:(?:${DIGITS} ?|${KANJI})?[十百千万億兆]){1,12}(?:${DIGITS}|${KANJI}{1,4})?|${KANJI}{1,12}`;
// Each Korean digit is also a common syllable (사원 is an employee, not 4 won), so a numeral needs a unit.
const KOREAN_GROUP = `(?:(?:${DIGITS} ?|${HANGUL})?[십백천만억]|(?:${DIGITS}|${HANGUL})조(?= ?(?:\\d{1,4}[천억]|원|엔)))`;
const KOREAN = `(?:(?=\\d)|(?<![가-힣]))${KOREAN_GROUP}(?: ?${KOREAN_GROUP}){0,11}(?:(?: ?${DIGITS}|${HANGUL})(?= ?(?:원|엔|달러|유로)))?`;
const ENGLISH = `\\b(?:${WORD}|a(?= ${SCALE_WORD}))(?:[ -](?:${WORD}|${SCALE_WORD}\\b(?: and(?= ${WORD}))?)){0,16}(?: and a half)?`;
const KOREAN_WORD = `(?<![가-힣])(?:${KOREAN_WORDS.join("|")})(?= (?:명|사람|시간|개|달|정거장|곳))`;
const WESTERN = `${DIGITS}(?:[ -]?${SCALE_WORD}\\b|(?:k|mm|mn|m|bn|b)\\b| (?:bn|mn)\\b)?`;
const NUMBER = new RegExp(
  `(?<!\\d)(?:${KOREAN}|(?<![数何幾十百千万])(?:${JAPANESE})|${WESTERN}|${ENGLISH}|${KOREAN_WORD})`,
  "gi",
);
const PART = new RegExp(`${DIGITS}|\\d{1,9},\\d{2}|${KANJI}+|[a-z]+|[^\\s-]`, "g");

/** Turns full-width digits, letters and signs, and formal numerals, into their usual forms. Every character keeps its index. */
export const foldWidth = (text: string): string =>
  text
    .replace(/[\uff01-\uff5e\uffe0\uffe1\uffe5\uffe6\u3000\u2f00-\u2fd5]/g, (character) => character.normalize("NFKC"))
    .replace(
      /[壱弐参伍拾阡萬](?=[壱弐参伍拾阡萬一二三四五六七八九十百千万円])/g,
      (numeral) => FORMAL[numeral as keyof typeof FORMAL],
    );

/** Finds the numbers that are written in digits, or in English, Japanese or Korean words. */
export function findNumbers(text: string): FoundNumber[] {
  return matchesIn(foldWidth(text), NUMBER).map(({ 0: numeral, index }) => ({
    ...readNumeral(numeral.toLowerCase()),
    index,
    end: index + numeral.length,
  }));
}

function readNumeral(numeral: string): Pick<FoundNumber, "value" | "scale"> {
  if (/^[\d.,'’\s]+$/.test(numeral)) return { value: readDigits(numeral), scale: 1 };
  if (KOREAN_WORDS.includes(numeral)) return { value: readWord(numeral), scale: 1 };
  let [total, group, pending, scale] = [0, 0, 0, 1];
  for (const part of numeral.replace("a half", "half").match(PART) ?? []) {
    const unit = UNITS.get(part);
    if (!unit) {
      pending += /^\d/.test(part) ? readDigits(part) : readWord(part);
      scale = 1;
      continue;
    }
    if (MINOR_UNIT.test(part)) group += (pending || 1) * unit;
    else [total, group] = [total + (group + pending || 1) * unit, 0];
    scale = pending ? unit : scale * unit;
    pending = 0;
  }
  return { value: Number((total + group + pending).toPrecision(15)), scale };
}

const readWord = (word: string): number =>
  VALUES.get(word) ?? Number([...word].map((digit) => (word === "and" ? 0 : VALUES.get(digit))).join(""));

function readDigits(digits: string): number {
  const european = /,\d{1,2}$|\.\d{3}\./.test(digits);
  return Number(european ? digits.replace(/[.\s]/g, "").replace(",", ".") : digits.replace(/[,'’\s]/g, ""));
}
