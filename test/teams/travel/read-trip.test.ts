import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTrip } from "../../../teams/travel/request/read-trip.ts";

/** Turns of one case are joined by " >> ". */
function read(conversation, overrides = {}) {
  const earlierRequests = conversation.split(" >> ");
  return readTrip(overrides, { request: earlierRequests.pop(), earlierRequests, date: "2026-01-31" });
}
const label = (place) => place && (place.kind === "unknown" ? "?" : "") + place.names.en;
const none = undefined;

describe("places", () => {
  test.each([
    ["from Tokyo Station to Asakusa", "Tokyo Station", "Asakusa"],
    ["We'll be in Ueno. Which train from Shinagawa?", "Shinagawa", "Ueno"],
    ["Checklist for a summer evening", none, none],
    ["Asakusa from Shinjuku please", "Shinjuku", "Asakusa"],
    ["Shinjuku → Oshiage", "Shinjuku", "Oshiage"],
    ["Best way between Ebisu and Tsukiji?", "Ebisu", "Tsukiji"],
    ["We want to see Ueno Zoo. We're staying in Shinjuku.", "Shinjuku", "Ueno Zoo"],
    ["how to reach SENSŌJI from kita senju", "Kita-senju", "Senso-ji"],
    ["From Shibuya to Tokyo", "Shibuya", "Tokyo Station"],
    ["From Ueno to Tokyo's best park", "Ueno", "Tokyo"],
    ["from Ueno to Ginza, and from Shibuya to Roppongi", "Ueno", "Ginza"],
    ["We are from Paris, visiting Asakusa", none, "Asakusa"],
    ["I'm in Tokyo and going to Asakusa", none, "Asakusa"],
    ["I loved Kyoto. What is there around Yanaka?", none, "Yanaka"],
    ["Is there a science museum near Ueno?", none, "Ueno"],
    ["We land at Haneda and go to Asakusa", "?Haneda Airport", "Asakusa"],
    ["Is the Ginza Line part of Tokyo Metro?", none, none],
    ["Packing list for a Day Trip With Toddlers", none, none],
    ["What should we bring for Emma, who is 5?", none, none],
    ["銀座線で渋谷から浅草まで何分？", "Shibuya", "Asakusa"],
    ["新宿のホテルに泊まっています。スカイツリーに行きたい。", "Shinjuku", "Tokyo Skytree"],
    ["パリから来ました。浅草を観光したいです。", none, "Asakusa"],
    ["東京都内でおすすめの水族館に行きたい", none, "Tokyo"],
    ["森下さんと王子様の話をした", none, none],
    ["猛暑で心配です。熱中症対策で必要な物は？", none, none],
    ["이케부쿠로역에서 간다역까지 어떻게 가요?", "Ikebukuro", "Kanda"],
    ["신주쿠역 근처 호텔에 묵어요. 센소지 어떻게 가요?", "Shinjuku", "Senso-ji"],
    ["신주쿠 아사쿠사 가는 법", "Shinjuku", "Asakusa"],
    ["아사쿠사에서 반나절", none, "Asakusa"],
    ["서울에서 왔어요. 아사쿠사 구경하고 싶어요", none, "Asakusa"],
    ["비가 오지 않으면 밖에 간다", none, none],
    ["from Ueno to Ginza >> What about Osaka instead?", "Ueno", "?Osaka"],
    ["from Ueno to Ginza >> and from there to Shibuya?", "Ginza", "Shibuya"],
    ["渋谷から上野への行き方 >> 帰りは？", "Ueno", "Shibuya"],
    ["Ueno to Ginza >> and the way back?", "Ginza", "Ueno"],
    ["いけぶくろからぎんざまで何分？", "Ikebukuro", "Ginza"],
    ["上野ー六本木の子供料金", "Ueno", "Roppongi"],
    ["간다 호텔에서 도쿄돔 어케 감", "Kanda", "Tokyo Dome City"],
    ["ballpark for a day out", none, none],
    ["Mr Tanaka recommended Ueno", none, "Ueno"],
    ["what to see in comfortable shoes", none, none],
    ["梅雨の時期の服装は？", none, none],
    ["夏の外出で必要なもの", none, none],
    ["여름 휴가철, 뭐 챙겨", none, none],
    ["유월 준비물", none, none],
    ["from Ueno to Ginza >> Is Tokyo cold then?", "Ueno", "Ginza"],
    ["上野から銀座へ >> 銀座ではなく六本木にして", "Ueno", "Roppongi"],
    ["Asakusa >> what about tromso?", none, "?tromso"],
    ["浅草で半日 >> 角館は？", none, "?角館"],
    ["아사쿠사 반나절 >> 안동은?", none, "?안동"],
    ["Asakusa >> what about gloves?", none, "Asakusa"],
    ["Ueno → Akihabara → Ginza", "Ueno", "Akihabara"],
    ["Going to Ueno. Starting point: Meguro.", "Meguro", "Ueno"],
    ["At Shinagawa. Want to get to the zoo in Ueno", "Shinagawa", "Ueno"],
    ["지금 우에노 공원인데 긴자 어떻게 가?", "Ueno Park", "Ginza"],
    ["우에노에서 긴자 >> 출발을 시부야로 바꿔줘", "Shibuya", "Ginza"],
    ["우에노에서 긴자 >> 반대로는?", "Ginza", "Ueno"],
    ["우에노에서 긴자 >> 비 올 때는?", "Ueno", "Ginza"],
  ])("%s", (request, origin, destination) => {
    const trip = read(request);
    expect([label(trip.origin), label(trip.destination)]).toEqual([origin, destination]);
  });
});

