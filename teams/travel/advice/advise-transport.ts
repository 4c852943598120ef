import type { Figure, Finding } from "plenum-agents";
import type { Wording } from "../language.ts";
import { type Journey, type Leg, MEASURES, WALK } from "../transit/find-journeys.ts";
import { THROUGH_TRAINS } from "../transit/interchanges.ts";
import { lines } from "../transit/lines.ts";
import { faresOf, planRides, preferenceOf, type Ride, startOf } from "../trip/plan-rides.ts";
import { placesElsewhere, type Trip } from "../trip/trip.ts";
import { estimateMark, partyNote, railwayNote, sourceOf, stationName, unknownFinding, unknownNote } from "./notes.ts";

/**
 * For one ride, gives a finding for each journey, best first, with the journey as its `data`. Several rides share one
 * finding.
 */
export function adviseTransport(trip: Trip, words: Wording): Finding[] {
  const { say, name, list, sentences } = words;
  const source = sourceOf(say("Tokyo rail network", "東京の鉄道", "도쿄 철도"), words);
  const start = startOf(trip);
  const rides = placesElsewhere(trip).length ? [] : planRides(trip);
  const [ride] = rides;
  const named = [start, trip.destination, ...trip.also];
  const offNetwork = sentences(...named.map((place) => place && railwayNote(place, words)));
  if (!ride) {
    const unknown = unknownFinding(named, words);
    const missing = say(
      "The destination is unknown. Name a Tokyo station or sight to go to, and where you start.",
      "目的地が不明（unknown）です。行き先の駅か名所と、出発地を教えてください。",
      "목적지를 알 수 없습니다(unknown). 가려는 역이나 명소와 출발지를 알려 주세요.",
    );
    return unknown.length ? unknown : [{ source, text: offNetwork || missing, verbatim: Boolean(offNetwork) }];
  }

  const from = name(start.names);
  const assumed =
    start !== trip.origin &&
    say(`Assumed start: ${from}.`, `出発地は${from}と仮定しました。`, `출발지는 ${from}으로 가정했습니다.`);
  // The limits are always stated, because a small model may not notice that a request asks about one of them.
  const limits = say(
    "This team knows no timetables, taxis, buses or passes.",
    "時刻表、タクシー、バス、フリーパスの情報はありません。",
    "시간표, 택시, 버스, 패스 정보는 없습니다.",
  );
  const caveat = sentences(unknownNote(named, words), offNetwork);
  const [best, ...others] = ride.journeys;
  if (rides.length > 1 || !best) {
    const text = describeRides(rides, trip, words);
    const figure = rides.length > 1 && tableOf(rides, words);
    return [{ source, text: sentences(text, assumed, limits), caveat, data: best, ...(figure && { figure }) }];
  }

  const [next, further] = [
    trip.secondOrigin && name(trip.secondOrigin.names),
    list(trip.also.map(({ names }) => name(names))),
  ];
  const rest =
    next &&
    further &&
    say(
      `Not looked up: from ${next} to ${further}. That takes another call of this tool, and the answer needs both journeys.`,
      `${next}から${further}へは未検索。このツールの再呼び出しが必要です。`,
      `${next}에서 ${further}까지는 미조회. 이 도구를 다시 호출해야 합니다.`,
    );
  const text = sentences(
    describeRide(ride, words),
    best.fare.adult > 0 && sentences(whyBest(best, others, trip, words), describePayment(ride, trip, words)),
    assumed,
    rest || limits,
  );
  return [
    { source, text, caveat, data: best, figure: stepsOf(ride, best, words), incomplete: Boolean(rest) },
    ...others.map((journey) => ({
      source,
      text: sentences(say("Alternative:", "別の経路：", "다른 경로:"), describeJourney(journey, words)),
      data: journey,
    })),
  ];
}

function lineName(line: string, words: Wording): string {
  const known = lines.find(({ name }) => name === line);
  return known ? words.name({ ...known, en: line }) : words.say(WALK, "徒歩", "도보");
}

function describeLeg({ line, from, to }: Leg, before: Leg | undefined, words: Wording): string {
  const { say } = words;
  const [way, start, end] = [lineName(line, words), stationName(from, words), stationName(to, words)];
  const runsOn = before && [before.line, line].every((name) => THROUGH_TRAINS[from]?.includes(name));
  const note = runsOn ? say(" (many trains run through)", "（直通あり）", "(직통 열차 있음)") : "";
  return (
    say(`${way}${before ? "" : ` from ${start}`} to ${end}`, `${way}で${start}→${end}`, `${way} ${start}→${end}`) + note
  );
}

/** Describes a journey in one sentence, so that it can stand alone at the top of an answer. */
function describeJourney(journey: Journey, words: Wording): string {
  const { say, yen } = words;
  const { changes, fare } = journey;
  const legs = journey.legs
    .map((leg, index, all) => describeLeg(leg, all[index - 1], words))
    .join(say(", then ", "、", ", "));
  const [time, adult, estimate] = [
    words.minutes(journey.minutes),
    yen(fare.adult),
    estimateMark(fare.estimated, words),
  ];
  if (fare.adult === 0)
    return (
      legs + say(`, about ${time}, with no fare.`, `、約${time}、運賃は不要です。`, `, 약 ${time}, 요금은 없습니다.`)
    );
  return say(
    `${legs}, about ${time} with ${changes || "no"} change${changes === 1 ? "" : "s"}, for ${adult}${estimate} an adult.`,
    `${legs}、約${time}、乗換${changes ? `${changes}回` : "なし"}、大人片道${adult}${estimate}。`,
    `${legs}, 약 ${time}, 환승 ${changes ? `${changes}회` : "없음"}, 어른 편도 ${adult}${estimate}.`,
  );
}

