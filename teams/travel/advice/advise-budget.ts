import type { Figure, Finding } from "plenum-agents";
import { digits, type Wording } from "../language.ts";
import { partyFare } from "../transit/party-fare.ts";
import { HALF_DAY_MINUTES } from "../trip/plan-day.ts";
import { faresOf, planRides, startOf } from "../trip/plan-rides.ts";
import { placesElsewhere, placesToSee, type Trip } from "../trip/trip.ts";
import { assumedMark, estimateMark, partyNote, sourceOf, unknownFinding, unknownNote } from "./notes.ts";
import { appetite, estimateBudget, type Items, splitBudget, totalOf, USUAL } from "./split-budget.ts";

type Money = (value: number) => string;

/**
 * Splits the trip's budget, or estimates one if none was given. The first finding's `data` is the result. A sum in
 * another currency is split in that currency, and never converted.
 */
export function adviseBudget(trip: Trip, words: Wording): Finding[] {
  const { say, yen, sentences } = words;
  const elsewhere = placesElsewhere(trip);
  if (elsewhere.length) return unknownFinding(elsewhere, words);

  const { budget, currency = "JPY", budgetPer = "", days } = trip.facts;
  const fares = transportOf(trip, words);
  const meals = mealsOf(trip);
  const usual = estimateBudget(trip.party, fares.yen, meals);
  const span = spanOf(trip, words);
  const expected = yen(totalOf(usual));
  const estimate = say(
    `Expect about ${expected} for ${span}, without admission.`,
    `${span}の費用の目安は、入場料を除いて約${expected}です。`,
    `${span} 예상 비용은 입장료를 빼고 약 ${expected}입니다.`,
  );
  const finding = (lead: string, items: Items, money: Money, note: string, caveat?: string): Finding => ({
    source: sourceOf(say("Trip budget", "旅の予算", "여행 예산"), words),
    text: sentences(
      lead,
      describeItems(items, money, days, words),
      note,
      partyNote(trip.party, words),
      extrasNote(trip, words),
    ),
    caveat: sentences(unknownNote([trip.origin, ...placesToSee(trip)], words), caveat),
    data: { total: totalOf(items), currency: money === yen ? "JPY" : currency, items },
    figure: barsOf(items, money, words),
  });
  if (!budget) return [finding(estimate, usual, yen, fares.note)];

  const heads = budgetPer.includes("person") ? trip.party.adults + trip.party.childAges.length : 1;
  const times = heads * (budgetPer.includes("day") ? days : 1);
  const total = Math.round(budget * times);
  const money: Money = currency === "JPY" ? yen : (value) => `${digits(value)} ${currency}`;
  const product = times > 1 && `${money(budget)} × ${times} = ${money(total)}${say(".", "。", ".")}`;
  if (money === yen) {
    const lead = sentences(verdict(total, fares.yen, meals, trip, words), product);
    return [finding(lead, splitBudget(total, fares.yen), yen, fares.note)];
  }
  const caveat = say(
    `No exchange rate is known, so this team cannot say whether ${money(total)} is enough.`,
    `為替レートが不明のため、${money(total)}で足りるかは判断できません。`,
    `환율을 몰라 ${money(total)}로 충분한지는 판단할 수 없습니다.`,
  );
  const note = say(
    "That split is by usual shares, not real fares.",
    "この配分は一般的な割合で、実際の運賃ではありません。",
    "이 배분은 일반적인 비율이며 실제 요금이 아닙니다.",
  );
  return [finding(sentences(estimate, product), splitBudget(total), money, note, caveat)];
}

const isHalfDay = ({ days: [first] }: Trip) => first !== undefined && first.end - first.start <= HALF_DAY_MINUTES;

/** Counts lunch and dinner for a whole day, and one meal for half a day. */
const mealsOf = (trip: Trip) => 2 * trip.facts.days - Number(isHalfDay(trip));

function spanOf(trip: Trip, { say }: Wording): string {
  const { days } = trip.facts;
  if (days > 1) return say(`${days} days`, `${days}日間`, `${days}일간`);
  return isHalfDay(trip) ? say("half a day", "半日", "반나절") : say("one day", "1日", "하루");
}

/**
 * Adds up the fares of the rides that the transport specialist shows, and an allowance for each day that has no ride.
 */
