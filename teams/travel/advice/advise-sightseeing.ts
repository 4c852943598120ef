import type { Figure, Finding } from "plenum-agents";
import { type Sight, sights } from "../data/sights.ts";
import type { Wording } from "../language.ts";
import { endOf, isClosed, isLiked, isOpen, kilometres, NEAR_KM, type Stop, suits } from "../trip/plan-day.ts";
import { type DayPlan, planDays, sightIn } from "../trip/plan-days.ts";
import { type Day, MOST_DAYS, placesElsewhere, placesToSee, type Trip } from "../trip/trip.ts";
import { railwayNote, sourceOf, unknownFinding, unknownNote } from "./notes.ts";

const MOST_CLOSED_NAMED = 4;

/** The first finding holds the whole plan, since a small model often stops after one. */
export function adviseSightseeing(trip: Trip, words: Wording): Finding[] {
  const { say, sentences } = words;
  const elsewhere = placesElsewhere(trip);
  if (elsewhere.length) return unknownFinding(elsewhere, words);

  const plans = planDays(trip);
  const [only] = plans.length === 1 ? plans : [];
  const lines = only ? describeDay(only, trip, words) : describeDays(plans, words);
  const stops = plans.flatMap((plan, day) =>
    plan.stops.map(({ sight: { names, area, indoor, suitsChildren }, at, minutes }) => ({
      name: names.en,
      area: area.names.en,
      day: day + 1,
      at: words.clock(at),
      indoor,
      minutes,
      suitsChildren,
    })),
  );
  const minutes = plans.reduce((sum, { stops }) => sum + (stops[0] ? endOf(stops) - stops[0].at : 0), 0);
  const check = say(
    "Hours are the usual ones: check before you go. This team knows no restaurants, hotels or events.",
    "営業時間は目安です。飲食店、宿泊先、イベントの情報はありません。",
    "영업시간은 평소 기준입니다. 식당, 숙소, 행사 정보는 없습니다.",
  );
  return [
    {
      source: sourceOf(say("Tokyo sights", "東京の名所", "도쿄 명소"), words),
      text: [...lines, sentences(...plans.map(({ place }) => place && railwayNote(place, words)), check)]
        .join("\n")
        .replace(/\n{3,}/, "\n\n"),
      caveat: sentences(...limitsOf(plans, trip, words)),
      data: { stops, minutes },
      ...(stops.length > 0 && { figure: figureOf(plans, words) }),
    },
  ];
}

/** Says what was asked for and is not in the plan, and why. */
function limitsOf(plans: DayPlan[], trip: Trip, words: Wording): (string | false | undefined)[] {
  const { say, name, list } = words;
  const places = placesToSee(trip);
  const planned = plans.flatMap(({ stops }) => stops.map(({ sight }) => sight));
  const [first] = plans;
  const area = first && name(first.centre.area.names);
  const missed = places.flatMap(({ sight }) => (sight && !planned.includes(sight) ? sight : []));
  const liked = plans.length === 1 && first ? nearby(first, trip).filter((sight) => isLiked(sight, trip)) : [];
  const shut = [...new Set([...missed, ...liked])].filter((sight) => plans.every(({ day }) => !isOpen(sight, day)));
  const unvisited = places.filter(
    (place) => !place.sight && place.area && !planned.some(({ area }) => area === place.area),
  );
  const crowdedOut = [...missed.filter((sight) => !shut.includes(sight)), ...unvisited];
  const left = list(crowdedOut.map(({ names }) => name(names)));
  const bare = list(
    places.filter((place) => place.kind !== "unknown" && !sightIn(place)).map(({ names }) => name(names)),
  );
  return [
    unknownNote(places, words),
    !trip.destination &&
      places.length === 0 &&
      plans.length === 1 &&
      say(
        `No place that this team knows was named, so ${area} in Tokyo is assumed.`,
        `対応している場所の指定がないため、東京の${area}と仮定しました。`,
        `지원하는 장소가 지정되지 않아 도쿄의 ${area} 지역으로 가정했습니다.`,
      ),
    trip.facts.days > MOST_DAYS &&
      say(
        `Only the first ${MOST_DAYS} of the ${trip.facts.days} days are planned.`,
        `${trip.facts.days}日間のうち、最初の${MOST_DAYS}日分だけのプランです。`,
        `${trip.facts.days}일 중 처음 ${MOST_DAYS}일만 계획했습니다.`,
      ),
    first && closedNote(shut, first.day, words),
    left &&
      say(
        `Left out, because the time or the weather does not allow it: ${left}.`,
        `時間や天候の都合で入らなかった場所：${left}。`,
        `시간이나 날씨 때문에 넣지 못한 곳: ${left}.`,
      ),
    bare &&
      say(
        `No sight is listed at ${bare}, so the plan uses the nearest area.`,
        `${bare}には登録された名所がないため、最寄りのエリアのプランです。`,
        `${bare}에는 등록된 명소가 없어 가장 가까운 지역으로 계획했습니다.`,
      ),
  ];
}

