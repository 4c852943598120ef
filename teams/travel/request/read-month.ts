import { around, isRejected } from "./fold.ts";

const MONTHS =
  "jan(?:uary)? feb(?:r?uary)? mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?".split(
    " ",
  );

/** Seasons and holidays, each with the month that stands for it. */
const SEASONS: [RegExp, number][] = [
  [/christmas|new year's eve|クリスマス|年末|크리스마스|연말/, 12],
  [/\bwinter|new year|冬|正月|겨울|설날/, 1],
  [/golden week|\bgw\b|ゴールデンウィーク|골든 ?위크/, 5],
  [/추석|シルバーウィーク/, 9],
  [/halloween|ハロウィ|[할핼]러?로?윈/, 10],
  [/thanksgiving/, 11],
  [/rainy season|梅雨|장마/, 6],
  [/(?<!hot )\bspring\b|cherry blossom|sakura\b|春(?!日)|花見|桜(?!田)|(?<![가-힣])봄|벚꽃/, 4],
  [/\bsummer|\bobon\b|夏|お盆|여름/, 8],
  [/(?:autumn|fall) (?:leaves|foliage)|紅葉|단풍/, 11],
  [/\bautumn|(?:in|this|next|the) fall\b|秋(?![葉田])|가을/, 10],
];

/** Days from now; 30 stands for the next calendar month. */
const RELATIVE: [RegExp, number][] = [
  [/next month|来月|다음 ?달/, 30],
  [/next week|来週|다음 ?주/, 7],
  [/day after tomorrow|明後日|あさって|모레/, 2],
  [/tomorrow|明日|あした|내일/, 1],
  [/today|tonight|this (?:morning|afternoon|week|month)|今日|今週|今月|오늘|이번 ?[주달]/, 0],
];

const NAMED = new RegExp(`\\b(?:${MONTHS.map((name) => `(${name})`).join("|")})\\b`, "g");
const NUMBERED =
  /(?<!\d)(\d{1,2}) ?[月월]|\b20\d\d[-/.](\d\d?)[-/.]\d|(?<![\d/])(\d\d?)\/(\d\d?)(?!\d|[- ]?(?:day|of|日程))/g;
const KANJI_MONTHS = "一 二 三 四 五 六 七 八 九 十 十一 十二".split(" ");
const HANGUL_MONTHS = "일 이 삼 사 오 유 칠 팔 구 시 십일 십이".split(" ");

function statedMonth(text: string): number | undefined {
  const named = [...text.matchAll(NAMED)].map((match) => ({ match, month: match.slice(1).findIndex(Boolean) + 1 }));
  const numbered = [...text.matchAll(NUMBERED)].map((match) => {
    const [, plain, iso, first, second] = match;
    // 8/15 and 15/8 can each be read one way only. English 3/4 cannot, so it names no month.
    const monthFirst =
      Number(second) > 12 || /[ぁ-ん가-힣]/.test(Object.values(around(text, match.index, match.index)).join());
    return { match, month: Number(plain ?? iso ?? (Number(first) > 12 ? second : monthFirst && first)) };
  });
  return [...named, ...numbered]
    .sort((a, b) => a.match.index - b.match.index)
    .find(({ match: { 0: word, index }, month }) => {
      const words = around(text, index, index + word.length);
      const dated = /(?:\b(?:in|of|for|during|early|late|mid|this|next|about|it's)|\d(?:st|nd|rd|th)?)[ -]$/.test(
        words.before,
      );
      if (
        word === "may" &&
        (/^ (?:rain|be|have|need|i|we)\b/.test(words.after) || !(dated || /^ \d/.test(words.after)))
      )
        return false;
      return month >= 1 && month <= 12 && !isRejected(words);
    })?.month;
}

/** The month, from 1, that a folded request names or implies. `date` is today, as YYYY-MM-DD. */
export function readMonth(folded: string, date: string): number | undefined {
  const text = folded
    .toLowerCase()
    .replace(/(?<![가-힣])([일이삼사오유칠팔구시]|십[일이])월(?!드)/g, (_, n) => `${HANGUL_MONTHS.indexOf(n) + 1}월`)
    .replace(/(十[一二]?|[一二三四五六七八九])月/g, (_, n) => `${KANJI_MONTHS.indexOf(n) + 1}月`);
  const stated = statedMonth(text) ?? SEASONS.find(([words]) => words.test(text))?.[1];
  const days = RELATIVE.find(([words]) => words.test(text))?.[1];
  if (stated || days === undefined) return stated;
  const day = new Date(date);
  if (days === 30) day.setUTCMonth(day.getUTCMonth() + 1, 1);
  else day.setUTCDate(day.getUTCDate() + days);
  return day.getUTCMonth() + 1;
}
