import type { Finding } from "plenum-agents";
import { type Wording, wording } from "../language.ts";
import { TOKYO_STATION } from "../request/gazetteer.ts";
import type { Party } from "../request/read-party.ts";
import type { Trip } from "../request/read-trip.ts";
import { type Journey, type Leg, WALK } from "../transit/find-journeys.ts";
import { lines } from "../transit/lines.ts";
import { journeysFor, onNetwork, type PricedJourney } from "./journeys-for.ts";
import { partyNote, railwayNote, sourceOf, unknownFinding } from "./notes.ts";
import { stationName } from "./station-name.ts";

function describeLeg({ line, from, to, minutes }: Leg, words: Wording): string {
  const known = lines.find(({ name }) => name === line);
  const way = known ? words.name({ ...known, en: line }) : words.say(WALK, "徒歩", "도보");
  const [start, end, time] = [stationName(from, words), stationName(to, words), words.minutes(minutes)];
  return words.say(
    `${way} from ${start} to ${end} (${time})`,
    `${way} ${start}→${end}（${time}）`,
    `${way} ${start}→${end}(${time})`,
  );
}

function describeJourney(journey: Journey, words: Wording): string {
  const { say, yen } = words;
  const { changes, fare } = journey;
  const legs = journey.legs.map((leg) => describeLeg(leg, words)).join(say(", then ", "、", ", "));
  if (fare.adult === 0)
    return legs + say(". No train and no fare.", "。電車も運賃も不要です。", ". 전철도 요금도 필요 없습니다.");
  const [time, adult, child] = [words.minutes(journey.minutes), yen(fare.adult), yen(fare.child)];
  const estimate = fare.estimated ? say(" (estimate)", "（概算）", "(추정)") : "";
  return say(
    `${legs}. About ${time} in all, ${changes || "no"} change${changes === 1 ? "" : "s"}. One-way IC fare${estimate}: adult ${adult}, child ${child}.`,
    `${legs}。計約${time}、乗換${changes ? `${changes}回` : "なし"}。片道IC運賃${estimate}：大人${adult}、小児${child}。`,
    `${legs}. 총 약 ${time}, 환승 ${changes ? `${changes}회` : "없음"}. 편도 IC 요금${estimate}: 어른 ${adult}, 어린이 ${child}.`,
  );
}

function describePayment({ paid, returnFare }: PricedJourney, party: Party, words: Wording): string {
  const { say, yen, sentences } = words;
  const [oneWay, both] = [yen(paid.total), yen(returnFare)];
  return sentences(
    partyNote(party, words),
    say(
      `Total ${oneWay} one way, ${both} return.`,
      `全員で片道${oneWay}、往復${both}。`,
      `합계 편도 ${oneWay}, 왕복 ${both}.`,
    ),
    party.childAges.some((age) => age < 6 || age > 11) &&
      say(
        "Child fares are for ages 6 to 11; two younger children ride free per payer.",
        "小児は6〜11歳。未就学児は同伴者1人につき2人まで無料。",
        "어린이 요금은 6~11세, 미취학 아동은 동반자당 2명까지 무료.",
      ),
  );
}

/** One finding for each journey, best first, with the journey as its data. */
export function adviseTransport(trip: Trip): Finding[] {
  const words = wording(trip.language);
  const { say, name, sentences } = words;
  const source = sourceOf(say("Tokyo rail network", "東京の鉄道", "도쿄 철도"), words);
  const { destination, party } = trip;
  const origin = !trip.origin || trip.origin.kind === "city" ? TOKYO_STATION : trip.origin;
  const ends = destination ? [origin, destination] : [origin];
  const unknown = unknownFinding(ends, words);
  if (unknown.length > 0) return unknown;
  const offNetwork = sentences(...ends.map((place) => railwayNote(place, words)));
  if (offNetwork) return [{ source, text: offNetwork }];
  if (!onNetwork(destination) || destination.kind === "city") {
    const text = say(
      "The destination is unknown. Name a Tokyo station or sight to go to, and where you start.",
      "目的地が不明（unknown）です。行き先の駅か名所と、出発地を教えてください。",
      "목적지를 알 수 없습니다(unknown). 가려는 역이나 명소와 출발지를 알려 주세요.",
    );
    return [{ source, text }];
  }

  const [from, to] = [name(origin.names), name(destination.names)];
  const assumedStart =
    origin !== trip.origin &&
    say(`Assumed start: ${from}.`, `出発地は${from}と仮定しました。`, `출발지는 ${from}으로 가정했습니다.`);
  const journeys = journeysFor(origin, destination, trip);
  if (journeys.length === 0) {
    const walk = say(
      `${from} and ${to} share a station: walk, with no fare.`,
      `${from}と${to}は最寄り駅が同じです。徒歩で行けるので運賃は不要です。`,
      `${from}, ${to}: 가까운 역이 같아 걸어가면 되고 요금은 없습니다.`,
    );
    return [{ source, text: sentences(walk, assumedStart) }];
  }
  const apart = trip.others.filter(
    ({ stations }) => !stations.some((station) => ends.some((end) => end.stations.includes(station))),
  );
  const further = words.list(apart.map(({ names }) => name(names)));
  const next = name((trip.nextOrigin ?? destination).names);
  return journeys.map((priced, index) => ({
    source,
    text:
      index === 0
        ? sentences(
            say(
              `Best route from ${from} to ${to}:`,
              `${from}から${to}への最適経路：`,
              `${from}에서 ${to}까지 추천 경로:`,
            ),
            describeJourney(priced.journey, words),
            priced.paid.total > 0 && describePayment(priced, party, words),
            assumedStart,
            further &&
              say(
                `Not looked up: from ${next} to ${further}. That takes another call of this tool.`,
                `${next}から${further}へは未検索。このツールの再呼び出しが必要です。`,
                `${next}에서 ${further}까지는 미조회. 이 도구를 다시 호출해야 합니다.`,
              ),
          )
        : sentences(say("Alternative:", "別の経路：", "다른 경로:"), describeJourney(priced.journey, words)),
    data: priced.journey,
    incomplete: index === 0 && Boolean(further),
  }));
}
