import { KOREAN_WORDS } from "../../data/korean-words.ts";
import { type NameRules, NEVER, setOf } from "./name-rules.ts";

const WORDS = setOf(KOREAN_WORDS);
/** A word, less a particle or a noun that is often written onto a name. */
const WORD =
  /(?<![가-힣\d§])[가-힣]{1,12}?(?=(?:역|여행|관광|날씨)?(?:에서?[는도]?|까지|부터|으로|로(?= [가갈갑여])|이?랑|인데|입니다|이에요|[은는을를의])?(?![가-힣]))/g;
/** Last syllables of a verb, of a word with a particle, or of a common noun. */
const WORD_ENDING =
  /[요다고게면데서지까죠니래해줘어아야음함임됨한할될운던갈볼하되있없자나가이로와과만들곳것거때쪽값비료용법길옷짐템점님]$|[고서어아]도$|도록$|[온간한]대$|^(?:[일이삼사오유칠팔구시]|십[일이])월$/;
/** Names from abroad end in most of those too. */
const FOREIGN_WORD_ENDING = /(?:[요까죠줘면게]|[하인는]데|하[나고지기다]|[템룩]|[비료용]|[한할된])$/;
/** Syllables that spell a lone consonant of another language. */
const FOREIGN = /^(?=.{3}).*(?:[트크스프브드츠즈슈블플클슬].|[하바마파]이$)/;
/** Verbs and question words of one syllable, which start many words. */
const WORD_START = /^[뭐뭘머몇왜좀잘못좋싫싶입있없많같놀먹걷찾챙쌀싼쉴할되될됐했갔왔봤갈짜짐옷돈밥곳애딸]/;
/** The syllables in which Japanese is written, each with or without a final ㄴ or ㅅ. */
const JAPANESE_SYLLABLES = /^(?:[ᄀᄂᄃᄅᄆᄇᄉᄊᄋᄌᄎᄏᄐᄑᄒ][ᅡᅣᅦᅩᅪᅭᅮᅲᅳᅵ][ᆫᆺ]?){3,}$/u;
/** Endings of Korean towns, and of names from further away. */
const NAME_ENDING = /^.[주천산양성포창릉척]$|..(?:[섬도]|[부베]르크|스탄|마을)$/;

/** A last ㄴ, ㄹ or 기 mostly makes a verb describe the next word. */
const MODIFIER = /(?:[\u11ab\u11af]|\u1100\u1175)$/;
const BEFORE_REQUEST =
  /^(?:$|[^ ]| (?:\d|뭐|뭘|어디|어때|얼마|추천|아이|애|어른|가족|비 오|옷|짐|추[워울]|더[워울]|예산|도는|\S{2}[관원]))/;

const isJapanese = (name: string) => JAPANESE_SYLLABLES.test(name.normalize("NFD"));

function isWord(word: string): boolean {
  // Two syllables of a long name from Japan are often a Korean word by chance.
  const byChance = (size: number, from: number) => size === 2 && word.length >= from && isJapanese(word);
  const hasWord = [2, 3, 4, 5, 6].some(
    (size) =>
      (WORDS.has(word.slice(0, size)) && !byChance(size, 5)) || (WORDS.has(word.slice(-size)) && !byChance(size, 4)),
  );
  const isInflected = (isJapanese(word) || FOREIGN.test(word) ? FOREIGN_WORD_ENDING : WORD_ENDING).test(word);
  return (
    word.length < 2 ||
    hasWord ||
    isInflected ||
    (WORD_START.test(word) && !FOREIGN.test(word)) ||
    /^.[이가도로]$/.test(word)
  );
}

export const korean: NameRules = {
  *strangers(text) {
    for (const { 0: name, index: start } of text.matchAll(WORD)) if (!isWord(name)) yield { name, start };
  },
  looksLikeName: (name) => isJapanese(name) || NAME_ENDING.test(name),
  // Before a word of asking, 까지 means "and also", not "as far as".
  sureSlot: [
    /(?:목적지|여행지|행선지)는 $/,
    /^(?:역|까지(?! ?(?:다 |모두|알려|부탁|정리|짜|포함|계산|추천))|(?:에|으?로) (?:여행|놀러)| ?(?:당일치기|\d박)|(?:[은는]|[은는]? 어때요?)\??$(?<!.{12}))/,
  ],
  slot: [
    /(?:[비눈] ?오는(?: 날)?|\d월|(?:봄|여름|가을|겨울)의?|§역?(?:부터|에서)) $/,
    /^(?:에서|(?:에|으?로)? [가갈갑]|인데|[은는] (?:아이|뭐|어디|지금)|에 (?:대해|뭐|있|도착)|[을를] (?:\S+ )?(?:돌아|둘러|구경|여행|관광)|의? ?(?:여행|관광|날씨|구경|반나절|하루|근처|\d\d?월|준비물|옷차림|일정|코스|볼거리|명소|맛집|절을))/,
  ],
  otherSlot: [NEVER, /^(?:이?랑| ?(?:씨|님)|[은는을를]? (?:필요|챙|입[어고을]|신[어고을]|먹|좋아하))/],
  couldBeName: (name, after) => !MODIFIER.test(name.normalize("NFD")) || BEFORE_REQUEST.test(after),
};
