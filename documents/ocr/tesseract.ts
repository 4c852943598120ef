import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import type { Canvas } from "@napi-rs/canvas";
// The package ships its types but does not export them.
import type * as Tesseract from "../../node_modules/tesseract-wasm/dist/ocr-engine.js";
import { assetPath } from "../assets.ts";
import type { Box } from "../layout/fragment.ts";
import { pixelsOf } from "./prepare-picture.ts";

export const LANGUAGES = ["eng", "jpn", "kor"] as const;
export type Language = (typeof LANGUAGES)[number];

/**
 * In Japanese and Korean, a "word" of Tesseract's may be a single character. So `text` starts with a space only if the
 * print has one.
 */
export interface Word {
  text: string;
  /** The confidence runs from 0 to 1. */
  confidence: number;
  box: Box;
}

interface TextLine {
  words: Word[];
  box: Box;
}

/**
 * Tesseract's page segmentation modes. The default mode is not used, because it drops tables while it looks for
 * columns.
 */
const MODES = { page: "6", line: "7" };
const START_OF_LINE = 1;

const engines = new Map<Language, Tesseract.OCREngine>();

async function engineFor(language: Language): Promise<Tesseract.OCREngine> {
  const known = engines.get(language);
  if (known) return known;
  const library = createRequire(import.meta.url).resolve("tesseract-wasm");
  const { createOCREngine }: typeof Tesseract = await import(pathToFileURL(library).href);
  const engine = await createOCREngine({
    wasmBinary: readFileSync(library.replace(/lib\.js$/, "tesseract-core.wasm")),
  });
  const model = assetPath(`@tesseract.js-data/${language}`, `4.0.0_best_int/${language}.traineddata.gz`);
  engine.loadModel(gunzipSync(readFileSync(model)));
  // Without this, Japanese gets a space after every word.
  engine.setVariable("preserve_interword_spaces", "1");
  engines.set(language, engine);
  return engine;
}

async function load(picture: Canvas, language: Language, mode: keyof typeof MODES): Promise<Tesseract.OCREngine> {
  // Node frees the pixels of unused canvases only between turns of the event loop.
  await setImmediate();
  const engine = await engineFor(language);
  engine.loadImage(pixelsOf(picture) as never);
  // Loading a picture resets the mode.
  engine.setVariable("tessedit_pageseg_mode", MODES[mode]);
  return engine;
}

/** Finds where the lines of text are, which is much quicker than reading them. */
export async function findLines(picture: Canvas): Promise<Box[]> {
  return (await load(picture, "eng", "page")).getBoundingBoxes("line").map(({ rect }) => rect);
}

export async function readLines(picture: Canvas, language: Language, mode: keyof typeof MODES): Promise<TextLine[]> {
  const engine = await load(picture, language, mode);
  const [words, boxes, whole] = [engine.getTextBoxes("word"), engine.getTextBoxes("line"), engine.getText()];
  const lines: TextLine[] = [];
  let end = 0;
  for (const { text, confidence, rect, flags } of words) {
    if (flags & START_OF_LINE) lines.push({ words: [], box: boxes[lines.length]?.rect ?? rect });
    // These characters are what is left of a table's lines.
    if (/^[\s|_ㅣ]*$/.test(text)) continue;
    const start = whole.indexOf(text, end);
    lines.at(-1)?.words.push({ text: (start === end ? "" : " ") + text, confidence, box: rect });
    if (start >= 0) end = start + text.length;
  }
  return lines.filter((line) => line.words.length);
}