describe("party", () => {
  test.each([
    ["my wife and our 4-year-old", 2, [4]],
    ["My 7-year-old and I", 1, [7]],
    ["with our two kids (4 and 7)", 2, [4, 7]],
    ["Family of five, kids aged 3, 8 and 13", 2, [3, 8, 13]],
    ["Two adults and two 8-year-olds", 2, [8, 8]],
    ["twins aged 5 and a baby", 1, [5, 5, 0]],
    ["Me, my husband and our son (6)", 2, [6]],
    ["I'm 35 years old, with my parents", 3, []],
    ["Three adults, no kids", 3, []],
    ["a couple of hours, 8,000 yen", 1, []],
    ["with a 18-month-old", 1, [1]],
    ["大人二人、子供三人（2歳、5歳、10歳）", 2, [2, 5, 10]],
    ["妻と４歳の娘と。予算は一人2000円", 2, [4]],
    ["家族4人で", 4, []],
    ["親子3人", 2, [8]],
    ["親1人子2人", 1, [8, 8]],
    ["신생아 데리고", 1, [0]],
    ["中学生と高校生の子供を連れて", 1, [14, 16]],
    ["two adults, we don't have kids", 2, []],
    ["애는 없어요", 1, []],
    ["with a baby >> without the baby", 1, []],
    ["아이 둘", 1, [8, 8]],
    ["4인 가족이고 아이는 일곱 살, 세 살이에요", 2, [7, 3]],
    ["성인 두 명, 1인당 3천 엔", 2, []],
    ["아이스크림 먹으러 혼자서", 1, []],
    ["2 adults, kids aged 4 and 7 >> What should my 4-year-old wear?", 2, [4, 7]],
    ["2 adults and 1 child >> she is 4", 2, [4]],
    ["2 adults and 1 child >> now without the kid", 2, []],
    ["7세 아이와", 1, [7]],
    ["만 6세 아들과", 1, [6]],
    ["夫婦と子ども2人（小3と年長）", 2, [8, 5]],
    ["중1, 초4 아이 데리고", 1, [12, 9]],
    ["途中2駅で降りたい", 1, []],
    ["with a 1st grader", 1, [6]],
    ["2adults 1kid", 2, [8]],
    ["2A 1C", 2, [8]],
    ["2 adults + 2 kids (6 y.o. and 4 y.o.)", 2, [6, 4]],
    ["Kids 5 and 8, just me as the adult", 1, [5, 8]],
    ["We're two couples", 4, []],
    ["me and three friends", 4, []],
    ["友達3人と", 4, []],
    ["友達3人で", 3, []],
    ["세 식구", 3, []],
    ["4명 중 2명은 아이예요", 2, [8, 8]],
    ["Kids' fare from Ueno to Ginza?", 1, []],
    ["2 adults >> my mom is coming too", 3, []],
    ["2 adults and a 5 year old >> we're also bringing our 9 year old", 2, [5, 9]],
    ["大人2人と5歳 >> 大人がもう1人増えます", 3, [5]],
    ["어른 2명 5살 아이 >> 어른 한 명 추가", 3, [5]],
  ])("%s", (request, adults, childAges) => {
    expect(read(request).party).toMatchObject({ adults, childAges });
  });

  test("marks what it assumed", () => {
    expect(read("2 adults and a 4-year-old").party.assumed).toEqual({ size: false, age: false });
    expect(read("with a toddler").party.assumed).toEqual({ size: true, age: true });
  });
});

