import { pathToFileURL } from "node:url";
import { type Canvas, createCanvas } from "@napi-rs/canvas";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import type { Upload } from "../../contracts/document.ts";
import { messageOf, PlenumError } from "../../contracts/errors.ts";
import { LIMITS } from "../../contracts/limits.ts";
import { assetPath } from "../assets.ts";
import { unreadable } from "../formats/reading.ts";

const script = (name: string) => pathToFileURL(assetPath("pdfjs-dist", `legacy/build/${name}.min.mjs`)).href;
const folder = (name: string) => `${assetPath("pdfjs-dist", name)}/`;

export const pdfjs: typeof import("pdfjs-dist") = await import(script("pdf"));
pdfjs.GlobalWorkerOptions.workerSrc = script("pdf.worker");

/** The size of a page that is shown to a person, which is A4 at about 150 dots to the inch. */
const SHOWN_PIXELS = 2_200_000;

/** Opens a PDF for as long as `use` runs. A picture of more than `maxImageSize` pixels is left out. */
export async function withPdf<Result>(
  { name, bytes }: Upload,
  use: (pdf: PDFDocumentProxy) => Promise<Result>,
  maxImageSize: number = LIMITS.MAX_PICTURE_PIXELS,
) {
  const task = pdfjs.getDocument({
    // The bytes are copied, because PDF.js takes over the buffer that it is given.
    data: new Uint8Array(bytes),
    // Without character maps, a CJK font that is not embedded reads as nothing.
    cMapUrl: folder("cmaps"),
    standardFontDataUrl: folder("standard_fonts"),
    wasmUrl: folder("wasm"),
    enableXfa: true,
    fontExtraProperties: true,
    isEvalSupported: false,
    maxImageSize,
    verbosity: 0,
  });
  try {
    return await use(await task.promise);
  } catch (error) {
    if (!(error instanceof Error && error.name === "PasswordException")) throw error;
    throw unreadable(name, "it is encrypted. Save a copy with no password.");
  } finally {
    await task.destroy();
  }
}

/** Draws a page, scaled to about the given number of pixels. */
export async function paint(page: PDFPageProxy, pixels: number, annotationMode: number): Promise<Canvas> {
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: Math.sqrt(pixels / (width * height)) });
  const canvas = createCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
  await page.render({ canvas: canvas as never, viewport, annotationMode }).promise;
  return canvas;
}

export function pageAsPng(file: Upload, number: number): Promise<Uint8Array> {
  return withPdf(file, async (pdf) => {
    if (pdf.isPureXfa) throw unreadable(file.name, "an XFA form cannot be drawn. Open it in Adobe Reader.");
    if (!Number.isInteger(number) || number < 1 || number > pdf.numPages) {
      throw new PlenumError("not_found", `${file.name} has no page ${number}. Its pages are 1 to ${pdf.numPages}.`);
    }
    return (await paint(await pdf.getPage(number), SHOWN_PIXELS, pdfjs.AnnotationMode.ENABLE)).toBuffer("image/png");
  }).catch((error) => {
    throw error instanceof PlenumError ? error : unreadable(file.name, `it cannot be drawn (${messageOf(error)}).`);
  });
}
