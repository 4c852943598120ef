import { ENGLISH_WORDS, JAPANESE_WORDS, KINDS_OF_PLACE, KOREAN_WORDS } from "../data/common-words.ts";
import { around } from "./fold.ts";
import { type Place, type Span, unknownPlace } from "./gazetteer.ts";

/** `sure` where the wording leaves little doubt that this is a name. */
type Guess = Span & { sure: boolean };

const isEnglishWord = (word: string) =>
  [/$/, /'\w+$/, /s$/, /ing$/, /.ing$/].some((ending) => ENGLISH_WORDS.has(word.toLowerCase().replace(ending, ""))) ||
  ENGLISH_WORDS.has(word.toLowerCase().replace(/ing$/, "e"));

/** Endings that English words have and towns hardly do. */
const WORD_ENDING = /(?:[ai]ble|ful|ous|[^a]ly|ness|[st]ions?|ture|ment|ive|ics|...ed)$/;
const BEFORE_CAPITAL =
  /\b(?:in|to|at|from|near|around|about|of|for|visit|visiting|explore|exploring|see|reach)(?: the)? $/i;
const BEFORE_LOWER_CASE =
  /\b(?:(?:do|see|go|days?|hours|weekend|morning|afternoon|sights|sightseeing|attractions|stuff|things|activities|places|spots|museums|parks|temples|good|fun|cold|hot|warm|rain|weather|cost|budget|staying|wear|kids|family|be|are|am|'re|'m|im) (?:in|around|near)|(?:sights|highlights|tour) of|(?:trip|get|go|going|travel+ing|heading|train|route|way) (?:to|from)|from \S+(?: station)? to|visit|visiting|explore|(?:pack|itinerary|plan) for) $/i;
const BEFORE_OTHER_NAME =
  /\b(?:with|and|named|called|am|'m|my|our|(?:my|our) \S+|loves?|likes?|an?|wear|bring|use|buy|eat) $/i;
const AFTER_TOPIC = /^ (?:walking tour|tour|trip|itinerary|day|half)\b/;
const AFTER_HEADING =
  /^(?: (?:trip|itinerary|sightseeing|weather|half|day|with|in|on|for|this|next|tomorrow|to(?= [A-Z]))\b|[:,])/;
const AFTER_LOWER_CASE =
  /^(?: [a-z]+)?(?:$|[,.?!\n]| (?:with|in|on|for|to|from|and|by|this|next|tomorrow|today|station|what|how)\b)/;

function* guessEnglish(text: string): Generator<Guess> {
  for (const { 0: word, index: start } of text.matchAll(/(?<![\w'-])[A-Za-z][A-Za-z'-]{2,30}/g)) {
    const { before, after } = around(text, start, start + word.length);
    const capital = /^[A-Z][a-z]/.test(word);
    const heading =
      /(?:^|[.?!] |\n)$/.test(before) &&
      AFTER_HEADING.test(after) &&
      !/(?:ly|ing|ed)$/.test(word) &&
      !after.startsWith(" for");
    const cued = capital ? BEFORE_CAPITAL.test(before) : AFTER_LOWER_CASE.test(after) && BEFORE_LOWER_CASE.test(before);
    // A capital in mid-sentence is a name of some kind, unless the request is in Title Case.
    const midSentence = /(?:\b[a-z]+|(?:^|[.?!] )[A-Z][a-z]*) $/.test(before);
    const proper = capital && midSentence && (!BEFORE_OTHER_NAME.test(before) || AFTER_TOPIC.test(after));
    if (!cued && !heading && !proper) continue;
    if (!capital && WORD_ENDING.test(word)) continue;
    const [more = ""] = (capital ? /^(?: (?:d[eu] )?[A-Z][a-z-]+){1,3}/ : /^ [a-z]+/).exec(after) ?? [];
    const name = capital || !(isEnglishWord(word) || isEnglishWord(more.trim())) ? word + more : word;
    if (
      name.split(/[ -]/).every(isEnglishWord) ||
      /^(?: (?:line|pass|card)\b|,? (?:who|aged?)\b| \(\d)/i.test(after) ||
      / Line$/.test(name)
    )
      continue;
    const sure = capital && cued && !/\b(?:for|of|about|see|at) $/i.test(before);
    yield { place: unknownPlace(name), start, end: start + name.length, sure };
  }
}

/** A long word that is one slip from a name in town is meant as a place, wherever it stands. */
function* guessMisspelt(text: string): Generator<Guess> {
  const words = /\b[A-Za-z]{6,20}\b|(?<![가-힣])[가-힣]{4,8}?(?=역|에서|까지)/g;
  const places = new Map<string, Place>();
  for (const { 0: word, index: start } of text.matchAll(words)) {
    const place = places.get(word) ?? unknownPlace(word);
    places.set(word, place);
    const isPlace = place.resembles && place.resembles.names.en.length > 6 && !place.resembles.sight;
    if (isPlace) yield { place, start, end: start + word.length, sure: true };
  }
}

const JAPANESE =
  /(?<![\p{sc=Han}ァ-ヶー])(?:今日|明日|来週|今度|週末)?(?<name>[\p{sc=Han}ァ-ヶー]{2,12}?)(?=(?<sure>[駅市県](?!内)|へ|に(?:行|旅行|遊び|泊ま))|まで|から|を?(?:観光|散策|半日|[1一]日|ぶらぶら|満喫)|旅行|日帰り|周辺|の?\d\d?月|で(?![すしきも])[^。、？?]{0,12}(?:半日|[1一]日|観光|遊|見|何|どこ|おすすめ|過ご|[回巡]|行|散[策歩]|子連れ|使)|では[?？]|に[^。、]{1,8}行[きくこ]|の(?:持ち物|半日|気候|旅|観光|天気|気温|服装|見どころ|名所|おすすめ)|を[回巡歩訪見]|(?:って|、)(?:何が|どこ))/dgu;
/** A name of one character needs a plainer cue. After the weather or the season, a name needs none: "雨の弘前、…". */
const JAPANESE_TOPIC = /(?<=^|[、。\s])(?<name>\p{sc=Han})(?=[市駅]|の(?:観光|見どころ|名所)|[をで]?観光|旅行)/dgu;
const JAPANESE_SETTING =
  /(?<=(?:[雨雪春夏秋冬月]|雨の日|週末|連休)の)(?<name>[\p{sc=Han}ァ-ヶー]{2,12})(?=[、\s]|って|に[着持]|は(?:[寒暑]|どんな))/dgu;
/** Before a word of asking, 까지 means "and also", not "as far as". */
const KOREAN =
  /(?<![가-힣])(?<name>[가-힣]{2,10}?)(?=(?<sure>역|까지(?! ?(?:다 |모두|알려|부탁|정리|짜|포함|계산|추천))|(?:에|으?로) (?:[가갈갑]|여행|놀러))|에서| ?(?:여행|관광|날씨|구경|당일치기|반나절|근처|가는 |가요|갈 때|가볼|\d\d?월|\d박|가면|가는데|준비물|옷차림|일정|코스|볼거리|명소|맛집))/dg;
const KOREAN_SETTING =
  /(?<=(?:[비눈] ?오는|\d월|봄의|여름의|가을의|겨울의) )(?<name>[가-힣]{2,10})(?=,| 뭐| 어디| 아이)/dg;

function* guessBy(pattern: RegExp, commonWords: string[], text: string): Generator<Guess> {
  for (const { groups, indices } of text.matchAll(pattern)) {
    const { name = "", sure } = groups ?? {};
    const [start = 0, end = 0] = indices?.groups?.name ?? [];
    // Many names end in a syllable that is also a particle or a short word, so that counts for less beside a sure cue.
    const common = (word: string) =>
      name.endsWith(word) && !(word.length === 1 && name.length > 2 && (sure || name.endsWith("마을")));
    if (/\d/.test(text.charAt(start - 1)) || KINDS_OF_PLACE.has(name) || commonWords.some(common)) continue;
    yield { place: unknownPlace(name), start, end, sure: Boolean(sure) };
  }
}

/** Words that stand where a place's name does and are no common word: "in Ljubljana", "松本へ", "여수에서". */
export const guessPlaces = (text: string): Guess[] => [
  ...guessMisspelt(text),
  ...guessEnglish(text),
  ...[JAPANESE, JAPANESE_TOPIC, JAPANESE_SETTING].flatMap((pattern) => [...guessBy(pattern, JAPANESE_WORDS, text)]),
  ...[KOREAN, KOREAN_SETTING].flatMap((pattern) => [...guessBy(pattern, KOREAN_WORDS, text)]),
];
