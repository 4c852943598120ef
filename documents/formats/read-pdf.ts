import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { setImmediate as letOthersRun } from "node:timers/promises";
import type { TextContent } from "pdfjs-dist/types/src/display/api.js";
import { getResolvedPDFJS } from "unpdf";
import { enforceLimit } from "../../contracts/limits.ts";
import { type Reader, type Section, unreadable } from "./reading.ts";

/** unpdf ships no character maps, and without them a CJK font that is not embedded reads as nothing. */
const CHARACTER_MAPS = `${join(dirname(createRequire(import.meta.url).resolve("pdfjs-dist/package.json")), "cmaps")}/`;

/** A line end inside Japanese or Chinese text, where words are not spaced. */
const WRAPPED_CJK = /(?<=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])(?<!。)\n(?=[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}])/gu;

/** All the text that a blank or scanned page may have. */
const PAGE_NUMBER = /^[- ]{0,3}(?:page )?\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?[- ]{0,3}$/i;

export const readPdf: Reader = async (name, bytes) => {
  const { getDocument } = await getResolvedPDFJS();
  const task = getDocument({
    // PDF.js takes over the buffer that it is given.
    data: new Uint8Array(bytes),
    cMapUrl: CHARACTER_MAPS,
    isEvalSupported: false,
    useSystemFonts: true,
    verbosity: 0,
  });
  try {
    const pdf = await task.promise;
    const sections: Section[] = [];
    const unreadPages: number[] = [];
    let size = 0;
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items }: TextContent = await page.getTextContent();
      const text = items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join("");
      size += text.length;
      enforceLimit("MAX_DOCUMENT_BYTES", size, `The text of ${name}`);
      if (isLegible(text)) sections.push({ place: `page ${number}`, text: text.replace(WRAPPED_CJK, "") });
      else unreadPages.push(number);
      page.cleanup();
      await letOthersRun();
    }
    if (!sections.length) throw unreadable(name, "no page has text, so it is probably scanned. Run OCR on it first.");
    return { sections, pages: pdf.numPages, unreadPages };
  } catch (error) {
    if (!(error instanceof Error && error.name === "PasswordException")) throw error;
    throw unreadable(name, "it is encrypted. Save a copy with no password.");
  } finally {
    await task.destroy();
  }
};

/** A font with no map to Unicode gives control and private-use characters in place of letters. */
function isLegible(text: string): boolean {
  const letters = text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  const garbage = text.match(/[^\P{Cc}\s]|[\p{Co}\uFFFD]/gu)?.length ?? 0;
  return letters > garbage * 3 && !PAGE_NUMBER.test(text.trim());
}
