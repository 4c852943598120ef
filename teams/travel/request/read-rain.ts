export const RAINS = ["none", "morning", "afternoon", "all_day"] as const;
export type Rain = (typeof RAINS)[number];

const RAIN =
  /\b(?:rain(?:s|y|ing|fall)?|showers|drizzl\w+|downpour|pour(?:s|ing)?|(?:thunder)?storm[sy]?|typhoon|wet|snow(?:s|y|ing)?)\b|雨(?!具)|雪|降水|台風|夕立|(?<![가-힣])비(?=$|[^가-힣]|[가도올오와온옵]|는(?!데)|예보|소식)|눈이? ?[오와온올]|(?:부슬|이슬|가랑|장대)비|강수|소나기|우천|장마|폭우|태풍/;
const DENIED =
  /(?:\b(?:no|not|never|without)|n't)(?: (?:going|supposed|expected|expecting|expect|likely|to|be|any|more|chance|of))* rain|(?<![\d.])1?\d ?% (?:chance of )?rain|(?:降水|강수) ?(?:確率|확률)[はが은이]? ?1?\d ?%|雨[はが]?(?:やん|止ん|やみま|止みま|上が[っり])|비[가는]? ?(?:그쳤|멈췄)|rain (?:stopped|is(?: not|n't| unlikely)|has stopped)|雨[はがも]?(?:降らな|降りません|降らず|大丈夫そう|な[いし]|ありません|の心配[はが]?(?:な|あり)|の予報[はが](?:な|あり))|비(?:[가는도]| ?(?:예보|소식|걱정)[은는이가]?)? ?(?:안 ?[오와온올옵]|오지 ?않|없)/;
const DRY = /\b(?:sunny|dry (?:day|weather)|(?:be|is|it's|stays?) (?:dry|clear)|clear sk(?:y|ies))\b|晴|맑|화창/;
const MORNING =
  /morning|(?:before|until|till) (?:noon|lunch|9|1[012])|\d ?am\b|(?<!\d)(?:9|1[012])(?:時|시)\S{0,2}(?:まで|까지)|午前|朝|오전|아침/g;
const AFTERNOON =
  /afternoon|evening|later|after (?:noon|lunch)|\d ?pm\b|(?<!\d)(?:1[2-8]|[1-5])(?:時|시)\S{0,2}(?:から|부터)|午後|夕|昼(?:から|過ぎ)|오후|저녁/g;
const PAST = /yesterday|last (?:night|week|time)|昨[日夜]|先週|前回|어제|지난 ?[주번]/;
const AHEAD = /\b(?:will|would|going to|forecast|today|tomorrow)\b|予報|今日|明日|예보|오늘|내일/;
const CLAUSE_END = /[.,;!?\n。、]|\b(?:but|then|and)\b|けど|で(?:す|した)が|지만|(?<!비)는데|고 |(?<=晴れ)[てで]/;

function timeOf(clause: string): Rain {
  const [morning, afternoon] = [MORNING, AFTERNOON].map((words) => clause.search(words) >= 0);
  if (morning === afternoon) return "all_day";
  return morning ? "morning" : "afternoon";
}

/** When a folded request expects rain, or undefined if it does not say. */
export function readRain(folded: string): Rain | undefined {
  const clauses = folded
    .toLowerCase()
    .replace(/(afternoon|morning|午後[はに]?|午前中?[はに]?|から|오[전후]에?는?)[,、]/g, "$1")
    .split(CLAUSE_END)
    .filter((clause) => !PAST.test(clause) || AHEAD.test(clause));
  const times = new Set(clauses.filter((clause) => RAIN.test(clause) && !DENIED.test(clause)).map(timeOf));
  // "Rain in the afternoon. What do we need for the rain?" has one time, and "all day" is only the lack of one.
  if (times.has("morning") !== times.has("afternoon")) return times.has("morning") ? "morning" : "afternoon";
  if (times.size > 0) return "all_day";
  return clauses.some((clause) => DENIED.test(clause) || DRY.test(clause)) ? "none" : undefined;
}
