const words = (list: string) => list.trim().split(/\s+/);

/** Words that stand where a place's name could, and are not one. Plurals and -ing forms are found from these. */
export const ENGLISH_WORDS = new Set(
  words(`a an the my our your his her their this that these those some any each every all both no one two three four five
  six seven eight nine ten half i we you he she it they me us him them there here what where when which who how why is are
  am was were be do does can could should would will and or but so if of in on at to from for with without by as about
  around near nearby between after before during until up down out off over under back next last first early late mid not
  please hi hello hey thanks ok okay yes also just only now then again too very more most less much many few other another
  same such somewhere anywhere everywhere everyone everything something anything today tomorrow tonight morning afternoon
  evening night noon day daytime week weekend weekday month year hour minute time holiday vacation golden new christmas
  easter halloween obon silver january february march april may june july august september october november december jan
  feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday spring summer
  autumn fall winter season rain rainy snow snowy sun sunny hot cold cool warm wet dry bad good great best nice fun cheap
  free easy quick short long full whole small big light heavy little young old elderly local famous popular top main
  central indoor outdoor indoors outdoors inside outside weather heat humid typhoon storm drizzle pour japan japanese tokyo
  english korean chinese yen jpy usd eur krw dollar euro won cash card money budget cost price fare ticket pass total
  advance case general mind detail order person people adult child children kid baby babies toddler teen teenager senior
  family families couple friend parent relative wife husband son daughter mom mum dad grandma grandpa grandparent solo
  group school work business home hotel hostel airbnb town city downtown centre center area place spot sight attraction
  temple shrine museum park garden zoo aquarium market shop store mall restaurant cafe bar playground tower river beach
  station airport train subway metro toei jr yamanote line bus taxi foot public transit transport suica pasmo ic route
  breakfast lunch dinner meal snack food sushi ramen coffee art anime manga pokemon history culture nature cherry sakura
  festival firework view photo souvenir trip travel tour plan itinerary sightseeing visit see go get take bring pack wear
  eat buy spend make have need want know find look walk ride stay keep use pay split carry change transfer leave arrive
  start come return rest play explore enjoy try avoid save meet check help give tell show suggest recommend estimate
  reach head move cover fit include expect prepare dress bag luggage stroller wheelchair clothes shoe umbrella list
  bed sleep nap like love think say ask add cut reduce be able ready safe comfort perfect ideal simple relaxed relax
  romantic cultural daily rough cheapest fastest day-trip half-day one-day one-way round door hang escape watch learn swim sit kill catch board book gift tip idea option question note sunscreen jacket coat boot hat rule google
  asian western american british french german muslim halal buddhist shinto edo wifi uber visa nintendo mario lego kitty
  layer sandal sneaker jean term practice particular sumo shinkansen celsius fahrenheit mother father valentine eve`),
);

/** A run of kanji or katakana that ends in one of these is not a name. */
export const JAPANESE_WORDS = words(`
  店 施設 場所 名所 所 地 先 最寄 乗換 各 何 一緒 家族 夫婦 親子 子供 子 供 連 人 名 歳 才 生 児 大人 友達 友人
  母 父 親 妻 夫 娘 孫 彼女 私 僕 自分 自宅 家 宿 朝 昼 夜 晩 夕方 午前 午後 午前中 日 月 年 週 週末 時 分 間 頃 春 夏 秋 冬 休 梅雨 雨 雪 天 晴 曇
  天気 予報 台風 屋内 屋外 室内 市内 国内 海外 日本 都心 下町 近 近場 周辺 付近 現地 途中 電車 地下鉄 徒歩 車 線 交通 機関 移動 経由 往復 片道 直通
  最短 最速 最安 最初 最後 全部 全員 合計 総額 予算 円 金 費 代 料 額 賃 以内 以下 以上 程度 範囲 半分 予定 計画 観光 旅行 散歩 散策 見物 見学 買物 物
  食 食事 花見 花火 紅葉 初詣 新婚 修学 卒業 出張 仕事 初 帰 中心 重視 優先 格好 服 服装 装備 半袖 長袖 傘 靴 必要 大丈夫 可能 不安 心配 苦手
  節約 格安 弾丸 パンダ 景色 夜景 相撲 歌舞伎 恐竜 動物 写真 猛暑 対策 椅子 歴史 文化 好 簡単 便利 快適 十分 安 楽 語 形式 内訳 感 方 向 目的 定番 人気 有名 本当 普通 無理 期 季節 旬 末 初旬 場合 予想 気温 気候 準備 用意 状況 影響 可能性 確率 都合 関係 理由 外出 行楽 式 回 泊 内 中 前 後 上 下 外 込 別 用 的 度 数
  ホテル バス タクシー メトロ ベビーカー カード パス スポット コース プラン ルート エリア ランチ ディナー カフェ レストラン ショッピング デート
  カップル ファミリー メイン トータル リュック バッグ サンダル スニーカー コート シャツ アニメ グルメ トイレ オススメ クリスマス ウィーク スーツケース シーズン ネット アプリ スマホ イベント イルミネーション コーデ`);

/** A Korean word that ends in one of these is not a name. */
export const KOREAN_WORDS = words(`
  곳 장소 명소 가게 식당 카페 호텔 숙소 집 공항 실내 실외 야외 시내 도심 근처 주변 근교 현지 일본 국내 해외 여기 거기 저기
  어디 어느 무슨 어떤 이번 다음 첫 안 밖 중 내 쪽 앞 선 환승 가족 부부 커플 친구 부모님 엄마 아빠 아이 아기 애 들 동반 혼자 둘이 셋이 넷이 우리 저희 자유 효도
  신혼 배낭 당일 당일치기 하루 반나절 오늘 내일 모레 주말 요일 아침 점심 저녁 밤 낮 오전 오후 때 봄 여름 가을 겨울 장마 장마철 방학 연휴 휴가 날 날씨 비 요즘
  지금 언제 얼마 예산 비용 경비 식비 교통비 간식비 금액 돈 엔 지하철 전철 기차 버스 택시 도보 교통 유모차 가방 옷 준비물 일정 코스 계획 여행 관광 구경 쇼핑 산책
  알찬 짧은 멋진 예쁜 신나는 절약 세부적 상세 간단 하루치 육아 등산 우천 우천시 월 철 코트 패딩 시기 계절 중순 초순 하순 복장 옷차림 기온 인터넷 시간 필요 힐링 먹방 감성 가성비 역사 문화 추천 인기 대표 주요 유명 필수 위주 정도 기준 왕복 편도 최소 최대 전체 것 거 걸 그리고 그럼 혹시 그냥 같이 함께 처음 빨리 많이 바로 따로 별도 제일 가장 좀 잘
  는 은 을 를 한 할 될 운 던 갈 볼 랑 와 과 의 에 로 서 고 게 면 데 요 다 지 이 가`);

/** Kinds of place. Alone, each is a common word; with more in front, as in 草津温泉, it is a name. */
export const KINDS_OF_PLACE = new Set(
  words(`寺 城 海 山 川 街 町 都 桜 船 駅 公園 庭園 神社 寺院 寺社 温泉 銭湯 市場 商店街 空港 水族館 博物館 美術館 科学館 図書館 映画館 動物園 植物園 遊園地 展望台 旅館 居酒屋 部屋 会場
  공원 정원 신사 사찰 온천 시장 수족관 박물관 미술관 과학관 도서관 동물원 식물원 놀이공원 전망대 놀이터 축제 불꽃놀이 소풍 나들이 백화점 쇼핑몰 편의점 맛집`),
);
