import type { Finding } from "plenum-agents";
import type { Place } from "../data/gazetteer.ts";
import type { TOPICS } from "../facts/facts.ts";
import { type Wording, wording } from "../language.ts";
import { stations } from "../transit/stations.ts";
import type { Party, Trip } from "../trip/trip.ts";

const TOPIC_NAMES: Record<(typeof TOPICS)[number], [string, string, string]> = {
  restaurant: ["restaurants or food", "飲食店", "식당"],
  "where to stay": ["hotels", "宿泊先", "숙소"],
  timetable: ["timetables or first and last trains", "時刻表や始発・終電", "시간표나 첫차·막차"],
  forecast: ["the weather forecast", "天気予報", "일기 예보"],
  "step-free access": ["lifts or step-free access", "エレベーターやバリアフリー", "엘리베이터나 무장애 경로"],
  "taxi or bus": ["taxis or buses", "タクシーやバス", "택시나 버스"],
  "passes or tickets": ["passes or booking tickets", "フリーパスやチケットの予約", "패스나 티켓 예약"],
  "luggage storage": ["luggage storage", "荷物の預け先", "짐 보관"],
  events: ["events or seasonal displays", "イベントや見頃", "행사나 개화 시기"],
  "SIM cards or cash machines": ["SIM cards or cash machines", "SIMカードやATM", "유심이나 ATM"],
};

/** Runs `advise`, and adds the topics that the team cannot answer to the first finding's caveat. */
export function withLimits(trip: Trip, advise: (trip: Trip, words: Wording) => Finding[]): Finding[] {
  const words = wording(trip.language);
  const { say, list, sentences } = words;
  const topics = list([...new Set(trip.facts.cannotAnswer)].map((topic) => say(...TOPIC_NAMES[topic])));
  const limit =
    topics &&
    say(
      `This team cannot answer about ${topics}.`,
      `${topics}については、データがなくお答えできません。`,
      `${topics}에 대해서는 자료가 없어 답할 수 없습니다.`,
    );
  return advise(trip, words).map(({ caveat: own, ...finding }, index) => {
    const caveat = sentences(index === 0 && limit, own);
    // Findings are shown verbatim, because a small model that retells a plan or a route drops a stop or changes a line.
    return { verbatim: true, ...finding, ...(caveat && { caveat }) };
  });
}

/** Says which of the places this team has no facts on. Returns undefined if it knows them all. */
export function unknownNote(places: (Place | undefined)[], { say, name, list }: Wording): string | undefined {
  const unknown = places.filter((place) => place !== undefined).filter(({ kind }) => kind === "unknown");
  const names = list([...new Set(unknown.map(({ names }) => name(names)))]);
  if (!names) return undefined;
  const meant = list(unknown.flatMap(({ resembles }) => (resembles ? name(resembles.names) : [])));
  return say(
    `This team has no facts on ${names}${meant && ` (did you mean ${meant}?)`}.`,
    `${names}${meant && `（「${meant}」のことですか？）`}のデータはありません。`,
    `${names}${meant && `(혹시 ${meant} 말씀이신가요?)`}에 대한 자료는 없습니다.`,
  );
}

export function unknownFinding(places: (Place | undefined)[], words: Wording): Finding[] {
  const { say, name, list } = words;
  const caveat = unknownNote(places, words);
  const names = list(places.flatMap((place) => (place?.kind === "unknown" ? name(place.names) : [])));
  const text = say(
    `${names}: unknown. Name a station or a sight in central Tokyo, or one of its two airports.`,
    `${names}：不明（unknown）。東京都心の駅や名所、または羽田・成田空港を指定してください。`,
    `${names}: 알 수 없음(unknown). 도쿄 도심의 역이나 명소, 또는 하네다·나리타 공항을 알려 주세요.`,
  );
  return caveat ? [{ source: say("Coverage", "対応範囲", "지원 범위"), text, caveat, final: true }] : [];
}

export const sourceOf = (subject: string, { say }: Wording) =>
  subject + say(" (model-written, 2026)", "（モデル作成、2026）", " (모델 작성, 2026)");

export const stationName = (station: string, { name }: Wording) =>
  name({ en: station, ja: station, ko: station, ...stations.find((known) => known.name === station) });

export const assumedMark = (isAssumed: boolean, { say }: Wording) =>
  isAssumed ? say(" (assumed)", "（仮定）", "(가정)") : "";

export const estimateMark = (isEstimate: boolean, { say }: Wording) =>
  isEstimate ? say(" (estimate)", "（概算）", "(추정)") : "";

export function partyNote({ adults, childAges, assumed }: Party, words: Wording): string {
  const { say, list } = words;
  const count = childAges.length;
  const ages = [...new Set(childAges)].join(say(" and ", "・", "·"));
  const [ageMark, sizeMark] = [assumedMark(assumed.age, words), assumedMark(assumed.size, words)];
  const grown = say(`${adults} adult${adults === 1 ? "" : "s"}`, `大人${adults}人`, `어른 ${adults}명`);
  const young = say(
    `${count} ${count === 1 ? "child" : "children"} aged ${ages}${ageMark}`,
    `${ages}歳${ageMark}の子ども${count}人`,
    `${ages}세${ageMark} 아이 ${count}명`,
  );
  const party = list([grown + sizeMark, ...(count > 0 ? [young] : [])]);
  return say(`Party: ${party}.`, `人数：${party}。`, `인원: ${party}.`);
}

export function railwayNote({ names, area }: Place, { say, name }: Wording): string | undefined {
  if (!area?.railway) return undefined;
  const [place, railway] = [name(names), name(area.railway)];
  return say(
    `${place} is off the lines that this team knows: take ${railway}. That ride's time and fare are unknown.`,
    `${place}は対応路線の範囲外です。${railway}を利用します。その区間の時間と運賃は不明（unknown）です。`,
    `${place}: 지원 노선 밖에 있어 ${railway}을(를) 이용합니다. 그 구간의 시간과 요금은 알 수 없습니다(unknown).`,
  );
}