test.each([
  ["in late November", 11],
  ["May I ask? It may rain.", none],
  ["going in May", 5],
  ["on 2026-08-15", 8],
  ["on 3/4", none],
  ["8/15に", 8],
  ["tomorrow", 2],
  ["next month", 2],
  ["十二月", 12],
  ["유월에", 6],
  ["in febuary", 2],
  ["秋葉原と春日", none],
  ["벚꽃 필 때", 4],
  ["in July >> 10월로 바꿔줘", 10],
  ["GWに", 5],
  ["오시아게 10/12", 10],
])("month of %s", (request, month) => {
  expect(read(request)).toMatchObject({ month: month ?? 1, monthAssumed: !month });
});

test.each([
  ["It may rain", "all_day"],
  ["it's gonna pour", "all_day"],
  ["Which train?", none],
  ["It isn't going to rain", "none"],
  ["Sunny in the morning but showers after lunch", "afternoon"],
  ["In the morning, it will rain", "morning"],
  ["午前中は晴れで、午後から雨", "afternoon"],
  ["雨は降らないそうです", "none"],
  ["오전에 비 오고 오후에는 맑대요", "morning"],
  ["비가 안 온대요", "none"],
  ["비용과 준비물", none],
  ["3시간 비는데", none],
  ["rain all day >> no rain after all", "none"],
  ["昨日は雨でしたが今日は晴れ", "none"],
  ["14時ごろから雨", "afternoon"],
  ["Drizzle until 11, then sunny", "morning"],
  ["강수확률 80%", "all_day"],
  ["10% chance of rain", "none"],
  ["눈 온대요", "all_day"],
  ["비 오는 날 >> 비 그쳤어", "none"],
])("rain of %s", (request, rain) => {
  expect(read(request).rain).toBe(rain);
});

test.each([
  ["¥8,000", 8000, "JPY", false],
  ["3000 yen each", 3000, "JPY", true],
  ["予算は一人2000円", 2000, "JPY", true],
  ["1인당 3천 엔", 3000, "JPY", true],
  ["budget: -500", -500, "JPY", false],
  ["3000-5000 yen", 5000, "JPY", false],
  ["8,000 yen >> -1,000 yen", 7000, "JPY", false],
  ["予算1万", 10000, "JPY", false],
  ["budget is 12000, lunch should be under 1,500 yen", 12000, "JPY", false],
  ["Our hotel costs 20,000 yen and we have 6,000 yen for the day", 6000, "JPY", false],
  ["My budget went from 8,000 yen to 5,000 yen", 5000, "JPY", false],
  ["5,000 yen instead of 8,000 yen", 5000, "JPY", false],
  ["a budget of 100 dollars", 100, "USD", false],
  ["예산 10만 원", 100000, "KRW", false],
  ["8,000 yen >> add 2,000 yen", 10000, "JPY", false],
  ["예산 1만 엔 >> 예산을 5천 엔으로 줄여줘", 5000, "JPY", false],
  ["I have 8000 for the day", 8000, "JPY", false],
  ["5.000 yen", 5000, "JPY", false],
  ["my budget is between 5000 and 8000 yen", 8000, "JPY", false],
  ["8,000 yen >> what about 5000 instead?", 5000, "JPY", false],
  ["8,000 yen >> we leave at 1400, and walk 10000 steps", 8000, "JPY", false],
  ["$100 >> make it 200", 200, "USD", false],
  ["8000円 >> 半分の予算だと？", 4000, "JPY", false],
  ["8000엔 >> 오천으로는?", 5000, "JPY", false],
  ["8000엔 >> 2천 엔만 줄여줘", 6000, "JPY", false],
])("money of %s", (request, value, currency, perPerson) => {
  expect(read(request).money).toEqual({ value, currency, perPerson });
});

