import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist";
import type { TextItem } from "pdfjs-dist/types/src/display/api.js";
import type { Upload } from "../../contracts/document.ts";
import { enforceLimit, LIMITS } from "../../contracts/limits.ts";
import { notice } from "../../contracts/notices/notice.ts";
import { htmlSections } from "../formats/read-html.ts";
import { type Job, type Reader, type Reading, unreadable } from "../formats/reading.ts";
import { type Box, type Fragment, overlapOf } from "../layout/fragment.ts";
import { type Line, layOut } from "../layout/lay-out.ts";
import { type Page, pageSections } from "../layout/page-sections.ts";
import { additionsTo, type XfaNode, xfaHtml } from "./annotations.ts";
import { paint, pdfjs, withPdf } from "./open-pdf.ts";
import { type Drawing, drawingOf } from "./page-drawing.ts";
import { fragmentsOf, illegibleFonts, itemsOf, type Turned, withTickBoxes } from "./page-text.ts";

type Findings = Required<Pick<Reading, "unreadPages" | "unreadParts" | "doubtfulFigures" | "inner">>;

/** Matches a page number, which is the only text that a blank or scanned page may have. */
const PAGE_NUMBER = /^[- ]{0,3}(?:(?:page )?\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?)?[- ]{0,3}$/i;
/** Pages are drawn for OCR at this size, which is A4 at 240 dots to the inch. */
const OCR_PIXELS = 5_500_000;
/** If pictures cover `PICTURE_SHARE` of a page, they may hold text. If they cover `SCAN_SHARE`, the page is a scan. */
const [PICTURE_SHARE, SCAN_SHARE] = [0.1, 0.6];

const isBlank = (texts: string[]) => PAGE_NUMBER.test(texts.join(" ").trim());

export const readPdf: Reader = (file, job) =>
  withPdf(file, async (pdf) => {
    if (pdf.isPureXfa) return readXfa(pdf);
    const texts = await textsOf(file.name, pdf, job);
    await refuseLongScan(file, texts);
    const attached: { filename: string; content: Uint8Array }[] = Object.values((await pdf.getAttachments()) ?? {});
    const inner = attached.map(({ filename, content }) => ({ name: filename, bytes: content }));
    const findings: Findings = { unreadPages: [], unreadParts: [], doubtfulFigures: [], inner };
    const pages: (Page | undefined)[] = [];
    for (const [at, items] of texts.entries()) {
      job.report(at, pdf.numPages);
      const page = await pdf.getPage(at + 1);
      pages.push(await readPage(page, items, job, findings));
      page.cleanup();
    }
    if (!pages.some(Boolean) && !inner.length) throw unreadable(file.name, "it holds no text and no picture.");
    return { ...findings, sections: pageSections(pages), pages: pdf.numPages };
  });

async function readXfa(pdf: PDFDocumentProxy): Promise<Reading> {
  const sections = ((pdf.allXfaHtml as XfaNode).children ?? []).flatMap((page, at) =>
    htmlSections(xfaHtml(page)).map(({ text }) => ({ place: `page ${at + 1}`, text })),
  );
  return { sections, pages: pdf.numPages };
}

async function textsOf(name: string, pdf: PDFDocumentProxy, job: Job): Promise<TextItem[][]> {
  const texts: TextItem[][] = [];
  let size = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const items = itemsOf(await (await pdf.getPage(number)).getTextContent());
    size += items.reduce((sum, { str }) => sum + str.length, 0);
    enforceLimit("MAX_DOCUMENT_BYTES", size, `The text of ${name}`);
    if (number % 100 === 0) job.report(0, pdf.numPages);
    texts.push(items);
  }
  return texts;
}

/**
 * Refuses a scan with too many pages before any of its pictures is decoded. Only a page with no text, or with the same
 * words as other pages (such as a scanner's stamp), can be a scan.
 */
async function refuseLongScan(file: Upload, texts: TextItem[][]): Promise<void> {
  const wordings = texts.map((items) => {
    const illegible = illegibleFonts(items);
    const legible = items.flatMap(({ str, fontName }) => (illegible.has(fontName) ? [] : str));
    return isBlank(legible) ? "" : legible.join("").replace(/\P{L}/gu, "");
  });
  const repeats = new Map<string, number>();
  for (const wording of wordings) repeats.set(wording, (repeats.get(wording) ?? 0) + 1);
  const suspects = wordings.flatMap((wording, at) => (!wording || (repeats.get(wording) ?? 0) > 1 ? at : []));
  if (suspects.length <= LIMITS.MAX_OCR_PAGES) return;
  const countScans = async (pdf: PDFDocumentProxy) => {
    let scans = 0;
    for (const at of suspects) {
      const page = await pdf.getPage(at + 1);
      if ((await survey(page, texts[at] ?? [])).isScan) scans++;
      page.cleanup();
    }
    return scans;
  };
  enforceLimit("MAX_OCR_PAGES", await withPdf(file, countScans, 0), `The scanned part of ${file.name}`);
}

