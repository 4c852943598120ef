title: { en: travel, ja: 東京旅行, ko: 도쿄 여행 }
description: Plans one to five days in Tokyo, with sights, what to pack, trains and a budget.
descriptions:
  ja: 東京での1〜5日間の旅を、見どころ、持ち物、電車、予算まで含めて計画します。
  ko: 도쿄에서 보내는 1~5일 일정을 볼거리, 준비물, 전철, 예산까지 함께 계획합니다.
examples:
  - We have a morning in Ueno with our 5-year-old and it may rain. What should we see and bring?
  - How do two adults get from Shinjuku to the Skytree, and what will the day cost?
  - 大人2人と小学生1人で、渋谷から浅草へ半日観光します。予算1万円で、行き方と持ち物も教えてください。
  - 8월에 아이 둘과 신주쿠에서 우에노까지 가요. 볼거리와 준비물을 알려 주세요.
order: [sightseeing, packing, transport, budget]
tools: ./tools.ts
facts: facts
summary: leads
# What people read in place of the names that code and the model use.
labels:
  from: { ja: 出発地, ko: 출발지 }
  from.description: { ja: 出発する駅、観光地、空港, ko: "출발하는 역, 명소 또는 공항" }
  to: { ja: 目的地, ko: 목적지 }
  to.description: { ja: 行き先、またはその日を過ごす場所, ko: 가려는 곳 또는 하루를 보낼 곳 }
  also: { ja: ほかの訪問先, ko: 추가 방문지 }
  also.description: { ja: ほかに訪れる場所（訪れる順）, ko: 더 들를 곳(방문 순서대로) }
  thenFrom: { ja: 2つ目の移動の出発地, ko: 두 번째 이동의 출발지 }
  thenFrom.description: { ja: 別の移動がある場合の出発地, ko: 별도의 이동이 있을 때의 출발지 }
  skip: { ja: 除外する場所, ko: 제외할 곳 }
  skip.description: { ja: 提案しない観光地やエリア, ko: 추천에서 뺄 명소나 지역 }
  adults: { ja: 大人, ko: 어른 }
  adults.description: { ja: 大人の人数, ko: 어른 인원수 }
  children: { ja: 子ども, ko: 아이 }
  children.description: { ja: 18歳未満の人数, ko: 18세 미만 인원수 }
  childAges: { ja: 子どもの年齢, ko: 아이 나이 }
  childAges.description: { ja: 満年齢, ko: 만 나이 }
  rain: { ja: 雨, ko: 비 }
  rain.description: { ja: 雨の予報があるか, ko: 비 예보 여부 }
  rainTime: { ja: 雨の時間帯, ko: 비 오는 시간대 }
  rainTime.description: { ja: 一日の一部だけ降る場合, ko: 하루 중 일부만 비가 올 때 }
  budget: { ja: 予算, ko: 예산 }
  budget.description: { ja: 旅行に使える金額, ko: 여행에 쓸 금액 }
  currency: { ja: 通貨, ko: 통화 }
  currency.description: { ja: 予算の通貨コード。指定がなければ円, ko: 예산의 통화 코드. 지정하지 않으면 엔 }
  budgetPer: { ja: 予算の単位, ko: 예산 기준 }
  budgetPer.description: { ja: 予算が総額でない場合, ko: 예산이 총액이 아닐 때 }
  days: { ja: 日数, ko: 일수 }
  days.description: { ja: 旅行の日数, ko: 여행 기간 }
  date: { ja: 日付, ko: 날짜 }
  date.description: { ja: 旅行の初日, ko: 여행 첫날 }
  weekday: { ja: 曜日, ko: 요일 }
  weekday.description: { ja: 日付が未定の場合の、初日の曜日, ko: 날짜를 모를 때 첫날의 요일 }
  month: { ja: 月, ko: 월 }
  month.description: { ja: 日付が未定の場合の月（1〜12）, ko: 날짜를 모를 때의 달(1~12) }
  startHour: { ja: 開始時刻, ko: 시작 시각 }
  startHour.description: { ja: 初日の開始時刻（0〜23時）, ko: 첫날 시작 시각(0~23시) }
  hours: { ja: 観光時間, ko: 관광 시간 }
  hours.description: { ja: 初日に観光に使える時間, ko: 첫날 관광에 쓸 시간 }
  likes: { ja: 好み, ko: 취향 }
  likes.description: { ja: 優先したい観光地の種類, ko: 우선할 명소의 종류 }
  prefer: { ja: 経路の条件, ko: 경로 기준 }
  prefer.description: { ja: 経路選びで重視すること, ko: 경로를 고를 때 중시할 점 }
  cannotAnswer: { ja: お答えできない内容, ko: 답변할 수 없는 내용 }
  cannotAnswer.description: { ja: ご質問のうち、チームに情報がないもの, ko: 질문 중 팀에 정보가 없는 것 }
  # The facts' values
  morning: { ja: 午前, ko: 오전 }
  afternoon: { ja: 午後, ko: 오후 }
  person: { ja: 1人あたり, ko: 1인당 }
  day: { ja: 1日あたり, ko: 하루당 }
  person and day: { ja: 1人1日あたり, ko: 1인 하루당 }
  Sunday: { ja: 日曜日, ko: 일요일 }
  Monday: { ja: 月曜日, ko: 월요일 }
  Tuesday: { ja: 火曜日, ko: 화요일 }
  Wednesday: { ja: 水曜日, ko: 수요일 }
  Thursday: { ja: 木曜日, ko: 목요일 }
  Friday: { ja: 金曜日, ko: 금요일 }
  Saturday: { ja: 土曜日, ko: 토요일 }
  museums: { ja: 博物館, ko: 박물관 }
  art: { ja: アート, ko: 미술 }
  temples: { ja: 寺社, ko: 절과 신사 }
  gardens: { ja: 庭園, ko: 정원 }
  shopping: { ja: 買い物, ko: 쇼핑 }
  views: { ja: 展望, ko: 전망 }
  animals: { ja: 動物, ko: 동물 }
  anime: { ja: アニメ, ko: 애니메이션 }
  markets: { ja: 市場, ko: 시장 }
  nightlife: { ja: 夜の街, ko: 밤거리 }
  indoors: { ja: 屋内, ko: 실내 }
  free: { ja: 無料, ko: 무료 }
  fewest changes: { ja: 乗り換えが少ない, ko: 최소 환승 }
  cheapest: { ja: 運賃が安い, ko: 최저 요금 }
  quickest: { ja: 所要時間が短い, ko: 최단 시간 }
  restaurant: { ja: 飲食店, ko: 식당 }
  where to stay: { ja: 宿泊先, ko: 숙소 }
  timetable: { ja: 時刻表, ko: 시간표 }
  forecast: { ja: 天気予報, ko: 일기 예보 }
  step-free access: { ja: バリアフリー, ko: 무장애 이동 }
  taxi or bus: { ja: タクシー・バス, ko: 택시·버스 }
  passes or tickets: { ja: フリーパス・チケット, ko: 패스·티켓 }
  luggage storage: { ja: 荷物預かり, ko: 짐 보관 }
  events: { ja: イベント, ko: 행사 }
  SIM cards or cash machines: { ja: SIMカード・ATM, ko: 유심·ATM }
  # Tools
  lookup_sightseeing_grounding: { ja: 見どころの検索, ko: 볼거리 조회 }
  lookup_packing_grounding: { ja: 持ち物の確認, ko: 준비물 조회 }
  lookup_transport_grounding: { ja: 経路の検索, ko: 경로 조회 }
  lookup_budget_grounding: { ja: 予算の計算, ko: 예산 계산 }
