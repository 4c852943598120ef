import { JAPANESE_WORDS } from "../../data/japanese-words.ts";
import { type NameRules, NEVER, setOf } from "./name-rules.ts";

const WORDS = setOf(JAPANESE_WORDS);
/** Last characters that make a common noun. */
const WORD_ENDING =
  /[店費代料額賃金的用者性式物品類服着具靴傘袋券線車食飯感度数人名歳才生児員客系風化法症会展休時分円個枚泊様月]$/;
/** Characters of the land, which most Japanese names have and few other words do. */
const LAND =
  /[山川田島崎沢澤津浜原野岡井宮城松橋戸谷坂浦江湖岳峰峡郷州根倉尾瀬湯泉伊賀那奈佐阿熊鳥鹿豊福富岬潟磐幌府県寺]/;
const NOUN = /^[\p{sc=Han}ァ-ヶー]+$/u;

const isWord = (word: string) =>
  WORDS.has(word) ||
  WORD_ENDING.test(word) ||
  /^[一二三四五六七八九十百千万何数]+.?$/.test(word) ||
  // A compound of words, or a word with one character before or after it.
  [...word].some((_, at) => {
    const parts = [word.slice(0, at), word.slice(at)];
    return (
      parts.some((part) => WORDS.has(part)) && parts.every((part) => WORDS.has(part) || /^\p{sc=Han}$/u.test(part))
    );
  });

let segmenter: Intl.Segmenter | undefined;

/** The segmenter leaves a name that it does not know in pieces, so strange pieces in a row are joined. */
function strangersIn(run: string): { name: string; start: number }[] {
  segmenter ??= new Intl.Segmenter("ja", { granularity: "word" });
  const found: { name: string; start: number }[] = [];
  for (const { segment, index } of segmenter.segment(run)) {
    const last = found.at(-1);
    const isVerb = segment.length === 1 && /^[^はがをにのとでもやへかまなっ\P{sc=Hira}]/u.test(run.slice(index + 1));
    if (!NOUN.test(segment) || isVerb || (segment.length > 1 && isWord(segment))) continue;
    if (last && last.start + last.name.length === index && segment !== "駅") last.name += segment;
    else found.push({ name: segment, start: index });
  }
  return found.filter(({ name }) => (name.length > 1 ? !isWord(name) : ONE_CHARACTER_TOWNS.includes(name)));
}

const ONE_CHARACTER_TOWNS = "萩津堺呉柏蕨燕浦島湖岬";

export const japanese: NameRules = {
  *strangers(text) {
    // A counter after a digit is no part of a name.
    for (const { 0: run, index } of text.matchAll(/(?!(?<=\d)\p{sc=Han})[\p{sc=Han}\p{sc=Hira}ァ-ヶー]{1,60}/gu))
      for (const { name, start } of strangersIn(run)) yield { name, start: index + start };
  },
  looksLikeName: (name) => LAND.test(name),
  sureSlot: [
    /^§+駅?(?:から|→)$|(?:行き?先|目的地|旅先)は$/,
    /^(?:[駅市県](?!内)|へ|に(?:旅行|泊ま)|日帰り|\d泊|(?:は|なら|だと|だったら)(?:どう\S{0,4})?\??$(?<!.{12}))/,
  ],
  slot: [
    /(?:[雨雪春夏秋冬月]|雨の日|週末|連休)の$|§駅?から$/,
    /^(?:§|まで|から|に?行|に(?:遊び|着|い[るま])|[をの ]?(?:観光|散策|半日|[1一]日|ぶらぶら|満喫|旅)|周辺|について|だと|なんだけど|は子連れ|[の ]?\d\d?月|で(?![すしきも])[^。、?]{0,12}(?:日|観光|遊|見|何|どこ|おすすめ|過ご|[回巡]|行|散[策歩]|子|使|いくら)|に[^。、]{1,8}行[きくこ]|の(?:持ち物|気[候温]|天気|服装|見どころ|名所|おすすめ|[回歩]り?き?方|お?[寺城]|神社|公園|\S{2}[館園])|を[^。、]{0,6}[回巡歩訪]|(?:って|は|、)(?:何が|どこ|どんな|[寒暑]))/,
  ],
  otherSlot: [
    NEVER,
    /^(?:と|さん|ちゃん|くん|君|様|語|好き|[がを](?:好|大好|食|買|着|持)|[はが]?(?:いる|必要)|\s必要)/,
  ],
  // Inside a longer run of nouns, it is part of a compound.
  couldBeName: (_, after, before) =>
    !/[ァ-ヶーA-Za-z]$/.test(before) && !/^(?:(?!子連れ)[\p{sc=Han}ァ-ヶー\d]|[しすさ]|にな|ごと|な)/u.test(after),
};
