import type { PDFPageProxy } from "pdfjs-dist";
import type { Box } from "../layout/fragment.ts";
import { pdfjs } from "./open-pdf.ts";

/** What a page draws, beyond the text that PDF.js extracts. Boxes are in points, from the top left of the page as it is shown. */
export interface Drawing {
  /** Thin lines, which may strike text out. */
  rules: Box[];
  pictures: Box[];
  /** Squares of a tick box's size, and the strokes or dots that may be their ticks. */
  squares: Box[];
  marks: Box[];
  /** The number of other shapes, which include letters that were converted to outlines. */
  shapes: number;
  /** Each font's characters, with their widths in thousandths of an em. */
  widths: Map<string, Map<string, number>>;
  /** True if most of the text is invisible, as when a scanner has laid the result of its own OCR over the picture. */
  isTextHidden: boolean;
  /**
   * True if the page paints no more than a blank page would. It is false for a damaged page, which has no instructions
   * at all.
   */
  isBare: boolean;
}

const { OPS, Util, AnnotationMode } = pdfjs;
const PICTURES = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];
const STROKES = [
  OPS.stroke,
  OPS.closeStroke,
  OPS.fillStroke,
  OPS.eoFillStroke,
  OPS.closeFillStroke,
  OPS.closeEOFillStroke,
];
/** The instructions that put something on the page. */
const PAINTS = new Set<number>(
  Object.entries(OPS).flatMap(([name, code]) =>
    /^paint.*Image|^(shadingFill|showText|constructPath)$/.test(name) ? code : [],
  ),
);
/**
 * A page still counts as blank with this many characters and strokes, which allows for a page number and a line or two.
 */
const MAX_BARE_MARKS = 24;
const MIN_PICTURE_POINTS = 50;
const MAX_TICK_BOX_POINTS = 18;
const HIDDEN_MODE = 3;
const MAX_RULE_POINTS = 2.5;

/** Returns the box around a PDF rectangle, `[x1, y1, x2, y2]`, after the matrix is applied to it. */
export function boxOf(rectangle: ArrayLike<number>, matrix: number[]): Box {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  Util.axialAlignedBoundingBox(Array.from(rectangle), matrix, bounds);
  const [left = 0, top = 0, right = 0, bottom = 0] = bounds;
  return { left, top, right, bottom };
}

/** A path is a list of steps, each a code and its point. A rectangle is a move, and then three or four straight sides. */
function isRectangle(path: unknown): boolean {
  const steps = path instanceof Float32Array ? [...path] : [];
  const isSide = (at: number) =>
    steps[at] === 1 && (steps[at + 1] === steps[at - 2] || steps[at + 2] === steps[at - 1]);
  return steps.length <= 16 && [3, 6, 9].every(isSide);
}

export async function drawingOf(page: PDFPageProxy): Promise<Drawing> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const drawing: Drawing = {
    rules: [],
    pictures: [],
    squares: [],
    marks: [],
    shapes: 0,
    widths: new Map(),
    isTextHidden: false,
    isBare: fnArray.length > 0,
  };
  let state = { matrix: page.getViewport({ scale: 1 }).transform, font: "", isHidden: false, isWhite: false };
  const saved: (typeof state)[] = [];
  let [hiddenLead, painted, isPlaced] = [0, 0, false];
  for (const [at, operator] of fnArray.entries()) {
    const args = argsArray[at];
    // PDF.js leaves out a picture that is too large or damaged. Only the transform that positioned it remains.
    if (operator === OPS.restore && isPlaced) {
      const box = boxOf([0, 0, 1, 1], state.matrix);
      if (Math.min(box.right - box.left, box.bottom - box.top) > MIN_PICTURE_POINTS) drawing.pictures.push(box);
    }
    isPlaced = operator === OPS.transform || (isPlaced && operator !== OPS.restore && !PAINTS.has(operator));
    if (PAINTS.has(operator) && operator !== OPS.showText && operator !== OPS.constructPath) drawing.isBare = false;
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push({ ...state });
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    else if (operator === OPS.transform) state.matrix = Util.transform(state.matrix, args);
    else if (operator === OPS.paintFormXObjectBegin && args[0]) state.matrix = Util.transform(state.matrix, args[0]);
    else if (operator === OPS.setFillRGBColor) state.isWhite = /^#([d-f].){3}$/.test(args[0]);
    else if (operator === OPS.setFont) state.font = args[0];
    else if (operator === OPS.setTextRenderingMode) state.isHidden = args[0] === HIDDEN_MODE;
    else if (PICTURES.includes(operator)) drawing.pictures.push(boxOf([0, 0, 1, 1], state.matrix));
    else if (operator === OPS.showText) {
      const widths = drawing.widths.get(state.font) ?? new Map();
      drawing.widths.set(state.font, widths);
      for (const glyph of args[0]) if (glyph?.unicode) widths.set(glyph.unicode, glyph.width);
      painted += args[0].length;
      hiddenLead += (state.isHidden ? 1 : -1) * args[0].length;
    } else if (operator === OPS.constructPath && args[0] !== OPS.endPath && args[2]) {
      const box = boxOf(args[2], state.matrix);
      const [width, height] = [box.right - box.left, box.bottom - box.top];
      const isInk = !state.isWhite || STROKES.includes(args[0]);
      if (isInk) painted++;
      if (height < MAX_RULE_POINTS) drawing.rules.push(box);
      else if (width > MAX_RULE_POINTS && isInk) drawing.shapes++;
      if (Math.min(width, height) > MAX_RULE_POINTS && Math.max(width, height) <= MAX_TICK_BOX_POINTS) {
        const isSquare = Math.abs(width - height) < 1 && width > 5 && isRectangle(args[1][0]);
        if (isSquare && STROKES.includes(args[0])) drawing.squares.push(box);
        else if (isInk) drawing.marks.push(box);
      }
    }
  }
  return { ...drawing, isTextHidden: hiddenLead > 0, isBare: drawing.isBare && painted <= MAX_BARE_MARKS };
}