const nearby = ({ centre }: DayPlan, trip: Trip) =>
  sights.filter(
    (sight) => sight.area === centre.area && kilometres(centre, sight) <= NEAR_KM.walk && suits(sight, trip),
  );

function closedNote(shut: Sight[], day: Day, { say, name, list, clock, weekday, sentences }: Wording): string {
  const named = shut.slice(0, MOST_CLOSED_NAMED);
  const allDay = list(named.filter((sight) => isClosed(sight, day)).map(({ names }) => name(names)));
  const byHour = list(
    named
      .filter((sight) => !isClosed(sight, day))
      .map(({ names, opens, closes }) => `${name(names)} (${clock(opens)}–${clock(closes)})`),
  );
  const when = day.isNewYear ? say("New Year's holidays", "年末年始", "연말연시") : weekday(day.weekday ?? 0);
  return sentences(
    allDay &&
      say(
        `Usually closed on ${when}: ${allDay}.`,
        `${when}は通常休み：${allDay}。`,
        `${when}에는 보통 휴무: ${allDay}.`,
      ),
    byHour &&
      say(
        `Not open at that time: ${byHour}.`,
        `その時間は営業時間外：${byHour}。`,
        `그 시간에는 영업하지 않음: ${byHour}.`,
      ),
  );
}

/** Lists a stop's details. Its weekly closing days are among them only if the day of the visit is not known. */
function detailsOf({ sight, minutes }: Stop, day: Day, words: Wording): string[] {
  const { say, yen } = words;
  const { admission } = sight;
  return [
    sight.indoor ? say("indoor", "屋内", "실내") : say("outdoor", "屋外", "야외"),
    words.minutes(minutes),
    admission === undefined && say("paid", "有料", "유료"),
    admission === 0 && say("free", "無料", "무료"),
    admission && say("adults about ", "大人約", "어른 약 ") + yen(admission),
    ...warningsOf(sight, day, words),
  ].filter((detail) => typeof detail === "string");
}

function warningsOf({ needsBooking, closedOn }: Sight, day: Day, { say, weekday }: Wording): string[] {
  const days = day.weekday === undefined ? closedOn.map(weekday).join(say(" and ", "・", "·")) : "";
  return [
    needsBooking && say("book ahead", "要予約", "예약 필요"),
    days && say(`closed ${days}`, `${days}休み`, `${days} 휴무`),
  ].filter((warning): warning is string => Boolean(warning));
}

const bracket = (details: string[], { say, list }: Wording) =>
  details.length ? say(` (${list(details)})`, `（${list(details)}）`, `(${list(details)})`) : "";

const pauseName = (isMeal: boolean, { say }: Wording) =>
  isMeal ? say("Meal break", "食事休憩", "식사 시간") : say("Rest in a café", "カフェで休憩", "카페에서 휴식");