/** Finds what is on a page, and whether it needs OCR. */
async function survey(page: PDFPageProxy, items: TextItem[]) {
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const drawing = await drawingOf(page);
  const illegible = illegibleFonts(items, page);
  const legible = items.filter(({ fontName }) => !illegible.has(fontName));
  const added = await additionsTo(page, legible.map(({ str }) => str.replace(/\s/g, "")).join(""));
  const printed = fragmentsOf(legible, transform, { ...drawing, rules: [...drawing.rules, ...added.strikes] });
  const hasText = !isBlank(printed.map(({ text }) => text));
  const share = picturedArea(drawing, printed) / (width * height);
  const isOutlined = drawing.shapes > (hasText ? 20 * printed.length + 200 : 0);
  const isScan = share > SCAN_SHARE || legible.length < items.length / 2 || (!hasText && (share > 0 || isOutlined));
  const needsOcr = isScan || share > PICTURE_SHARE || illegible.size > 0 || (isOutlined && printed.length < 5);
  return { drawing, illegible, added, printed, hasText, isScan, needsOcr };
}

/** Returns undefined for a blank page. */
async function readPage(
  page: PDFPageProxy,
  items: TextItem[],
  job: Job,
  findings: Findings,
): Promise<Page | undefined> {
  const { pageNumber: number } = page;
  const { drawing, illegible, added, printed, hasText, isScan, needsOcr } = await survey(page, items);

  let recognized: Fragment[] = [];
  if (needsOcr && job.ocrPagesLeft-- > 0) {
    const canvas = await paint(page, OCR_PIXELS, pdfjs.AnnotationMode.DISABLE);
    const scale = canvas.width / page.getViewport({ scale: 1 }).width;
    // Text that is already known is painted out, so that it is not read twice.
    const context = canvas.getContext("2d");
    context.fillStyle = "white";
    for (const { left, right, y, size, angle } of printed) {
      context.resetTransform();
      context.rotate((angle * Math.PI) / 180);
      if (angle % 90 === 0)
        context.fillRect((left - 1) * scale, (y - size) * scale, (right - left + 2) * scale, 1.3 * size * scale);
    }
    const found = await (await import("../ocr/recognize.ts")).recognize(canvas);
    recognized = found.fragments.map(({ text, ...at }) => ({
      text,
      left: at.left / scale,
      right: at.right / scale,
      y: at.y / scale,
      size: at.size / scale,
    }));
    findings.doubtfulFigures.push(...found.doubtfulFigures);
    if (found.isPartial || (illegible.size && !isScan && !recognized.length))
      findings.unreadParts.push(notice("part.illegible_on_page", { page: number }));
  } else if (needsOcr && !isScan) findings.unreadParts.push(notice("part.past_ocr_limit", { page: number }));

  const isRead = recognized.length > 0 || (!isScan && (hasText || added.values.length > 0));
  if (!isRead && (needsOcr || !drawing.isBare)) findings.unreadPages.push(number);
  if (added.hasMarks) findings.unreadParts.push(notice("part.marks", { page: number }));
  findings.inner.push(...added.files);
  const fragments = [
    ...(hasText || isRead ? printed : []),
    ...added.values,
    ...recognized.map((one) => ({ ...one, angle: 0 })),
  ];
  const lines = [...linesOf(withTickBoxes(fragments, drawing)), ...added.comments.map((text) => ({ text, size: 0 }))];
  return lines.length || needsOcr ? { lines, ocr: recognized.length > 0 || drawing.isTextHidden } : undefined;
}

/**
 * Returns the area of the pictures that are not just a background to text. A little text, such as a scanner's stamp,
 * does not make a picture a background.
 */
function picturedArea({ pictures, isTextHidden }: Drawing, fragments: Turned[]): number {
  if (isTextHidden && fragments.length) return 0;
  const areaOf = (picture: Box) => {
    const [width, height] = [picture.right - picture.left, picture.bottom - picture.top];
    const over = fragments.filter(
      (one) => !one.angle && one.y > picture.top && one.y < picture.bottom && overlapOf(one, picture) > 0,
    );
    const inked = over.reduce((sum, { left, right, size }) => sum + (right - left) * size, 0);
    return inked > 0.08 * width * height ? 0 : width * height;
  };
  return pictures.reduce((sum, picture) => sum + areaOf(picture), 0);
}

/** Text in the page's main direction comes first. Text in other directions, such as a watermark, follows. */
function linesOf(fragments: Turned[]): Line[] {
  const angles = [...new Set(fragments.map(({ angle }) => angle))];
  const groups = angles.map((angle) => fragments.filter((fragment) => fragment.angle === angle));
  return groups.sort((one, other) => other.length - one.length).flatMap(layOut);
}
