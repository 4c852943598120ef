import type { Canvas, Image } from "@napi-rs/canvas";
import { type Box, type Fragment, overlapOf } from "../layout/fragment.ts";
import { clean, crop, eraseRules, inkOf, level, rotate, without } from "./prepare-picture.ts";
import { findLines, LANGUAGES, type Language, readLines, type Word } from "./tesseract.ts";

interface Recognized {
  /**
   * Empty if the picture has no legible text. Positions are in the pixels of the original picture, after it is turned
   * upright.
   */
  fragments: Fragment[];
  doubtfulFigures: string[];
  /** True if a large part of what looks like writing could not be read. */
  isPartial: boolean;
}

/** Text with a confidence of `SURE` needs no second reading. Text below `LEGIBLE` is not shown. */
const [SURE, LEGIBLE] = [0.8, 0.5];
/** Up to this share of a page's ink may go unread without a warning, since it may be a logo or a signature. */
const MAX_UNREAD_INK = 0.2;
const SAMPLE_LINES = 4;
/** A picture with fewer characters than this counts as having no text, since specks can pass for letters. */
const MIN_CHARACTERS = 6;
/** Yen and won have no fractions, so a point in such a sum must be a misread comma. */
const WHOLE_MONEY = /\d ?[円원]|[¥₩] ?\d/;
const FIGURE = /\d+(?:[.,]\d+)*/g;

const textOf = (words: Word[]) =>
  words
    .map(({ text }) => text)
    .join("")
    .trim();
const lengthOf = (words: Word[]) => textOf(words).match(/[\p{L}\p{N}]/gu)?.length ?? 0;
const sureLengthOf = (words: Word[]) => lengthOf(words.filter(({ confidence }) => confidence >= SURE));
const confidenceOf = (words: Word[]) =>
  words.reduce((sum, { text, confidence }) => sum + text.length * confidence, 0) /
  words.reduce((sum, { text }) => sum + text.length, 1e-9);
const isSure = ({ words }: Phrase) => sureLengthOf(words) >= Math.max(3, lengthOf(words) / 2);
/** The length is limited because the Korean model reads a stretch of noise as one very long number. */
const isNumeric = (words: Word[]) =>
  lengthOf(words) < 16 && (textOf(words).match(/\d/g)?.length ?? 0) > Math.max(1, lengthOf(words) / 2);
const heightOf = ({ top, bottom }: Box) => bottom - top;

/** Reads printed English, Japanese and Korean, whichever way up the picture is. */
export async function recognize(original: Canvas | Image): Promise<Recognized> {
  const cleaned = clean(original);
  const scale = original.width / cleaned.width;
  const { picture, language, score } = await upright(cleaned);
  const found: Recognized = { fragments: [], doubtfulFigures: [], isPartial: false };
  const first = score ? await phrasesIn(picture, language) : [];
  // A photo of leaves or gravel reads as a page of nonsense, in which a few words get a high confidence by chance.
  const wordsOf = (phrases: Phrase[]) => phrases.flatMap(({ words }) => words);
  if (lengthOf(wordsOf(first.filter(isSure))) <= 0.08 * lengthOf(wordsOf(first))) return found;
  // Tesseract skips lines that are much larger or smaller than the rest, such as a total. So what is left is read
  // again.
  const second = await phrasesIn(
    without(
      picture,
      first.map(({ box }) => box),
    ),
    language,
  );
  const isNew = ({ box, size }: Phrase) =>
    !first.some(
      (old) =>
        overlapOf(old.box, box) > 0 &&
        Math.min(old.box.bottom, box.bottom) - Math.max(old.box.top, box.top) > 0.2 * size,
    );
  const phrases = [
    ...first,
    ...second.filter((phrase) => isNew(phrase) && (isSure(phrase) || isNumeric(phrase.words))),
  ];
  const anchors = phrases.filter(isSure);
  // Illegible marks outside the area of clear text are background, such as the table that a receipt lies on.
  const isAmongText = ({ box }: Phrase) =>
    anchors.some((near) => near.box.top < box.bottom + near.size && near.box.left < box.right) &&
    anchors.some((near) => near.box.bottom > box.top - near.size && near.box.right > box.left);
  const read: Box[] = [];
  let [sure, lost, outside] = [0, 0, 0];
  for (const phrase of phrases) {
    const { words, box, size } = phrase;
    const isSpeck = lengthOf(words) <= 2 && box.right - box.left < 1.5 * size;
    if (confidenceOf(words) < LEGIBLE && !isNumeric(words) && isSpeck) continue;
    const best = await bestReading(picture, box, { words, language });
    if (!lengthOf(best.words)) continue;
    const isLegible = confidenceOf(best.words) >= LEGIBLE || isNumeric(best.words);
    if (!isLegible && !isAmongText(phrase)) {
      outside += lengthOf(best.words);
      continue;
    }
    if (isLegible) sure += sureLengthOf(best.words);
    else lost += lengthOf(best.words);
    const text = isLegible ? await withFiguresChecked(picture, box, best, found.doubtfulFigures) : "[illegible]";
    const y = (box.top + box.bottom) / 2 + 0.35 * size;
    read.push(box);
    found.fragments.push({ text, left: box.left * scale, right: box.right * scale, y: y * scale, size: size * scale });
  }
  if (sure < Math.max(MIN_CHARACTERS, lost / 2)) return { fragments: [], doubtfulFigures: [], isPartial: false };
  return {
    ...found,
    isPartial: lost + outside > 0.05 * sure || inkOf(without(picture, read)) > MAX_UNREAD_INK * inkOf(picture),
  };
}