function transportOf(trip: Trip, words: Wording): { yen: number; note: string } {
  const { say, name, yen, sentences } = words;
  const rides = planRides(trip);
  const [ride] = rides;
  const daysRidden =
    trip.days.length > 1 ? rides.filter(({ day }) => day !== undefined).length : Math.min(1, rides.length);
  const daily = partyFare({ adult: USUAL.transport, child: USUAL.transport / 2 }, trip.party);
  const [fares, allowance] = [faresOf(rides), daily * (trip.facts.days - daysRidden)];
  const start = startOf(trip);
  const from = name(start.names) + assumedMark(start !== trip.origin, words);
  const to = ride && rides.length === 1 ? name(ride.to.names) : say("each place", "各目的地", "각 목적지");
  const isEstimate = rides.some(({ journeys }) => journeys[0]?.fare.estimated);
  const mark = estimateMark(isEstimate, words);
  // The fares' sum is not repeated here, or a small model gives it as the cost of the day.
  const note = sentences(
    ride &&
      say(
        `Transport counts the party's fares from ${from} to ${to} and back${mark}.`,
        `交通費には${from}〜${to}の全員の往復運賃を含みます${mark}。`,
        `교통비에는 ${from}~${to} 일행 왕복 요금이 포함됩니다${mark}.`,
      ),
    allowance > 0 &&
      say(
        `Where no journey is known, transport is an allowance of ${yen(daily)} a day.`,
        `経路が不明な日の交通費は1日${yen(daily)}の目安です。`,
        `경로를 모르는 날의 교통비는 하루 ${yen(daily)} 어림값입니다.`,
      ),
  );
  return { yen: fares + allowance, note };
}

/** Says whether a total in yen pays for the fares and the meals. */
function verdict(total: number, fares: number, meals: number, trip: Trip, words: Wording): string {
  const { say, yen } = words;
  const [sum, span] = [yen(total), spanOf(trip, words)];
  if (total < fares) {
    const short = yen(fares - total);
    return say(
      `Not enough: ${sum} cannot cover the fares of ${yen(fares)}. It is ${short} short, before any food.`,
      `予算不足：${sum}では運賃${yen(fares)}を払えません。食事の前に${short}足りません。`,
      `예산 부족: ${sum}으로는 교통비 ${yen(fares)}을 낼 수 없습니다. 식비를 빼고도 ${short}이 모자랍니다.`,
    );
  }
  const cheapest = Math.round(appetite(trip.party) * USUAL.cheapestMeal * meals);
  if (splitBudget(total, fares).meals >= cheapest) {
    return say(
      `${sum} covers trains and meals for ${span}, without admission.`,
      `${sum}で${span}の電車代と食事代は足ります（入場料は別）。`,
      `${sum}이면 ${span} 교통비와 식비는 충분합니다(입장료 별도).`,
    );
  }
  return say(
    `${sum} is tight for ${span}: even cheap meals for the party cost about ${yen(cheapest)}.`,
    `${sum}では${span}は厳しめで、安い食事でも全員で約${yen(cheapest)}かかります。`,
    `${sum}은 ${span} 예산으로 빠듯하며, 저렴한 식사도 일행 전체 약 ${yen(cheapest)}이 듭니다.`,
  );
}

const partsOf = (items: Items, { say }: Wording): [string, number][] => [
  [say("transport", "交通費", "교통비"), items.transport],
  [say("meals", "食事", "식비"), items.meals],
  [say("snacks", "おやつ", "간식비"), items.snacks],
  [say("reserve", "予備費", "예비비"), items.reserve],
];

function describeItems(items: Items, money: Money, days: number, words: Wording): string {
  const { say, sentences } = words;
  const parts = partsOf(items, words).map(([label, value]) => label + say(" ", "", " ") + money(value));
  const daily = money(Math.floor(totalOf(items) / days));
  return sentences(
    `${money(totalOf(items))} = ${parts.join(" + ")}${say(".", "。", ".")}`,
    days > 1 && say(`That is about ${daily} a day.`, `1日あたり約${daily}です。`, `하루에 약 ${daily}입니다.`),
  );
}

const barsOf = (items: Items, money: Money, words: Wording): Figure => ({
  kind: "bars",
  title: money(totalOf(items)),
  bars: partsOf(items, words).map(([label, value]) => ({ label, value, text: money(value) })),
});

function extrasNote(trip: Trip, { say, name, list, yen, sentences }: Wording): string {
  const prices = placesToSee(trip).flatMap(({ sight }) => {
    if (!sight || sight.admission === 0) return [];
    const price = sight.admission
      ? say(
          `about ${yen(sight.admission)} an adult`,
          `大人約${yen(sight.admission)}`,
          `어른 약 ${yen(sight.admission)}`,
        )
      : say("price not known", "料金不明", "요금 미상");
    return `${name(sight.names)}${say(": ", "：", ": ")}${price}`;
  });
  const known = list(prices);
  return sentences(
    say(
      `Admission and shopping are extra${known && ` (${known})`}.`,
      `入場料・買い物は別${known && `（${known}）`}。`,
      `입장료·쇼핑 별도${known && `(${known})`}.`,
    ),
    trip.facts.days > 1 &&
      say(
        "So are hotels, breakfasts and flights.",
        "宿泊費・朝食・航空券も別です。",
        "숙박비·아침 식사·항공권도 별도입니다.",
      ),
  );
}
