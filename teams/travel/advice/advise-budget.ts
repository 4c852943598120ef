import type { Finding } from "plenum-agents";
import { digits, type Wording, wording } from "../language.ts";
import type { Trip } from "../request/read-trip.ts";
import { partyFare } from "../transit/party-fare.ts";
import { journeysFor, onNetwork } from "./journeys-for.ts";
import { partyNote, placeOf, sourceOf, unknownFinding, unknownNote } from "./notes.ts";
import { appetite, estimateBudget, type Items, splitBudget, totalOf, USUAL } from "./split-budget.ts";

type Fares = { yen: number; note: string };

/** The return fare of the journey that the transport tool puts first. */
function faresOf(trip: Trip, { say, name, yen }: Wording): Fares | undefined {
  const { origin, destination } = trip;
  if (!onNetwork(origin) || !onNetwork(destination) || destination.kind === "city") return undefined;
  const [best] = journeysFor(origin, destination, trip);
  const [from, to] = [name(origin.names), name(destination.names)];
  const fare = best?.returnFare ?? 0;
  const estimate = best?.journey.fare.estimated ? say(" (estimate)", "（概算）", "(추정)") : "";
  const note = say(
    `Transport is the party's return fare from ${from} to ${to}${estimate}, ${yen(fare)}.`,
    `交通費は${from}〜${to}の全員の往復運賃${estimate}${yen(fare)}。`,
    `교통비는 ${from}~${to} 일행 왕복 요금${estimate} ${yen(fare)}.`,
  );
  return { yen: fare, note };
}

function describeItems(items: Items, money: (value: number) => string, { say }: Wording): string {
  const parts = [
    say("transport ", "交通費", "교통비 ") + money(items.transport),
    say("meals ", "食事", "식비 ") + money(items.meals),
    say("snacks ", "おやつ", "간식비 ") + money(items.snacks),
    say("reserve ", "予備費", "예비비 ") + money(items.reserve),
  ];
  return `${money(totalOf(items))} = ${parts.join(" + ")}${say(".", "。", ".")}`;
}

/** Whether a total in yen pays for the fares and a meal in Tokyo. */
function verdict(total: number, fares: number | undefined, { party }: Trip, { say, yen }: Wording): string {
  if (fares !== undefined && total < fares) {
    const short = yen(fares - total);
    return say(
      `Not enough: ${yen(total)} cannot cover the fares of ${yen(fares)}. It is ${short} short, before any food.`,
      `予算不足：${yen(total)}では運賃${yen(fares)}を払えません。食事の前に${short}足りません。`,
      `예산 부족: ${yen(total)}으로는 교통비 ${yen(fares)}을 낼 수 없습니다. 식비를 빼고도 ${short}이 모자랍니다.`,
    );
  }
  const meal = Math.round(appetite(party) * USUAL.cheapestMeal);
  if (splitBudget(total, fares).meals >= meal)
    return say("It covers the trains and a meal.", "運賃と食事1回に足ります。", "교통비와 한 끼에 충분합니다.");
  return say(
    `Too tight: even a cheap meal for the party costs about ${yen(meal)}.`,
    `予算は厳しめです。安い食事でも全員で約${yen(meal)}かかります。`,
    `예산이 빠듯합니다. 저렴한 식사도 일행 전체 약 ${yen(meal)}이 듭니다.`,
  );
}

function admissionNote({ destination }: Trip, { say, name, yen }: Wording): string {
  const sight = destination?.sight;
  const price = sight?.admission
    ? `${name(sight.names)} ${say("about ", "大人約", "어른 약 ")}${yen(sight.admission)}`
    : "";
  return say(
    `Admission and shopping are extra${price && ` (${price} an adult)`}.`,
    `入場料・買い物は別${price && `（${price}）`}。`,
    `입장료·쇼핑 별도${price && `(${price})`}.`,
  );
}

function estimate(trip: Trip, fares: Fares | undefined, words: Wording): [Items, string] {
  const { say, yen, sentences } = words;
  const allowance = partyFare({ adult: USUAL.transport, child: USUAL.transport / 2 }, trip.party).total;
  const items = estimateBudget(trip.party, fares?.yen ?? allowance);
  const text = sentences(
    say(
      "Estimated cost of a half day in Tokyo with one meal:",
      "東京で半日（食事1回）の費用の目安：",
      "도쿄 반나절(식사 1회) 예상 비용:",
    ),
    describeItems(items, yen, words),
    fares?.note ??
      say(
        "No journey is known, so transport is an allowance.",
        "経路が不明のため、交通費は目安です。",
        "경로를 몰라 교통비는 어림값입니다.",
      ),
    partyNote(trip.party, words),
    admissionNote(trip, words),
  );
  return [items, text];
}

/** The first finding's data is the budget. A sum in another currency is split as it stands, and never converted. */
export function adviseBudget(trip: Trip): Finding[] {
  const words = wording(trip.language);
  const { say, yen, sentences } = words;
  const source = sourceOf(say("Day budget", "1日の予算", "하루 예산"), words);
  const finding = (items: Items, text: string, currency = "JPY") => ({
    source,
    text,
    data: { total: totalOf(items), currency, items },
  });
  const { money, party } = trip;
  const place = placeOf(trip);
  const elsewhere = place?.kind === "unknown" ? [place] : [];
  const inTokyo = elsewhere.length === 0;
  const fares = faresOf(trip, words);
  if (!money || money.value < 0) {
    if (!inTokyo) return unknownFinding(elsewhere, words);
    const [items, text] = estimate(trip, fares, words);
    const refusal =
      money &&
      say(
        "A budget cannot be negative, so it was not split.",
        "予算がマイナスのため、配分はしていません。",
        "예산이 음수여서 배분하지 않았습니다.",
      );
    return [finding(items, sentences(refusal, text, unknownNote(trip.origin ? [trip.origin] : [], words)))];
  }

  const inYen = money.currency === "JPY";
  const write = inYen ? yen : (value: number) => `${digits(value)} ${money.currency}`;
  const heads = money.perPerson ? party.adults + party.childAges.length : 1;
  const total = Math.round(money.value * heads);
  const known = inYen ? fares : undefined;
  const items = splitBudget(total, known?.yen);
  const text = sentences(
    heads > 1 &&
      `${write(money.value)} × ${heads}${say(" people", "人", "명")} = ${write(total)}${say(".", "。", ".")}`,
    say("Budget:", "予算：", "예산:"),
    describeItems(items, write, words),
    inYen && inTokyo && verdict(total, known?.yen, trip, words),
    known?.note ??
      say(
        "Transport is a quarter of the total, not a real fare.",
        "交通費は実際の運賃ではなく、総額の4分の1です。",
        "교통비는 실제 요금이 아니라 총액의 4분의 1입니다.",
      ),
    !inYen &&
      say(
        "It is not converted to yen: no exchange rate is known.",
        "為替レートが不明のため、円には換算していません。",
        "환율을 몰라 엔으로 환산하지 않았습니다.",
      ),
    unknownNote(trip.origin && inTokyo ? [trip.origin] : elsewhere, words),
    inYen && inTokyo && sentences(partyNote(party, words), admissionNote(trip, words)),
  );
  const comparison = !inYen && inTokyo ? [{ source, text: estimate(trip, fares, words)[1] }] : [];
  return [finding(items, text, money.currency), ...comparison];
}