/** The words between the wide gaps of a line. `size` is the height of its type. */
interface Phrase {
  words: Word[];
  box: Box;
  size: number;
}

async function phrasesIn(picture: Canvas, language: Language): Promise<Phrase[]> {
  const lines = await readLines(picture, language, "page");
  const usual = lines.map(({ box }) => heightOf(box)).sort((one, other) => one - other)[lines.length >> 1] ?? 1;
  const phrases: Phrase[] = [];
  for (const line of lines) {
    const size = Math.min(heightOf(line.box), 1.5 * usual);
    let phrase: Phrase | undefined;
    for (const word of line.words) {
      if (!phrase || word.box.left - phrase.box.right > 1.3 * size) {
        phrase = { words: [], box: { ...line.box, left: word.box.left, right: word.box.right }, size };
        phrases.push(phrase);
      }
      phrase.words.push(word);
      phrase.box.right = Math.max(phrase.box.right, word.box.right);
    }
  }
  return phrases;
}

/** Finds the picture's orientation and language, by reading a few lines in each language at each quarter turn. */
async function upright(cleaned: Canvas): Promise<{ picture: Canvas; language: Language; score: number }> {
  let best = { picture: cleaned, language: "eng" as Language, score: 0 };
  for (const degrees of [0, 90, 270, 180]) {
    const picture = eraseRules(level(rotate(cleaned, degrees)));
    const lines = (await findLines(picture)).filter(
      (box) => heightOf(box) > 9 && box.right - box.left > 2 * heightOf(box),
    );
    const sample = lines.filter(
      (_, at) => at % Math.ceil(lines.length / SAMPLE_LINES) === Math.floor(lines.length / SAMPLE_LINES / 2),
    );
    for (const language of LANGUAGES) {
      const words: Word[] = [];
      for (const box of sample) words.push(...(await readBox(picture, box, language)));
      const score = sureLengthOf(words) * confidenceOf(words);
      if (score > best.score) best = { picture, language, score };
      if (confidenceOf(words) > 0.9 && score > 20) return best;
    }
    if (best.picture === picture && best.score > 8 * sample.length) return best;
  }
  return best;
}

async function readBox(picture: Canvas, box: Box, language: Language, height = 48): Promise<Word[]> {
  const margin = 0.12 * heightOf(box);
  const around = {
    left: box.left - margin,
    right: box.right + margin,
    top: box.top - margin,
    bottom: box.bottom + margin,
  };
  const [scale, border] = [Math.min(height / heightOf(around), 3), 12];
  const lines = await readLines(crop(picture, around, scale, border), language, "line");
  // A word may be cut out and read again later, so its box is converted to the whole picture's pixels.
  const across = (x: number) => around.left + (x - border) / scale;
  return lines
    .flatMap(({ words }) => words)
    .map((word) => ({ ...word, box: { ...box, left: across(word.box.left), right: across(word.box.right) } }));
}

interface Attempt {
  words: Word[];
  language: Language;
}

/**
 * A page may mix languages, so text that reads badly in the main language is tried in the others. The exception is a
 * number whose unit was read with confidence. Another model may read its digits better, but would turn 円 or 원 into a
 * wrong letter.
 */
