import { type Amount, findAmounts } from "plenum-agents";
import { around, isRejected } from "./fold.ts";

export interface Money {
  /** Negative where the request writes it so. */
  value: number;
  /** An ISO 4217 code, or the request's own words where they name none. */
  currency: string;
  perPerson: boolean;
}

/** Tested on the clause with a space in place of the sum. */
const BUDGET =
  /budget|total|in all|\bhave\b|spend|limit|enough|afford|\b(?:will|would|can|does) {2}|予算|合計|全部で|以内|あれば|足り|예산|총|이내| (?:이면|으로)|충분/i;
/** The price of one thing, which is not the day's total. */
const ITEM =
  /\b(?:hotel|room|flights?|tickets?|admission|lunch|dinner|souvenirs?|pass|fare)\b|ホテル|宿|航空券|チケット|入場|ランチ|昼食|土産|運賃|호텔|숙[소박]|항공|티켓|입장|점심|기념품/i;
const PER_PERSON = {
  before:
    /(?:(?:[1一]人|ひとり)(?:あたり|当たり|につき)?の?(?:予算)?は?|(?:인당|1인|명당|각자)(?: 예산은?)?|per[- ]person(?: budget)?(?: is| of|:)?|each (?:have|has)) ?$/i,
  after: /^(?: ?(?:each|apiece|pp|(?:per|a|\/) ?(?:person|head))\b|ずつ|\/人|씩)/i,
};
const RAISE = {
  before: /\b(?:add|another|extra|(?:raise|increase|up)(?: \w+){0,2} by) $/i,
  after: /^(?: more\b|(?:を|だけ)?(?:増や|追加|足し)|[을를만]? ?(?:더|추가|늘[려리]|올[려리]))/i,
};
const LOWER = {
  before: /\b(?:cut|reduce|lower|decrease|down)(?: \w+){0,2} by $/i,
  after: /^(?: less\b|(?:を|だけ)?(?:減ら|下げ)|[을를만]? ?(?:덜|줄[여이]|깎))/i,
};
/** Not the dash of a range, or of a list. */
const MINUS = /(?:(?<![\w\n円엔])[-−]|(?:\bminus|マイナス|마이너스) ?)$/i;
/** Before a sum with no currency: "a budget of 8000", "予算は1万", "make it 5k". */
const ONLY_MONEY = /(?:budget(?: is| of| to|:)?(?: about| around| only)?|make it|予算[はがを:]?|예산[은이을:]?) ?-?$/i;
const NUMBER =
  /(?<![\w,./])(?:\d[\d,.]{0,12}(?:[万千만천]\d{0,4}[千천]?|k\b)|\d{1,3}(?:,\d{3}){1,3}|\d{3,9}|(?<![가-힣])(?:[일이삼사오육칠팔구]?만 ?)?[이삼사오육칠팔구]천)(?![\d年년])/gi;
/** With no such words, a round number is a sum where it counts nothing else. */
const ROUND = /(?:[万千만천k]|\d,?\d00)$/i;
const NO_UNIT =
  /^(?:$|[,.?!、。\n]|[でだにし]|なら|以[内下]|まで|으?로|이?면|밖에| (?:instead|for|in|total|each|to|max|then|please|enough|only)\b)/i;
const AT_A_TIME = /\b(?:at|by|from|until|since|in) $/i;
/** "Between 5000 and 8000 yen" is a range, and not two clauses. */
const BETWEEN = /\b(between \S{1,12}(?: yen)?) and /gi;
/** Yen have no decimals, so this full stop groups thousands. */
const DOTTED = /(?<=¥\d{1,3})\.(?=\d{3}\b)|(?<=\d)\.(?=\d{3} ?(?:yen|jpy|円|엔))/gi;
/** Said of the budget, or of nothing but "it". Half of it that goes on one thing leaves the whole as it is. */
const SCALES: [RegExp, number][] = [
  [
    /\b(?:half (?:of )?(?:that|the (?:budget|money)|as much)|halve (?:it|that|the budget)|(?:it|that|budget) (?:in|by) half)\b(?! (?:\w+ )?(?:on|for|time|day)\b)|(?:^|予算[をはが]?|それ[をの]|その|[、。])(?:半分|半額)|(?:^|예산[을은이]? ?|그 ?)(?:절반|반으로)/i,
    0.5,
  ],
  [
    /\b(?:double|twice) (?:it|that|as much|the (?:budget|money))\b(?! (?:\w+ )?(?:on|for|time)\b)|(?:^|予算[をはが]?|それ[をの]|その|[、。])(?:[2二]倍|倍に)|(?:^|예산[을은이]? ?|그 ?)(?:두|2) ?배/i,
    2,
  ],
];

/** Gives each bare sum the yen sign or word. */
function withCurrency(text: string): string {
  const hasAmounts = findAmounts(text).length > 0;
  return text.replace(NUMBER, (sum: string, index: number) => {
    const { before, after } = around(text, index, index + sum.length);
    const isRound = !hasAmounts && ROUND.test(sum) && NO_UNIT.test(after) && !AT_A_TIME.test(before);
    const isBare = (isRound || ONLY_MONEY.test(before)) && findAmounts(sum + after)[0]?.index !== 0;
    return isBare ? (/^\d/.test(sum) ? `¥${sum}` : `${sum}엔`) : sum;
  });
}

const clauseAround = ({ before, after }: ReturnType<typeof around>) =>
  `${before.split(/[.,](?!\d)|[;!?\n。、]|\band\b/).at(-1)} ${after.split(/[.,](?!\d)|[;!?\n。、]|\b(?:and|including|for)\b/)[0]}`;

function moneyOf({ value, currency, text }: Amount, words: ReturnType<typeof around>, earlier?: Money): Money {
  const fits = (cue: typeof RAISE) => cue.before.test(words.before) || cue.after.test(words.after);
  const money = { value, currency: currency ?? text.replace(/[\d,.]/g, "").trim(), perPerson: fits(PER_PERSON) };
  const isMinus = MINUS.test(words.before);
  const sign = Number(fits(RAISE)) - Number(fits(LOWER) || isMinus);
  if (!sign || earlier?.currency !== money.currency) return { ...money, value: isMinus ? -value : value };
  return { ...earlier, value: Math.max(0, earlier.value + sign * value) };
}

/** The budget of a folded request, over that of the requests before it. */
export function readMoney(folded: string, earlier?: Money): Money | undefined {
  const written = folded.replace(DOTTED, ",").replace(BETWEEN, "$1 to ");
  const text = withCurrency(written);
  const sums = findAmounts(text)
    .map((amount) => {
      const words = around(text, amount.index, amount.index + amount.text.length);
      const clause = clauseAround(words);
      return { amount, words, budget: BUDGET.test(clause), item: ITEM.test(clause) };
    })
    .filter(({ words, budget, item }) => !isRejected(words) && (budget || !item));
  // Of "$100 (15,000 yen)", the yen are of use. Of "from 8,000 yen to 5,000 yen", and of a range, the last counts.
  const inYen = sums.filter(({ amount }) => amount.currency === "JPY");
  const candidates = inYen.length > 0 ? inYen : sums;
  const chosen = candidates.findLast(({ budget }) => budget) ?? candidates.at(-1);
  if (!chosen) {
    const [, scale = 1] = SCALES.find(([words]) => words.test(text)) ?? [];
    return earlier && { ...earlier, value: earlier.value * scale };
  }
  // A bare sum is in the currency of the one before.
  const currency = earlier && findAmounts(written).length === 0 ? earlier.currency : chosen.amount.currency;
  return moneyOf({ ...chosen.amount, currency }, chosen.words, earlier);
}
