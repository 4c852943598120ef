import type { FactReading } from "plenum-agents";
import type { Asked } from "./asked.ts";

const BLANK = { asks: [], places: undefined, otherPlaces: [], people: [], weather: [], money: [], when: [], likes: [] };

/** Worked examples, from which a small model learns the labels. */
export const EXAMPLES: FactReading<Asked>["examples"] = [
  {
    request:
      "My uncle and I are at a hostel in Kanda with his 2-year-old. It may drizzle. Which train goes to Rikugien?",
    agents: ["transport"],
    facts: {
      ...BLANK,
      asks: [{ topic: "route", quote: "Which train" }],
      places: { Kanda: "from", Rikugien: "to" },
      people: [
        { quote: "My uncle", companions: 1 },
        { quote: "I", writer: true },
        { quote: "2-year-old", children: 1, ages: [2] },
      ],
      weather: [{ quote: "may drizzle", rain: "yes" }],
    },
  },
  {
    request: "今度の金曜に祖母と息子を連れて根津へ半日。午前は雨らしい。美術館と服装を教えて。",
    agents: ["sightseeing", "packing"],
    facts: {
      ...BLANK,
      asks: [
        { topic: "sights", quote: "美術館" },
        { topic: "packing", quote: "服装" },
      ],
      places: { 根津: "to" },
      people: [
        { quote: "祖母", companions: 1 },
        { quote: "息子", children: 1, ages: [] },
      ],
      weather: [{ quote: "午前は雨", rain: "morning" }],
      when: [
        { quote: "金曜", date: true },
        { quote: "半日", lengthInDays: 0.5 },
      ],
      likes: [{ quote: "美術館", sightKind: "art" }],
    },
  },
  {
    request: "나고야 4박 5일, 10월에 언니랑 둘이 가요. 1인당 3만 엔이면 될까요? 호텔도 추천해 주세요.",
    agents: ["budget"],
    facts: {
      ...BLANK,
      asks: [
        { topic: "cost", quote: "될까요" },
        { topic: "hotel", quote: "호텔도 추천" },
      ],
      places: { 나고야: "to" },
      people: [{ quote: "둘이", wholeGroup: 2 }],
      money: [{ quote: "1인당 3만 엔", perPerson: 30000 }],
      when: [
        { quote: "4박 5일", lengthInDays: 5 },
        { quote: "10월", date: true },
      ],
    },
  },
  {
    request: "What should my child and I bring in early March, and what will it cost?",
    agents: ["packing", "budget"],
    facts: {
      ...BLANK,
      asks: [
        { topic: "packing", quote: "bring" },
        { topic: "cost", quote: "cost" },
      ],
      people: [
        { quote: "my child", children: 1, ages: [] },
        { quote: "I", writer: true },
      ],
      when: [{ quote: "early March", date: true }],
    },
  },
  {
    earlier: "Is 4,000 yen enough for Oji?",
    request: "Take a fifth off. Also, two friends are joining.",
    agents: ["budget"],
    facts: {
      ...BLANK,
      people: [{ quote: "two friends", companions: 2 }],
      money: [{ quote: "a fifth off", percentChange: -20 }],
    },
  },
  {
    request: "The baby stays home, so it's me and Ana. What's good in Sugamo from 7pm, and is there a curry place?",
    agents: ["sightseeing"],
    facts: {
      ...BLANK,
      asks: [
        { topic: "sights", quote: "What's good" },
        { topic: "restaurant", quote: "curry place" },
      ],
      places: { Sugamo: "to" },
      people: [
        { quote: "me", writer: true },
        { quote: "Ana", companions: 1 },
      ],
      when: [{ quote: "7pm", clock: "19:00" }],
    },
  },
  {
    earlier: "夫と日暮里から巣鴨への行き方と、予算9000円の配分は？",
    request: "9000円は無理なので3000円で。出発は田端にします。兄も参加します。",
    agents: ["transport", "budget"],
    facts: {
      ...BLANK,
      places: { 田端: "from" },
      people: [{ quote: "兄", companions: 1 }],
      money: [{ quote: "3000円", budget: 3000 }],
    },
  },
  {
    request:
      "가족 6명(애들은 4살, 11살)이 고엔지에서 반나절 놀아요. 숙소는 메구로이고 날씨는 맑대요. 코스, 옷차림, 교통편을 알려 주고 2만 엔도 나눠 주세요.",
    agents: ["sightseeing", "packing", "transport", "budget"],
    facts: {
      ...BLANK,
      asks: [
        { topic: "sights", quote: "코스" },
        { topic: "packing", quote: "옷차림" },
        { topic: "route", quote: "교통편" },
        { topic: "cost", quote: "나눠" },
      ],
      places: { 고엔지: "to", 메구로: "from" },
      people: [
        { quote: "가족 6명", wholeGroup: 6 },
        { quote: "4살, 11살", children: 2, ages: [4, 11] },
      ],
      weather: [{ quote: "맑대요", rain: "no" }],
      money: [{ quote: "2만 엔", budget: 20000 }],
      when: [{ quote: "반나절", lengthInDays: 0.5 }],
    },
  },
  {
    request: "両親と夕方に神楽坂へ。浅草は前に行ったので外して。おいしいお店は？",
    agents: ["sightseeing"],
    facts: {
      ...BLANK,
      asks: [{ topic: "restaurant", quote: "おいしいお店" }],
      places: { 神楽坂: "to", 浅草: "skip" },
      people: [{ quote: "両親", companions: 2 }],
      when: [{ quote: "夕方", timeOfDay: "evening" }],
    },
  },
  {
    request: "5 adults and 2 kids, to Yushima and then Oji, from Mejiro. Cheapest way? Are there ramps or lifts?",
    agents: ["transport"],
    facts: {
      ...BLANK,
      asks: [
        { topic: "route", quote: "way" },
        { topic: "elevator or wheelchair access", quote: "ramps or lifts" },
      ],
      places: { Yushima: "to", Oji: "to", Mejiro: "from" },
      people: [
        { quote: "5 adults", adults: 5 },
        { quote: "2 kids", children: 2, ages: [] },
      ],
      likes: [{ quote: "Cheapest way", routeKind: "cheapest" }],
    },
  },
  {
    earlier: "딸이랑 고마고메에서 5천 엔으로 뭐 해요?",
    request: "일정을 2일 더 늘리고 예산은 2천 엔 더 올려 줘. 애는 9살이야",
    agents: ["sightseeing", "budget"],
    facts: {
      ...BLANK,
      people: [{ quote: "9살", children: 1, ages: [9] }],
      money: [{ quote: "2천 엔 더", added: 2000 }],
      when: [{ quote: "2일 더", daysAdded: 2 }],
    },
  },
  {
    request: "先輩と2人で駒込に行きます。2時間あります。見どころは？",
    agents: ["sightseeing"],
    facts: {
      ...BLANK,
      asks: [{ topic: "sights", quote: "見どころ" }],
      places: { 駒込: "to" },
      people: [{ quote: "先輩と2人で", wholeGroup: 2 }],
      when: [{ quote: "2時間", lengthInHours: 2 }],
    },
  },
  {
    request:
      "We're a retired couple with 9,000 yen a day and Tuesday afternoon free. Anything worth seeing in Shimoda?",
    agents: ["sightseeing"],
    facts: {
      ...BLANK,
      asks: [{ topic: "sights", quote: "worth seeing" }],
      otherPlaces: [{ quote: "Shimoda", is: "to" }],
      people: [{ quote: "couple", adults: 2 }],
      money: [{ quote: "9,000 yen a day", perDay: 9000 }],
      when: [
        { quote: "Tuesday", date: true },
        { quote: "afternoon", timeOfDay: "afternoon" },
      ],
    },
  },
  {
    request: "同僚3人と1月に日帰りで行きます。午前中に歩くのにコートは要りますか？",
    agents: ["packing"],
    facts: {
      ...BLANK,
      asks: [{ topic: "packing", quote: "コート" }],
      people: [{ quote: "同僚3人", companions: 3 }],
      when: [
        { quote: "1月", date: true },
        { quote: "日帰り", lengthInDays: 1 },
        { quote: "午前中", timeOfDay: "morning" },
      ],
    },
  },
];
