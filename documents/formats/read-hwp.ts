import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { HwpDocument, initSync } from "@rhwp/core";
import { messageOf } from "../../contracts/errors.ts";
import { notice } from "../../contracts/notices/notice.ts";
import type { Notice } from "../../contracts/opinion.ts";
import { escapeHtml, htmlSections } from "./read-html.ts";
import { type Reader, unreadable } from "./reading.ts";

/**
 * A node of a page as rhwp lays it out, with list numbers and bullets filled in. `pi` is the index of its paragraph.
 */
interface Box {
  type: string;
  bbox: { x: number; y: number; w: number; h: number };
  children?: Box[];
  text?: string;
  pi?: number;
  row?: number;
}

/** This is in pixels, at 96 to the inch. A smaller picture is taken for a logo or a seal. */
const MIN_PICTURE_SIDE = 200;

initSync({ module: readFileSync(createRequire(import.meta.url).resolve("@rhwp/core/rhwp_bg.wasm")) });

/** Reads HWP and HWPX, the two formats of the Hangul word processor. */
export const readHwp: Reader = ({ name, bytes }, job) => {
  const document = open(name, bytes);
  try {
    const unreadParts: Notice[] = [];
    const margins = new Set<string>();
    const pages = Array.from({ length: document.pageCount() }, (_, at) => {
      job.report(at, document.pageCount());
      const runs: (Box["bbox"] & { strikethrough: boolean })[] = JSON.parse(document.getPageTextLayout(at)).runs;
      const struck = runs.filter(({ strikethrough }) => strikethrough);
      const htmlOf = (box: Box): string => {
        const { type, bbox, children = [], text = "" } = box;
        const isPicture = type === "Image" && Math.min(bbox.w, bbox.h) > MIN_PICTURE_SIDE;
        if (isPicture || type === "Equation") unreadParts.push(notice("part.picture", { page: at + 1 }));
        if (type === "Table") return tableOf(children, htmlOf);
        if (type === "TextRun") {
          const isStruck = struck.some(({ x, y }) => Math.abs(x - bbox.x) < 0.5 && Math.abs(y - bbox.y) < 0.5);
          return isStruck ? `<s>${escapeHtml(text)}</s>` : escapeHtml(text);
        }
        const goesOn = (one: Box, before?: Box) =>
          one.type === "TextRun" || (one.type === "TextLine" && one.pi !== undefined && one.pi === before?.pi);
        const html = children
          .map((one, index) => (goesOn(one, children[index - 1]) ? "" : "<p></p>") + htmlOf(one))
          .join("");
        if (type !== "Header" && type !== "Footer") return html;
        return margins.has(html) ? "" : margins.add(html) && html;
      };
      return htmlOf(JSON.parse(document.getPageRenderTree(at)));
    });
    return { sections: htmlSections(pages.join("")), unreadParts };
  } finally {
    document.free();
  }
};

function open(name: string, bytes: Uint8Array): HwpDocument {
  try {
    return new HwpDocument(bytes);
  } catch (error) {
    if (!/암호|비밀번호|password|encrypt/i.test(messageOf(error))) throw error;
    throw unreadable(name, "it is encrypted. Save a copy with no password.");
  }
}

/** A cell's span is worked out from the number of rows and columns that begin inside its box. */
function tableOf(boxes: Box[], htmlOf: (box: Box) => string): string {
  const cells = boxes.filter(({ type }) => type === "Cell");
  const [lefts = [], tops = []] = (["x", "y"] as const).map((side) => [
    ...new Set(cells.map(({ bbox }) => Math.round(bbox[side]))),
  ]);
  const span = (edges: number[], start: number, size: number) =>
    edges.filter((edge) => edge > start - 1 && edge < start + size - 2).length;
  const rows: string[] = [];
  for (const cell of cells) {
    const { row = 0, bbox } = cell;
    const spans = `colspan=${span(lefts, bbox.x, bbox.w)} rowspan=${span(tops, bbox.y, bbox.h)}`;
    rows[row] = `${rows[row] ?? "<tr>"}<td ${spans}>${htmlOf(cell)}</td>`;
  }
  const captions = boxes.filter(({ type }) => type !== "Cell");
  return `${captions.map(htmlOf).join("")}<table>${rows.join("")}</table>`;
}
