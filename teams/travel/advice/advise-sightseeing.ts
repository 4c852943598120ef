import type { Finding } from "plenum-agents";
import { type Sight, sights } from "../data/sights.ts";
import { type Wording, wording } from "../language.ts";
import type { Place } from "../request/gazetteer.ts";
import type { Trip } from "../request/read-trip.ts";
import { findJourneys } from "../transit/find-journeys.ts";
import { placeOf, railwayNote, sourceOf, unknownFinding } from "./notes.ts";
import { type Plan, planHalfDay, REST_MINUTES, suits, wayBetween } from "./plan-half-day.ts";
import { stationName } from "./station-name.ts";

const SIGHT_STATIONS = [...new Set(sights.flatMap(({ stations }) => stations))];

const sightAt = (station: string | undefined) =>
  station === undefined
    ? undefined
    : (sights.find(({ stations }) => stations[0] === station) ??
      sights.find(({ stations }) => stations.includes(station)));

const sightIn = ({ sight, area, stations }: Place) =>
  sight ?? sights.find((own) => own.area === area) ?? sightAt(stations[0]);

/** The sight to plan around, and what had to be assumed to choose it. */
function centreOf(place: Place | undefined, trip: Trip, words: Wording): { centre: Sight | undefined; note?: string } {
  const { say, name } = words;
  if (!place || place.kind === "city") {
    const note = say(
      "No area was named, so a well-known one in Tokyo is assumed.",
      "エリアの指定がないため、東京の定番エリアと仮定しました。",
      "지역을 정하지 않아 도쿄의 대표 지역으로 가정했습니다.",
    );
    const liked = sights.filter((sight) => suits(sight, trip) && trip.interest?.(sight));
    const inArea = (sight: Sight) => liked.filter(({ area }) => area === sight.area).length;
    return { centre: liked.toSorted((a, b) => inArea(b) - inArea(a))[0] ?? sights[0], note };
  }
  const centre = sightIn(place);
  if (centre) return { centre, note: railwayNote(place, words) };
  const [journey] = findJourneys(place.stations, SIGHT_STATIONS, { fewestChanges: false });
  const [here, time] = [name(place.names), words.minutes(journey?.minutes ?? 0)];
  const note = say(
    `No sight is listed at ${here}; these are the nearest, about ${time} away.`,
    `${here}には登録された名所がないため、約${time}で行ける最寄りのエリアです。`,
    `${here}에는 등록된 명소가 없어 약 ${time} 거리의 가장 가까운 지역입니다.`,
  );
  return { centre: sightAt(journey?.legs.at(-1)?.to), note };
}

function describeSight(sight: Sight, { say, name, list, minutes, yen }: Wording): string {
  const { admission } = sight;
  const facts = [
    sight.indoor ? say("indoor", "屋内", "실내") : say("outdoor", "屋外", "야외"),
    minutes(sight.minutes),
    admission === undefined && say("paid", "有料", "유료"),
    admission === 0 && say("free", "無料", "무료"),
    admission && say("adults about ", "大人約", "어른 약 ") + yen(admission),
    sight.needsBooking && say("book ahead", "要予約", "예약 필요"),
  ];
  const details = list(facts.filter((fact) => typeof fact === "string"));
  return name(sight.names) + say(` (${details})`, `（${details}）`, `(${details})`);
}

function steps({ stops, restAfter }: Plan, words: Wording): string[] {
  const { say, minutes } = words;
  const rest = minutes(REST_MINUTES);
  return stops.flatMap((stop, index) => {
    const previous = stops[index - 1];
    const way = previous && wayBetween(previous, stop);
    const walk =
      way?.walk &&
      say(`Walk ${minutes(way.minutes)} to `, `徒歩${minutes(way.minutes)}で`, `도보 ${minutes(way.minutes)}, `);
    const lead = way ? walk || say("By train or bus to ", "電車かバスで", "전철이나 버스로 ") : "";
    const pause = say(`Rest in a café (${rest})`, `カフェで休憩（${rest}）`, `카페에서 휴식(${rest})`);
    return [lead + describeSight(stop, words), ...(index + 1 === restAfter ? [pause] : [])];
  });
}

function rainNote({ rain }: Trip, { indoorSwitch, stops }: Plan, words: Wording): string {
  const { say, sentences } = words;
  if (!indoorSwitch)
    return say(
      "No indoor sight is listed nearby.",
      "近くに登録された屋内の名所はありません。",
      "근처에 등록된 실내 명소가 없습니다.",
    );
  const sheltered = stops.some(({ indoor }) => indoor);
  return sentences(
    sheltered &&
      rain === "afternoon" &&
      say(
        "Indoor stops come last, for the afternoon rain.",
        "午後の雨に備え屋内は後半。",
        "오후 비에 대비해 실내는 나중에.",
      ),
    sheltered &&
      rain === "morning" &&
      say(
        "Indoor stops come first, for the morning rain.",
        "午前の雨に備え屋内は前半。",
        "오전 비에 대비해 실내를 먼저.",
      ),
    rain === "all_day" &&
      stops.some(({ indoor }) => !indoor) &&
      say("Skip outdoor stops in heavy rain.", "大雨なら屋外は省略。", "비가 세면 야외는 생략."),
    say("Indoor switch for rain: ", "雨の屋内代案：", "비 올 때 실내 대안: ") +
      describeSight(indoorSwitch, words) +
      say(".", "。", "."),
  );
}

export function adviseSightseeing(trip: Trip): Finding[] {
  const words = wording(trip.language);
  const { say, name, sentences } = words;
  const place = placeOf(trip);
  if (place?.kind === "unknown") return unknownFinding([place], words);
  const { centre, note } = centreOf(place, trip, words);
  if (!centre) throw new Error(`No sight can be reached from ${place?.names.en}.`);

  const withChildren = trip.party.childAges.length > 0;
  const wanted = new Set([place?.sight, ...trip.others.map(sightIn)].filter((sight) => sight !== undefined));
  if (wanted.size > 0 && trip.others.some(({ sight }) => !sight)) wanted.add(centre);
  const plan = planHalfDay(centre, [...wanted], trip);
  const [area, time] = [name(centre.area.names), words.minutes(plan.minutes)];
  const station = plan.stops[0]?.stations[0];
  const start = station && stationName(station, words);
  const heading = sentences(
    note,
    say(
      `Half day around ${area}${withChildren ? " with children" : ""}, about ${time}${start ? `, from ${start} Station` : ""}:`,
      `${area}周辺の${withChildren ? "子連れ" : ""}半日プラン（約${time}${start ? `、${start}駅から` : ""}）：`,
      `${area} 주변 ${withChildren ? "아이 동반 " : ""}반나절 일정(약 ${time}${start ? `, ${start}역 출발` : ""}):`,
    ),
  );
  const source = sourceOf(say("Tokyo sights", "東京の名所", "도쿄 명소"), words);
  const summary = ({ names, area, indoor, minutes, suitsChildren }: Sight) => ({
    name: names.en,
    area: area.names.en,
    indoor,
    minutes,
    suitsChildren,
  });
  const hours = say("Many museums close on Mondays.", "月曜休館に注意。", "월요일 휴관 주의.");
  const numbered = steps(plan, words).map((step, index) => `${index + 1}. ${step}`);
  return [
    {
      source,
      text: [heading, ...numbered, "", sentences(rainNote(trip, plan, words), hours)].join("\n"),
      data: { stops: plan.stops.map(summary), minutes: plan.minutes },
    },
    ...unknownFinding(trip.others, words),
  ];
}