function describeRide({ from, to, journeys: [best] }: Ride, words: Wording): string {
  const { say, name, sentences } = words;
  const [start, end] = [name(from.names), name(to.names)];
  if (!best) {
    return say(
      `${start} and ${end} share a station: walk, with no fare.`,
      `${start}と${end}は最寄り駅が同じで、徒歩で行けます。`,
      `${start}, ${end}: 가까운 역이 같아 걸어가면 됩니다.`,
    );
  }
  const heading = say(
    `Best route from ${start} to ${end}:`,
    `${start}から${end}への最適経路：`,
    `${start}에서 ${end}까지 추천 경로:`,
  );
  return sentences(heading, describeJourney(best, words));
}

/** Explains why the first journey is the best, and how much more a quicker one would cost. */
function whyBest(best: Journey, others: Journey[], trip: Trip, words: Wording): string {
  const { say, yen, sentences } = words;
  const wins = (measure: (journey: Journey) => number) => others.every((other) => measure(best) <= measure(other));
  const merits = [
    wins(MEASURES.quickest) && say("is the quickest", "最速", "가장 빠름"),
    wins(MEASURES.cheapest) && say("is the cheapest", "最安", "가장 저렴"),
    wins(MEASURES["fewest changes"]) && say("has the fewest changes", "乗換が最少", "환승 최소"),
  ].filter((merit) => merit !== false);
  const balance = say("balances time, fare and changes", "時間・運賃・乗換のバランスが良い", "시간·요금·환승의 균형");
  const none = say("has no close rival", "ほかに同程度の経路がない", "비슷한 다른 경로 없음");
  const reason = others.length ? merits.join(say(" and ", "・", ", ")) || balance : none;
  const [quicker] = others.filter(({ minutes }) => minutes < best.minutes).sort((a, b) => a.minutes - b.minutes);
  const saved = quicker && words.minutes(best.minutes - quicker.minutes);
  const dearer = quicker && quicker.fare.adult > best.fare.adult && yen(quicker.fare.adult - best.fare.adult);
  const isForChildren = quicker && quicker.changes > best.changes && !trip.facts.prefer && preferenceOf(trip);
  return sentences(
    say(`It is best because it ${reason}.`, `理由：${reason}。`, `이유: ${reason}.`),
    dearer &&
      say(
        `Another way saves ${saved} but costs ${dearer} more.`,
        `別の経路は${saved}早いものの${dearer}高くなります。`,
        `다른 경로는 ${saved} 빠르지만 ${dearer} 더 비쌉니다.`,
      ),
    isForChildren &&
      say(
        "With children, fewer changes come before speed.",
        "子連れのため乗換の少なさを優先しました。",
        "아이 동반이라 적은 환승을 우선했습니다.",
      ),
  );
}

function describePayment({ yen: paid, journeys: [best] }: Ride, { party }: Trip, words: Wording): string {
  const { say, yen, sentences } = words;
  const [oneWay, both, child] = [yen(paid), yen(2 * paid), yen(best?.fare.child ?? 0)];
  return sentences(
    partyNote(party, words),
    say(
      `Total by IC card ${oneWay} one way, ${both} return.`,
      `ICカードで全員で片道${oneWay}、往復${both}。`,
      `IC 카드 합계 편도 ${oneWay}, 왕복 ${both}.`,
    ),
    party.childAges.length > 0 &&
      say(`A child of 6 to 11 pays ${child}.`, `小児（6〜11歳）は${child}。`, `어린이(6~11세)는 ${child}.`),
    party.childAges.some((age) => age < 6) &&
      say(
        "Two younger children ride free per payer.",
        "未就学児は同伴者1人につき2人まで無料。",
        "미취학 아동은 동반자당 2명까지 무료.",
      ),
  );
}

function describeRides(rides: Ride[], { party }: Trip, words: Wording): string {
  const { say, yen } = words;
  const described = rides.map(
    (ride) => (ride.day === undefined ? "" : `${words.day(ride.day)}. `) + describeRide(ride, words),
  );
  if (rides.length === 1) return described.join("");
  const total = yen(faresOf(rides));
  const back = rides.some(({ returns }) => returns) ? say(", there and back,", "（往復）", "(왕복)") : "";
  const lead = say(
    `The ${rides.length} journeys${back} cost the party about ${total}.`,
    `${rides.length}区間${back}の運賃は全員で約${total}です。`,
    `${rides.length}개 구간${back}의 요금은 일행 전체 약 ${total}입니다.`,
  );
  return [lead, ...described.map((line) => `- ${line}`), "", partyNote(party, words)].join("\n");
}

function stepsOf({ from, to }: Ride, journey: Journey, words: Wording): Figure {
  const steps = journey.legs.map((leg) => ({
    at: words.minutes(leg.minutes),
    label: lineName(leg.line, words),
    detail: `${stationName(leg.from, words)} → ${stationName(leg.to, words)}`,
  }));
  return { kind: "steps", title: `${words.name(from.names)} → ${words.name(to.names)}`, steps };
}

function tableOf(rides: Ride[], words: Wording): Figure {
  const { say, name, list, yen } = words;
  return {
    kind: "table",
    columns: [
      say("Journey", "区間", "구간"),
      say("Lines", "路線", "노선"),
      say("Time", "時間", "시간"),
      say("Party, one way", "全員・片道", "일행 편도"),
    ],
    rows: rides.map(({ from, to, journeys: [best], yen: paid }) => [
      `${name(from.names)} → ${name(to.names)}`,
      list((best?.legs ?? [{ line: WALK }]).map(({ line }) => lineName(line, words))),
      best ? words.minutes(best.minutes) : "",
      yen(paid) + (best ? estimateMark(best.fare.estimated, words) : ""),
    ]),
  };
}
