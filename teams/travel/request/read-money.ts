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
  after: /^(?: more\b|を?(?:増や|追加|足し)|[을를]? ?(?:더|추가|늘[려리]|올[려리]))/i,
};
const LOWER = {
  before: /\b(?:cut|reduce|lower|decrease|down)(?: \w+){0,2} by $/i,
  after: /^(?: less\b|を?(?:減ら|下げ)|[을를]? ?(?:덜|줄[여이]|깎))/i,
};
/** Not the dash of a range, or of a list. */
const MINUS = /(?:(?<![\w\n円엔])[-−]|(?:\bminus|マイナス|마이너스) ?)$/i;
/** "A budget of 8000", "予算は1万", "make it 5k": a sum with no currency, where only money could stand. */
const BARE_SUM =
  /((?:budget(?: is| of| to|:)?(?: about| around| only)?|make it|予算[はがを:]?|예산[은이을:]?) ?-?)(\d[\d,.]{0,12}(?:[万千만천]\d{0,4}[千천]?|k\b)|\d{1,3}(?:,\d{3}){1,3}|\d{3,9})(?![\d年년])/gi;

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
  const text = folded.replace(BARE_SUM, (whole: string, cue: string, sum: string, index: number) => {
    const { after } = around(folded, index, index + whole.length);
    return findAmounts(sum + after)[0]?.index === 0 ? whole : `${cue}¥${sum}`;
  });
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
  return chosen ? moneyOf(chosen.amount, chosen.words, earlier) : earlier;
}