test("arguments win over the words, and blank ones do not count", () => {
  const request = "2 adults and a 7-year-old from Ueno to Ginza in July, 8,000 yen";
  const trip = read(request, { from: "渋谷駅", to: "Tokyo", adults: 3, childAges: [], month: 2, totalYen: 500 });
  expect([label(trip.origin), label(trip.destination)]).toEqual(["Shibuya", "Tokyo Station"]);
  expect(trip).toMatchObject({ party: { adults: 3, childAges: [] }, month: 2, money: { value: 500 } });
  expect(read(request, { from: "", to: " ", adults: 0, month: 0, totalYen: 0 })).toEqual(read(request));
  expect(label(read(request, { place: "Sawara, Tokyo" }).destination)).toBe("?Sawara, Tokyo");
});

test("any text gives a party, a month and a finite sum", () => {
  const pieces =
    "from |to |Ueno|東京|에서|から|kids |aged |0|7|99|, |-|/| yen|人|살|月|twins |budget |not |비|\n".split("|");
  const text = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 3 })), {
    size: "medium",
  });
  fc.assert(
    fc.property(text, (parts) => {
      const { party, month, money } = read(parts.join(""));
      expect(party.adults + party.childAges.length).toBeGreaterThan(0);
      expect(party.childAges.every((age) => age >= 0 && age < 18)).toBe(true);
      expect(month >= 1 && month <= 12).toBe(true);
      expect(Number.isFinite(money?.value ?? 0)).toBe(true);
    }),
    { seed: 2, numRuns: 500 },
  );
});

test.each(["Will 6000 yen get us through lunch?", "Is 6000 yen enough to buy dinner?", "6000엔이면 점심 해결될까요?"])(
  "a sum that is to pay for something is the budget, not that thing's price: %s",
  (request) => expect(read(request).money).toMatchObject({ value: 6000, currency: "JPY" }),
);

test("어린아이 are children", () => {
  expect(read("어린아이 둘 데리고 가요").party).toMatchObject({ adults: 1, childAges: [8, 8] });
});

describe("a follow-up changes only what it speaks of", () => {
  const first = "2 adults and 2 kids aged 7 and 9, from Shinjuku to Asakusa, budget 10000 yen.";
  const essence = ({ party, money, origin }) => [party.adults, party.childAges, money.value, label(origin)];

  test.each([
    "Add up the fares for 2 adults and 2 kids",
    "Can we also go to Ueno with the 2 kids?",
    "Are 2 adults and 2 kids fine if we add a museum?",
    "上野も行きたい。大人2人の運賃は？",
    "大人2人で上野も行きたい",
    "어른 2명이 우에노도 가고 싶어요",
    "Can we split the day in half?",
    "Should we spend half the budget on meals?",
    "Can we double the time at the temple?",
    "滞在時間を半分にできますか",
    "시간을 절반으로 줄여줘",
    "Which sights are in the top 100?",
    "逆に、雨なら何を持っていく？",
  ])("%s", (request) => {
    expect(essence(read(`${first} >> ${request}`))).toEqual([2, [7, 9], 10_000, "Shinjuku"]);
  });

  test.each([
    ["My mother is coming too", 3, 10_000],
    ["Add 1 adult", 3, 10_000],
    ["Two more adults will join us", 4, 10_000],
    ["母も一緒に行きます", 3, 10_000],
    ["할머니도 같이 가요", 3, 10_000],
    ["Cut the budget in half", 2, 5000],
    ["예산을 절반으로 줄여줘", 2, 5000],
    ["予算を2倍にしたら？", 2, 20_000],
  ])("%s", (request, adults, total) => {
    expect(essence(read(`${first} >> ${request}`))).toEqual([adults, [7, 9], total, "Shinjuku"]);
  });
});

test.each([
  ["A route with under 3 changes", 0],
  ["Anything that is under 5 dollars?", 0],
  ["I have a child under 5.", 1],
])("%s brings %d children", (request, count) => expect(read(request).party.childAges).toHaveLength(count));

test("an old forecast still counts, and 지금 names no start", () => {
  expect(read("Yesterday's forecast said it will rain this afternoon").rain).toBe("afternoon");
  expect(label(read("지금 아사쿠사 가는 법 알려줘").destination)).toBe("Asakusa");
});
