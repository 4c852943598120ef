import type { PDFPageProxy } from "pdfjs-dist";
import { escapeHtml } from "../formats/read-html.ts";
import { remark, tickBox } from "../formats/reading.ts";
import type { Box } from "../layout/fragment.ts";
import { boxOf } from "./page-drawing.ts";
import type { Turned } from "./page-text.ts";

/** The fields of a PDF.js annotation that are used here. */
interface Annotation {
  subtype: string;
  rect: number[];
  annotationFlags: number;
  quadPoints?: Float32Array;
  contentsObj?: { str: string };
  titleObj?: { str: string };
  /** The lines that it shows. */
  textContent?: string[];
  fieldType?: string;
  fieldValue?: string | string[] | null;
  alternativeText?: string;
  checkBox?: boolean;
  radioButton?: boolean;
  password?: boolean;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  file?: { filename: string; content: Uint8Array };
}

const HIDDEN_FLAG = 2;
const FIELD_POINTS = 10;

/**
 * Returns what people have added to a page: form values and typed text with their positions, strikes, comments and
 * files.
 */
export async function additionsTo(page: PDFPageProxy, pageText: string) {
  const { transform } = page.getViewport({ scale: 1 });
  const shown = ((await page.getAnnotations()) as Annotation[]).filter((one) => !(one.annotationFlags & HIDDEN_FLAG));
  const having = (...subtypes: string[]) => shown.filter(({ subtype }) => subtypes.includes(subtype));
  const values = having("Widget", "FreeText").flatMap((annotation): Turned[] => {
    const value = shownValue(annotation).replace(/\s+/g, " ").trim();
    if (!value) return [];
    // A field's label is added to its value if the page does not print that label.
    const label = annotation.alternativeText?.trim();
    const text = label && !pageText.includes(label.replace(/\s/g, "")) ? `${value} (${label})` : value;
    const { left, right, top, bottom } = boxOf(annotation.rect, transform);
    const y = Math.min((top + bottom) / 2, top + 1.3 * FIELD_POINTS) + 0.35 * FIELD_POINTS;
    const end = Math.min(right, left + 2 + 0.5 * FIELD_POINTS * value.length);
    return [{ text, left: left + 2, right: Math.max(end, left + 6), y, size: FIELD_POINTS, angle: 0 }];
  });
  const strikes = having("StrikeOut").flatMap(({ quadPoints, rect }): Box[] => {
    const corners = (at: number) => [0, 1, 6, 7].map((step) => quadPoints?.[at * 8 + step] ?? 0);
    const lines = quadPoints ? Array.from({ length: quadPoints.length / 8 }, (_, at) => corners(at)) : [rect];
    return lines.map((line) => boxOf(line, transform));
  });
  const comments = shown.flatMap(({ subtype, contentsObj, titleObj }) =>
    contentsObj?.str.trim() && !["Widget", "FreeText", "Popup", "Link"].includes(subtype)
      ? remark(titleObj?.str, contentsObj.str.replace(/\s+/g, " ").trim())
      : [],
  );
  const files = shown.flatMap(({ file }) => (file?.content ? { name: file.filename, bytes: file.content } : []));
  return { values, strikes, comments, files, hasMarks: having("Ink", "Stamp").length > 0 };
}

function shownValue(annotation: Annotation): string {
  const { subtype, fieldType, fieldValue, textContent, contentsObj, options } = annotation;
  if (subtype === "FreeText") return contentsObj?.str || (textContent?.join(" ") ?? "");
  if (annotation.checkBox)
    return tickBox(Boolean(fieldValue) && fieldValue !== "Off" && fieldValue === annotation.exportValue);
  if (annotation.radioButton) return tickBox(Boolean(fieldValue) && fieldValue === annotation.buttonValue);
  if (annotation.password || (fieldType !== "Tx" && fieldType !== "Ch")) return "";
  const values = [fieldValue ?? textContent ?? []].flat();
  return values.map((value) => options?.find((one) => one.exportValue === value)?.displayValue ?? value).join(", ");
}

/** An XFA form has no drawn pages. PDF.js gives it as a tree of HTML elements, with the values filled in. */
export interface XfaNode {
  name: string;
  value?: string;
  attributes?: Record<string, unknown>;
  children?: (XfaNode | null)[];
}

export function xfaHtml(node: XfaNode | null, isInField = false): string {
  if (!node) return "";
  const { name, value = "", attributes = {}, children = [] } = node;
  if ((attributes.style as { display?: string } | undefined)?.display === "none") return "";
  const inside = escapeHtml(value) + children.map((one) => xfaHtml(one, isInField || name === "label")).join("");
  // Spans keep a field's caption and its value on one line.
  const tag = name === "#text" || (isInField && /^(div|p)$/.test(name)) ? "span" : name;
  const kept = ["type", "value", "checked", "selected"].filter((key) => attributes[key]);
  const written = kept.map((key) => ` ${key}="${escapeHtml(String(attributes[key]))}"`).join("");
  return `<${tag}${written}>${inside}</${tag}>`;
}
