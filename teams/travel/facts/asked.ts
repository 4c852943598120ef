import { type FactReading, z } from "plenum-agents";
import { WEEKDAYS } from "../language.ts";
import { LIKES, PREFERENCES, TOPICS } from "./facts.ts";

export const DAYS_AHEAD = ["today", "tomorrow", "day after tomorrow"] as const;

/** What the model is asked for. It labels words and copies numbers. All counting and looking up is left to code. */
export const Asked = z.object({
  place: z
    .enum(["from", "to", "skip"])
    .describe("a place's name: where they start, where they go, or one to leave out"),
  adults: z.int().describe("a number of adults that includes the writer"),
  bringsAlong: z.int().describe("adults whom the writer goes with, not counting the writer"),
  totalPeople: z.int().describe("a stated size of the whole group"),
  children: z.int().describe("children who come"),
  childAges: z.array(z.number()).describe("their stated ages"),
  rain: z.enum(["yes", "no", "morning", "afternoon"]).describe("whether or when they expect rain"),
  budget: z.number().describe("the money to spend"),
  budgetPerPerson: z.number(),
  budgetPerDay: z.number(),
  budgetPercent: z.number().describe("a change to the budget"),
  budgetChange: z.number().describe("a sum added to the budget"),
  days: z.number().describe("the trip's length, 0.5 for half a day"),
  hours: z.number(),
  day: z.enum([...DAYS_AHEAD, ...WEEKDAYS]),
  month: z.int(),
  dayOfMonth: z.int(),
  time: z.enum(["morning", "afternoon", "evening"]).describe("when they go out"),
  clock: z.string().describe("a stated starting time, as HH:MM"),
  likes: z.enum([...LIKES, "anything"]).describe("a kind of sight that they ask for"),
  prefer: z.enum(PREFERENCES).describe("a kind of route that they ask for"),
  // A model that has quoted a question must label it, so the team's own subjects are here too. Code ignores those.
  asksAbout: z.enum([...TOPICS, "sights", "packing", "route", "cost"]).describe("the subject of a question"),
});
export type Asked = z.infer<typeof Asked>;

export const EXAMPLES: FactReading<Asked>["examples"] = [
  {
    request:
      "My uncle and I are at a hostel in Kanda with his 2-year-old. Which train goes to Rikugien? It may drizzle.",
    agents: ["transport"],
    facts: [
      { quote: "My uncle and I", adults: 2 },
      { quote: "Kanda", place: "from" },
      { quote: "2-year-old", childAges: [2] },
      { quote: "Rikugien", place: "to" },
      { quote: "may drizzle", rain: "yes" },
    ],
  },
  {
    request: "金曜に祖母と息子を連れて根津へ半日。午前は雨らしい。美術館と服装を教えて。",
    agents: ["sightseeing", "packing"],
    facts: [
      { quote: "金曜", day: "Friday" },
      { quote: "祖母", bringsAlong: 1 },
      { quote: "息子", children: 1 },
      { quote: "根津", place: "to" },
      { quote: "半日", days: 0.5 },
      { quote: "午前は雨", rain: "morning" },
      { quote: "美術館", likes: "art" },
    ],
  },
  {
    request: "나고야 4박 5일, 10월에 언니랑 가요. 1인당 3만 엔이면 될까요? 호텔도 추천해 주세요.",
    agents: ["budget"],
    facts: [
      { quote: "나고야", place: "to" },
      { quote: "4박 5일", days: 5 },
      { quote: "10월", month: 10 },
      { quote: "언니랑", bringsAlong: 1 },
      { quote: "1인당 3만 엔", budgetPerPerson: 30000 },
      { quote: "호텔도 추천", asksAbout: "where to stay" },
    ],
  },
  { request: "What should I bring, and what will it cost?", agents: ["packing", "budget"], facts: [] },
  {
    earlier: "Is 4,000 yen enough for Oji?",
    request: "Make it 10% less. Also, two friends are joining.",
    agents: ["budget"],
    facts: [
      { quote: "10% less", budgetPercent: -10 },
      { quote: "two friends", bringsAlong: 2 },
    ],
  },
  {
    request: "성인 4명, 아이 2명이에요. 메구로에서 오테마치까지 첫차 시간이랑 요금 알려줘",
    agents: ["transport"],
    facts: [
      { quote: "성인 4명", adults: 4 },
      { quote: "아이 2명", children: 2 },
      { quote: "메구로", place: "from" },
      { quote: "오테마치", place: "to" },
      { quote: "첫차 시간", asksAbout: "timetable" },
    ],
  },
  {
    request: "The baby stays home, so it's Ana and me. What's good in Sugamo from 7pm, and where do we eat?",
    agents: ["sightseeing"],
    facts: [
      { quote: "Ana and me", adults: 2 },
      { quote: "Sugamo", place: "to" },
      { quote: "7pm", clock: "19:00" },
      { quote: "where do we eat", asksAbout: "restaurant" },
    ],
  },
  {
    earlier: "夫と日暮里から巣鴨への行き方と、予算9000円の配分は？",
    request: "9000円は無理なので3000円で。出発は田端にします。兄も参加します。",
    agents: ["transport", "budget"],
    facts: [
      { quote: "3000円", budget: 3000 },
      { quote: "田端", place: "from" },
      { quote: "兄", bringsAlong: 1 },
    ],
  },
  {
    request: "6명이 고엔지에서 반나절 놀아요. 날씨는 맑대요. 코스, 옷차림, 교통편을 알려 주고 2만 엔도 나눠 주세요.",
    agents: ["sightseeing", "packing", "transport", "budget"],
    facts: [
      { quote: "6명", totalPeople: 6 },
      { quote: "고엔지", place: "to" },
      { quote: "반나절", days: 0.5 },
      { quote: "맑대요", rain: "no" },
      { quote: "2만 엔", budget: 20000 },
    ],
  },
  {
    request: "夕方、神楽坂でおいしいお店は？",
    agents: ["sightseeing"],
    facts: [
      { quote: "夕方", time: "evening" },
      { quote: "神楽坂", place: "to" },
      { quote: "おいしいお店", asksAbout: "restaurant" },
    ],
  },
  {
    request: "Plan 2 days from July 8 for my grandparents and me. Is 9,000 yen a day enough?",
    agents: ["sightseeing", "budget"],
    facts: [
      { quote: "2 days", days: 2 },
      { quote: "July", month: 7 },
      { quote: "8", dayOfMonth: 8 },
      { quote: "my grandparents and me", adults: 3 },
      { quote: "9,000 yen a day", budgetPerDay: 9000 },
    ],
  },
  {
    request: "Five adults and a 10-year-old, Mejiro to Yushima. Are there ramps or lifts?",
    agents: ["transport"],
    facts: [
      { quote: "Five adults", adults: 5 },
      { quote: "10-year-old", childAges: [10] },
      { quote: "Mejiro", place: "from" },
      { quote: "Yushima", place: "to" },
      { quote: "ramps or lifts", asksAbout: "step-free access" },
    ],
  },
  {
    request: "In Komagome with three classmates. What is there to see?",
    agents: ["sightseeing"],
    facts: [
      { quote: "Komagome", place: "to" },
      { quote: "with three classmates", bringsAlong: 3 },
    ],
  },
];
