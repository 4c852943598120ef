import type { Finding } from "plenum-agents";
import { climateIn } from "../data/climate.ts";
import type { Wording } from "../language.ts";
import { placesElsewhere, placesToSee, type Trip } from "../trip/trip.ts";
import { partyNote, sourceOf, unknownFinding, unknownNote } from "./notes.ts";

const MONTH_NAMES = "January February March April May June July August September October November December".split(" ");
/** A month with this many days of rain calls for an umbrella, even when no rain is expected. */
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

function climateNote({ month, monthAssumed, facts }: Trip, placeAssumed: boolean, words: Wording): string {
  const { say, sentences } = words;
  const { high, low, rainDays } = climateIn(month);
  const wear = clothes(high, words);
  const umbrella = facts.rain ? say(", and bring an umbrella", "、それに傘", ", 그리고 우산") : "";
  return sentences(
    say(
      `For Tokyo in ${MONTH_NAMES[month - 1]}, wear ${wear}${umbrella}.`,
      `${month}月の東京には、${wear}${umbrella}がおすすめです。`,
      `${month}월 도쿄에는 ${wear}${umbrella} 등을 준비하세요.`,
    ),
    say(
      `It is usually ${low} to ${high}°C, with rain on about ${rainDays} days (not a forecast).`,
      `平年${low}〜${high}°C、雨は約${rainDays}日（予報ではない）。`,
      `평년 ${low}~${high}°C, 비 약 ${rainDays}일(예보 아님).`,
    ),
    monthAssumed && say("Assumed: the current month.", "今月と仮定。", "이번 달로 가정."),
    placeAssumed && say("Assumed: the trip is in Tokyo.", "行き先は東京と仮定。", "여행지는 도쿄로 가정."),
  );
}

function checklist({ facts: { rain: wet, days }, month, party }: Trip, inTokyo: boolean, words: Wording): string {
  const { say, list, sentences } = words;
  const line = (label: string, ...items: (string | false)[]) =>
    label + say(": ", "：", ": ") + list(items.filter((item) => item !== false)) + say(".", "。", ".");
  const youngest = Math.min(...party.childAges);
  const children = party.childAges.length;
  const litres = Math.min(BAG_LITRES.most, BAG_LITRES.adult + BAG_LITRES.child * children);
  const umbrella = say("folding umbrella", "折りたたみ傘", "접이식 우산");
  return sentences(
    line(
      say("Bring", "持ち物", "준비물"),
      say(
        "walking shoes, water, phone battery, cash",
        "歩きやすい靴、水、予備電池、現金",
        "편한 신발, 물, 보조 배터리, 현금",
      ),
      inTokyo && say("IC card", "ICカード", "IC 카드"),
    ),
    wet &&
      line(
        say("For the rain", "雨対策", "비 대비"),
        umbrella,
        say("spare socks, plastic bag", "替えの靴下、ビニール袋", "여벌 양말, 비닐봉지"),
      ),
    !wet &&
      inTokyo &&
      climateIn(month).rainDays >= WET_MONTH_DAYS &&
      line(say("For a wet month", "雨の多い月", "비가 잦은 달"), umbrella),
    days > 1 &&
      line(
        say(`For ${days} days`, `${days}日分`, `${days}일치`),
        say(
          "changes of clothes, toiletries, medicines, charger",
          "着替え、洗面用具、常備薬、充電器",
          "갈아입을 옷, 세면도구, 상비약, 충전기",
        ),
      ),
    children > 0 &&
      line(
        say("For each child", "子ども用", "아이용"),
        say("snack, wet wipes, spare clothes", "おやつ、おしぼり、着替え", "간식, 물티슈, 여벌 옷"),
        wet && say("raincoat", "レインコート", "우비"),
        youngest <= 2 &&
          say("nappies (diapers), baby food, carrier", "おむつ、離乳食、抱っこひも", "기저귀, 이유식, 아기띠"),
        youngest <= 4 && say("light stroller", "軽いベビーカー", "가벼운 유모차"),
      ),
    say(
      `Small-bag rule: one daypack of up to ${litres} litres per adult, with only what you will use today.`,
      `荷物を小さく：大人1人に${litres}L以下のリュック1つ、当日使う物だけ。`,
      `가방은 작게: 어른당 ${litres}L 이하 배낭 하나, 당일 쓸 것만.`,
    ),
    party.assumed.age && partyNote(party, words),
  );
}

/**
 * Lists what to wear and bring. For a place that the team has no facts on, it omits the climate and gives the general
 * checklist.
 */
export function advisePacking(trip: Trip, words: Wording): Finding[] {
  const { say } = words;
  const elsewhere = placesElsewhere(trip);
  const list = checklist(trip, elsewhere.length === 0, words);
  if (elsewhere.length) {
    const source = sourceOf(say("Packing list", "持ち物リスト", "준비물 목록"), words);
    return [...unknownFinding(elsewhere, words), { source, text: list }];
  }
  // The climate and the checklist are one finding, because a small model often stops after the first.
  return [
    {
      source: sourceOf(say("Packing list and Tokyo climate", "持ち物と東京の気候", "준비물과 도쿄 기후"), words),
      text: words.sentences(climateNote(trip, !trip.destination && !trip.origin, words), list),
      caveat: unknownNote(placesToSee(trip), words),
      data: { month: trip.month, ...climateIn(trip.month) },
    },
  ];
}
