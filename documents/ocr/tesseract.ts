import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import type { Canvas } from "@napi-rs/canvas";
// The package has types, and does not export them.
import type * as Tesseract from "../../node_modules/tesseract-wasm/dist/ocr-engine.js";
import { assetPath } from "../assets.ts";
import type { Box } from "../layout/fragment.ts";
import { pixelsOf } from "./prepare-picture.ts";

export const LANGUAGES = ["eng", "jpn", "kor"] as const;
export type Language = (typeof LANGUAGES)[number];

/** In Japanese and Korean, Tesseract's "word" may be one character, so `text` starts with a space where the print has one. */
export interface Word {
  text: string;
  /** From 0 to 1. */
  confidence: number;
  box: Box;
}

export interface TextLine {
  words: Word[];
  box: Box;
}

/** Tesseract's page modes. Its default one looks for columns, and drops tables as it does so. */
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
  // The pixels of canvases that are done with are freed only between turns of the event loop.
  await setImmediate();
  const engine = await engineFor(language);
  engine.loadImage(pixelsOf(picture) as never);
  // Loading a picture resets the mode.
  engine.setVariable("tessedit_pageseg_mode", MODES[mode]);
  return engine;
}

/** Where the lines are. This is much quicker than reading them. */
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
    // What is left of a table's rules.
    if (/^[\s|_ㅣ]*$/.test(text)) continue;
    const start = whole.indexOf(text, end);
    lines.at(-1)?.words.push({ text: (start === end ? "" : " ") + text, confidence, box: rect });
    if (start >= 0) end = start + text.length;
  }
  return lines.filter((line) => line.words.length);
}