function describeDay(plan: DayPlan, trip: Trip, words: Wording): string[] {
  const { say, name, list, clock, sentences } = words;
  const { stops, day, centre } = plan;
  const area = name(centre.area.names);
  const [first] = stops;
  if (!first) {
    return [
      say(
        `No listed sight around ${area} suits that time.`,
        `その時間帯に合う${area}周辺の名所は登録されていません。`,
        `그 시간에 맞는 ${area} 주변 명소는 등록되어 있지 않습니다.`,
      ),
    ];
  }
  const [names, span] = [
    list(stops.map(({ sight }) => name(sight.names))),
    `${clock(first.at)}–${clock(endOf(stops))}`,
  ];
  const steps = stops.flatMap((stop) => {
    const { pause, way } = stop;
    const ride = way && !way.walk ? [say("by train", "電車で移動", "전철로 이동")] : [];
    return [
      ...(pause ? [`- ${clock(pause.at)} ${pauseName(pause.isMeal, words)}`] : []),
      `- ${clock(stop.at)} ${name(stop.sight.names)}${bracket([...ride, ...detailsOf(stop, day, words)], words)}`,
    ];
  });
  const others = nearby(plan, trip).filter((sight) => !stops.some((stop) => stop.sight === sight));
  // The caveat already names the closed sights that were asked for. Any other sight is named here if it is closed all
  // day, or if it is the day's main sight and is shut at that hour.
  const closed = others
    .filter((sight) => !isLiked(sight, trip) && !placesToSee(trip).some((place) => place.sight === sight))
    .filter((sight) => isClosed(sight, day) || (sight === centre && !isOpen(sight, day)));
  return [
    say(
      `Around ${area}, ${span}, see ${names}.`,
      `${area}周辺では、${span}に${names}を回ります。`,
      `${area} 주변에서 ${span}에 ${names} 순으로 둘러봅니다.`,
    ),
    ...steps,
    "",
    sentences(
      rainNote(
        plan,
        others.filter((sight) => isOpen(sight, day)),
        trip,
        words,
      ),
      closedNote(closed, day, words),
    ),
  ];
}

function rainNote({ stops }: DayPlan, others: Sight[], { facts }: Trip, { say, name, sentences }: Wording): string {
  const other = others.find(({ indoor }) => indoor !== facts.rain);
  const place = other && name(other.names);
  if (!facts.rain) {
    const isNeeded = place && stops.some(({ sight }) => !sight.indoor);
    return isNeeded
      ? say(`Indoor switch for rain: ${place}.`, `雨の屋内代案：${place}。`, `비 올 때 실내 대안: ${place}.`)
      : "";
  }
  return sentences(
    facts.rainTime === "afternoon" &&
      say(
        "Indoor stops are kept for the afternoon rain.",
        "午後は雨に備えて屋内中心です。",
        "오후는 비에 대비해 실내 위주입니다.",
      ),
    facts.rainTime === "morning" &&
      say(
        "Indoor stops are kept for the morning rain.",
        "午前は雨に備えて屋内中心です。",
        "오전은 비에 대비해 실내 위주입니다.",
      ),
    !facts.rainTime &&
      stops.every(({ sight }) => sight.indoor) &&
      say("Every stop is indoors, for the rain.", "雨に備えてすべて屋内です。", "비에 대비해 모두 실내입니다."),
    place &&
      say(
        `If it stays dry, add ${place}.`,
        `降らなければ${place}もおすすめです。`,
        `비가 안 오면 ${place}도 좋습니다.`,
      ),
  );
}

function describeDays(plans: DayPlan[], words: Wording): string[] {
  const { say, name, list } = words;
  const areas = list(plans.map(({ centre }) => name(centre.area.names)));
  const count = plans.length;
  const days = plans.map(({ day, centre, stops }, index) => {
    const seen = list(stops.map(({ sight }) => name(sight.names) + bracket(warningsOf(sight, day, words), words)));
    const heading = [name(centre.area.names), ...(day.weekday === undefined ? [] : [words.weekday(day.weekday)])];
    return `- ${words.day(index)}${bracket(heading, words)}: ${seen || say("nothing is open", "営業中の名所なし", "문 연 명소 없음")}`;
  });
  return [
    say(
      `Spend the ${count} days in this order: ${areas}.`,
      `${count}日間で、${areas}の順に回ります。`,
      `${count}일 동안 ${areas} 순으로 둘러봅니다.`,
    ),
    ...days,
    "",
  ];
}

function figureOf(plans: DayPlan[], words: Wording): Figure {
  const { name, list, clock } = words;
  const steps = plans.flatMap(({ day, stops }, index) => {
    const at = (minute: number) => (plans.length > 1 ? `${words.day(index)} ` : "") + clock(minute);
    return stops.flatMap(({ pause, ...stop }) => [
      ...(pause
        ? [{ at: at(pause.at), label: pauseName(pause.isMeal, words), detail: words.minutes(pause.minutes) }]
        : []),
      { at: at(stop.at), label: name(stop.sight.names), detail: list(detailsOf(stop, day, words)) },
    ]);
  });
  return { kind: "steps", title: list(plans.map(({ centre }) => name(centre.area.names))), steps };
}
