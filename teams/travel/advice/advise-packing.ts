import type { Finding } from "plenum-agents";
import { climateIn } from "../data/climate.ts";
import { type Wording, wording } from "../language.ts";
import type { Trip } from "../request/read-trip.ts";
import { partyNote, placeOf, sourceOf, unknownFinding } from "./notes.ts";

const MONTH_NAMES = "January February March April May June July August September October November December".split(" ");
/** A month with this many days of rain calls for an umbrella, even when the request expects none. */
const WET_MONTH_DAYS = 10;
const BAG_LITRES = { adult: 10, child: 3, most: 20 };

function clothes(high: number, { say }: Wording): string {
  if (high >= 28)
    return say(
      "light, quick-drying clothes, a hat, sunscreen and a hand towel",
      "速乾の薄着、帽子、日焼け止め、タオル",
      "얇고 잘 마르는 옷, 모자, 선크림, 손수건",
    );
  if (high >= 22)
    return say("a shirt and a thin layer for the evening", "シャツと夕方用の薄い羽織りもの", "셔츠와 저녁용 얇은 겉옷");
  if (high >= 15) return say("long sleeves and a light jacket", "長袖と軽い上着", "긴소매와 가벼운 재킷");
  return say(
    "a warm coat, a sweater, gloves and a scarf",
    "暖かいコート、セーター、手袋、マフラー",
    "따뜻한 코트, 스웨터, 장갑, 목도리",
  );
}

function climateNote({ month, monthAssumed }: Trip, placeAssumed: boolean, words: Wording): string {
  const { say, sentences } = words;
  const { high, low, rainDays } = climateIn(month);
  return sentences(
    say(
      `Tokyo in ${MONTH_NAMES[month - 1]} is usually ${low} to ${high}°C, with rain on about ${rainDays} days (not a forecast).`,
      `${month}月の東京は平年${low}〜${high}°C、雨の日は約${rainDays}日です（予報ではありません）。`,
      `${month}월의 도쿄는 평년 ${low}~${high}°C이고 비 오는 날은 약 ${rainDays}일입니다(예보 아님).`,
    ),
    say("Wear ", "服装：", "옷차림: ") + clothes(high, words) + say(".", "。", "."),
    monthAssumed && say("Assumed: the current month.", "時期は今月と仮定しました。", "시기는 이번 달로 가정했습니다."),
    placeAssumed &&
      say("Assumed: the trip is in Tokyo.", "行き先は東京と仮定しました。", "여행지는 도쿄로 가정했습니다."),
  );
}

function checklist({ rain, month, party }: Trip, inTokyo: boolean, words: Wording): string {
  const { say, sentences } = words;
  const wet = rain !== undefined && rain !== "none";
  const youngest = Math.min(...party.childAges);
  const children = party.childAges.length;
  const litres = Math.min(BAG_LITRES.most, BAG_LITRES.adult + BAG_LITRES.child * children);
  return sentences(
    say(
      "Bring walking shoes, water, a phone battery and some cash.",
      "持ち物：歩きやすい靴、飲み物、モバイルバッテリー、現金少々。",
      "준비물: 편한 신발, 물, 보조 배터리, 약간의 현금.",
    ),
    inTokyo && say("Take an IC card for the trains.", "電車用に交通系ICカード。", "전철용 IC 교통카드."),
    wet &&
      say(
        "For the rain: a folding umbrella for each adult, spare socks and a plastic bag for wet things.",
        "雨対策：大人1人に折りたたみ傘1本、替えの靴下、濡れた物用のビニール袋。",
        "비 대비: 어른마다 접이식 우산, 여벌 양말, 젖은 물건용 비닐봉지.",
      ),
    !rain &&
      inTokyo &&
      climateIn(month).rainDays >= WET_MONTH_DAYS &&
      say(
        "It is a wet month, so add a folding umbrella.",
        "雨の多い月なので折りたたみ傘も。",
        "비가 잦은 달이니 접이식 우산도 챙기세요.",
      ),
    children > 0 &&
      say(
        "For each child: a snack, wet wipes and a change of clothes.",
        "子ども用：おやつ、ウェットティッシュ、着替え。",
        "아이용: 간식, 물티슈, 여벌 옷.",
      ),
    children > 0 &&
      wet &&
      say(
        "A child's raincoat leaves hands free.",
        "子どもには両手が空くレインコート。",
        "아이에게는 손이 자유로운 우비.",
      ),
    youngest <= 2 &&
      say(
        "Add nappies (diapers), baby food and a carrier.",
        "おむつ、ベビーフード、抱っこひも。",
        "기저귀, 이유식, 아기띠.",
      ),
    youngest <= 4 &&
      say(
        "A light, folding stroller helps.",
        "軽いベビーカーがあると便利です。",
        "가벼운 접이식 유모차가 있으면 편합니다.",
      ),
    say(
      `Small-bag rule: one daypack of ${litres} litres at most for each adult; pack only what you will use today, and buy drinks on the way.`,
      `荷物を小さくするルール：大人1人につき${litres}リットル以下のリュック1つ。その日使う物だけ入れ、飲み物は途中で買い足します。`,
      `가방을 작게 하는 규칙: 어른 1명당 ${litres}리터 이하 배낭 하나. 그날 쓸 것만 넣고 음료는 가는 길에 삽니다.`,
    ),
    children > 0 && partyNote(party, words),
  );
}

/** A place that we lack gets no climate, but still what holds anywhere. */
export function advisePacking(trip: Trip): Finding[] {
  const words = wording(trip.language);
  const { say } = words;
  const place = placeOf(trip);
  const inTokyo = place?.kind !== "unknown";
  const list = {
    source: sourceOf(say("Packing list", "持ち物リスト", "준비물 목록"), words),
    text: checklist(trip, inTokyo, words),
  };
  if (!inTokyo) return [...unknownFinding([place], words), list];
  const climate = {
    source: sourceOf(say("Tokyo climate", "東京の気候", "도쿄 기후"), words),
    text: climateNote(trip, !place, words),
    data: { month: trip.month, ...climateIn(trip.month) },
  };
  return [climate, list, ...unknownFinding(trip.others, words)];
}