async function bestReading(picture: Canvas, box: Box, first: Attempt): Promise<Attempt> {
  let best = first;
  const letters = first.words.filter(({ text }) => /\p{Lo}/u.test(text));
  const hasSureUnit = isNumeric(first.words) && confidenceOf(letters) >= SURE;
  for (const language of hasSureUnit ? [first.language] : LANGUAGES) {
    if (confidenceOf(best.words) >= SURE) break;
    const words = await readBox(picture, box, language);
    const lead = language === first.language ? 0.05 : 0.2;
    if (confidenceOf(words) > confidenceOf(best.words) + lead && lengthOf(words) > lengthOf(first.words) / 3)
      best = { words, language };
  }
  return best;
}

/**
 * Tesseract can be confident of a wrong figure. For example, its Japanese model reads most commas as points. So the
 * other two models read each figure again at other sizes, and a figure that neither confirms is marked as doubtful.
 */
async function withFiguresChecked(picture: Canvas, box: Box, { words, language }: Attempt, doubts: string[]) {
  const text = textOf(words);
  if (!/\d/.test(text)) return text;
  const others = LANGUAGES.filter((other) => other !== language);
  // The Korean model reads 円 as a Korean letter, and the Japanese model does the same to 원. So the other model checks
  // the unit.
  const rival = others.find((other) => other !== "eng") ?? language;
  const isUnitDisputed =
    /\d{3} ?\p{Lo}$/u.test(text) &&
    !WHOLE_MONEY.test(text) &&
    WHOLE_MONEY.test(textOf(await readBox(picture, box, rival)));
  const last = words.findLast((word) => /\d/.test(word.text));
  let checked = "";
  for (const word of words) {
    const [figures, readings]: [string[], string[]] = [word.text.match(FIGURE) ?? [], []];
    // Tesseract's boxes for Japanese and Korean words are inexact, so the whole phrase is read again in their place.
    const own = language === "eng" ? { ...box, left: word.box.left, right: word.box.right } : box;
    const isWholeMoney = WHOLE_MONEY.test(text);
    const settle = (figure: string) =>
      settled(figure, readings, {
        isSure: word.confidence >= SURE,
        isWholeMoney,
        hasSign: /\p{Sc}\d/u.test(word.text),
      });
    for (const [turn, other] of others.entries()) {
      if (figures.every(settle)) break;
      readings.push(textOf(await readBox(picture, own, other, turn ? 40 : 56)));
    }
    checked += word.text.replace(FIGURE, (figure) => {
      const agreed = isUnitDisputed && word === last ? undefined : settle(figure);
      if (!agreed) doubts.push(figure);
      return agreed ?? `${figure}\0`;
    });
  }
  // The mark goes after the figure's unit.
  return checked.replace(/\0(\p{Lo}|[\p{L}%]*)/gu, "$1 [doubtful]").trim();
}

/**
 * Returns the figure if enough of the other readings confirm it. They may correct a point or a comma, but never a
 * digit.
 */
export function settled(
  figure: string,
  readings: string[],
  { isSure, isWholeMoney, hasSign }: { isSure: boolean; isWholeMoney: boolean; hasSign?: boolean },
): string | undefined {
  if (isSure && figure.length < 3) return figure;
  const isGrouped = /^[1-9]\d{0,2}([.,]\d{3})+$/.test(figure);
  // A model that does not know $, 円 or 원 may read it as one more digit.
  const start = hasSign ? "(?<![\\d$£€][.,]?\\d|\\d[.,])" : "(?<!\\d[.,]?)";
  const end = isWholeMoney ? "" : "(?![.,]?\\d)";
  const sameDigits = new RegExp(`${start}${figure.replace(/\D/g, "").split("").join("[.,]?")}${end}`);
  const seen = readings.flatMap((reading) => reading.replace(/([.,]) /g, "$1").match(sameDigits)?.[0] ?? []);
  const needed = isSure ? 1 : 2;
  // If a figure has both thousands and cents, reading one of its commas as a point cannot change its value.
  const hasCents = /^[1-9]\d{0,2}(,\d{3})+\.\d\d$/.test(figure);
  const isSame = (other: string) => (hasCents ? other.replace(/\.(?=\d{3})/g, ",") : other) === figure;
  if (!isGrouped) return seen.filter(isSame).length >= needed ? figure : undefined;
  const withCommas = figure.replaceAll(".", ",");
  return seen.length >= needed && (isWholeMoney || seen.includes(withCommas)) ? withCommas : undefined;
}
