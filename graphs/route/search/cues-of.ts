import { stemmer } from "stemmer";
import { fold } from "../../../contracts/fold.ts";
import { STOP_WORDS } from "../../../documents/search/terms-of.ts";

/**
 * A cue is a word, a fragment or a pair of words that hints at a text's subject. A whole word that is not common is
 * strong, and all other cues are weak.
 */
const STRONG = 1;
const WEAK = 0.35;

/** Words that occur in requests on any subject. Korean words are listed by their first one or two syllables. */
const COMMON = new Set(
  `after all along around before best between day down each few find get give go good half help how into just keep know let like
  list long look make many me more most much near need next no not now off one only other out over put say same set show
  some such take tell thank thing three time today together tomorrow two under up us very way want when where why work
  方法 必要 今日 明日 時間 半日 一日 午前 午後 今 何 人 日 時 分 方 行 出 見 入 良 中 前 後 知 私 的
  방법 필요 오늘 내일 시간 하루 반나 오전 오후 어떻 어떤 어디 언제 무슨 무엇 얼마 하는 가는 있는 있어 있을 좋은 좋을 만한 위한 대해 같은 하고 지금
  가요 가고 가서 뭐 뭘 몇 것 거 수 곳 데 때 안 좀 더 이 그 할 갈 볼 한 두 세 네 가 법`
    .split(/\s+/)
    .flatMap((word) => [word, stemmer(word)]),
);

/** Ways of asking politely, which say nothing of the subject. */
const COURTESY =
  /教えて|くださ?い|下さい|お願い|知りたい|ほしい|でしょう|[でま]すか?|ません|[しっ]て|알려|주세요|부탁\S*|궁금\S*|[해하][요줘]|짜 ?줘|어때\S*|합니다|싶\S*|줘/g;
/**
 * Numbers are removed, because their size says nothing of the subject and they would hide the unit that follows them.
 */
const NUMBER =
  /\d[\d万千만천]{0,12}|[一二三四五六七八九十]{1,3}[万千]|(?<![가-힣])[일이삼사오육칠팔구십]{0,2}[만천](?= ?[엔원])/g;
/**
 * Matches a journey, such as "Ueno to Ginza" or "Ueno → Ginza". Such a request has few other words to match, so its
 * shape is a cue.
 */
const ONE_TO_ANOTHER = /(?:^ ?(?!from )|\bfrom )(\S{1,40})(?: \S{1,40})?(?: to | ?(?:→|->|⇒) ?)(\S{1,40})/;
const TO_ONE_FROM_ANOTHER = /(?:^ ?|\bto )(\S{1,40}) from (\S{1,40})/;
const ONE_TO_ANOTHER_UNSPACED =
  /(?<![\d時朝昼夜前後日])から[^\s、。]{2,12}(?:まで|へ|に行)|에서 [^\s,.]{2,12}(?:까지|로? 가[고려요는])/;
/** Matches a word's first four letters, after any prefix that many unrelated words share. */
const WORD_START = /^(?:trans|inter|under|over|co[nm]|pr[eo]|dis)?.{4}/;
const FROM_OR_TO = /^(?:から|まで)/;
const KOREAN_ENDING = /(?<=.)(?:에서|까지|부터|으로|이랑|이나|하고|[은는이가을를에의와과도랑로만])$/;
const VERB_ENDING = /[요까면야지고서어아는]$/;
const WORD =
  /([\p{sc=Han}]{1,40})(?=(\p{sc=Hira})?)|(\p{sc=Hira}{1,40})|(\p{sc=Hang}{1,40})|[\p{sc=Kana}ー]{1,40}|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}])[\p{L}\p{M}]){1,40}|\p{Sc}/gu;

type Cue = [cue: string, weight: number];

/**
 * Finds the cues in a short text, each with its weight. A team has too few examples to show which words are common, so
 * this file lists them for English, Japanese and Korean.
 */
export function cuesOf(text: string): Map<string, number> {
  const cues = new Map<string, number>();
  let before = "";
  const plain = fold(text).replace(COURTESY, " ").replace(NUMBER, " ");
  const ends = (ONE_TO_ANOTHER.exec(plain) ?? TO_ONE_FROM_ANOTHER.exec(plain))?.slice(1);
  const areNames = ends?.every((end) => !STOP_WORDS.has(end) && !COMMON.has(stemmer(end)));
  if (areNames || ONE_TO_ANOTHER_UNSPACED.test(plain)) cues.set("→", STRONG);
  for (const [word, han, kana, hiragana, hangul] of plain.matchAll(WORD)) {
    const root = hangul ? word.charAt(0) : stemmer(word);
    const found: Cue[] = [];
    if (han) found.push(...hanCues(han, kana));
    else if (hiragana) found.push(...hiraganaCues(hiragana));
    else if (hangul) found.push(...hangulCues(hangul));
    else if (!STOP_WORDS.has(word)) found.push(...wordCues(word, root));
    // Pairs of words are cues too, because "how much", "get from", "to do" and "몇 분" say more than their parts.
    const isEmptyPair = STOP_WORDS.has(word) && STOP_WORDS.has(before) && word !== "do";
    if (before && !hiragana && !isEmptyPair) found.push([`${stemmer(before)} ${root}`, WEAK]);
    if (!hiragana) before = hangul ? root : word;
    for (const [cue, weight] of found) cues.set(cue, Math.max(weight, cues.get(cue) ?? 0));
  }
  return cues;
}

const whole = (word: string): Cue => [word, COMMON.has(word) ? WEAK : STRONG];

const part = (fragment: string): Cue => [fragment, WEAK];

/** A word's start is a weak cue, because related words and misspellings mostly start alike. */
function wordCues(word: string, stem: string): Cue[] {
  const [start] = WORD_START.exec(word) ?? [];
  return start && !COMMON.has(stem) ? [whole(stem), [`${start}-`, WEAK / 2]] : [whole(stem)];
}

const slices = (text: string, size: number): string[] =>
  Array.from({ length: text.length - size + 1 }, (_, start) => text.slice(start, start + size));

/**
 * `kana` is the hiragana after a run of kanji. Unless it is a particle, it is the inflection of the run's last
 * character.
 */
function hanCues(run: string, kana = ""): Cue[] {
  const inflected: Cue[] =
    /[^はがをにのとでもやへかま]/.test(kana) && !COMMON.has(run) ? [[run.slice(-1) + kana, WEAK]] : [];
  if (run.length === 1) return [whole(run), ...inflected];
  return [...slices(run, 2).map(whole), ...slices(run, 1).map(part)];
}

/** Hiragana mostly spells grammar, so it gives only weak cues: short fragments, and the words for "from" and "to". */
const hiraganaCues = (run: string): Cue[] =>
  [...slices(run, 3), ...slices(run, 4), ...(run.match(FROM_OR_TO) ?? [])].map(part);

/** A Korean word starts with its stem, of one or two syllables, and may be a compound. */
function hangulCues(word: string): Cue[] {
  const stem = word.replace(KOREAN_ENDING, "");
  // The first syllable of a long word is not a cue, because such a word is mostly a name or a loanword.
  const parts = [...(stem.length > 2 && !VERB_ENDING.test(word) ? [] : [stem.charAt(0)]), ...slices(word, 2)].map(part);
  // An ending changes the vowel or the last consonant of the stem's second syllable: 챙기다, 챙겨, 챙길.
  if (stem.length > 1) parts.push(part(`${stem.charAt(0)}${stem.charAt(1).normalize("NFD").charAt(0)}`));
  return [whole(stem.slice(0, 2)), ...parts];
}
