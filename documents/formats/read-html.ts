import sniffEncoding from "html-encoding-sniffer";
import { convert, type DomNode, type FormatCallback } from "html-to-text";
import type { Upload } from "../../contracts/document.ts";
import { decodeUpload } from "../decode-text.ts";
import { numberedHeadings, splitByHeadings } from "./headings.ts";
import { CELL_BREAK, MERGED, type Reader, raised, repeated, type Section, struckOut, tickBox } from "./reading.ts";

/**
 * Marks the start of a heading's line, and is followed by its level. The marks here are noncharacters, which Unicode
 * reserves for internal use.
 */
const MARK = "\uFDD0";
const HEADING = new RegExp(`${MARK}([1-6])`);
/** These surround struck text, so that neighbouring pieces of it can be joined. */
const [STRIKE, UNSTRIKE] = ["\uFDD1", "\uFDD2"];
const STRUCK = new RegExp(`${STRIKE}([^${STRIKE}${UNSTRIKE}]*)${UNSTRIKE}`, "g");
const MAX_SPAN = 100;

const tagsIn = (element: DomNode) => element.children.filter(({ type }) => type === "tag");
const textIn = (element: DomNode): string => element.data ?? element.children?.map(textIn).join("") ?? "";

const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  walk(element.children, builder);
  builder.closeBlock({
    trailingLineBreaks: 2,
    blockTransform: (title) => title && `${MARK}${element.name?.slice(1)}${title.replaceAll("\n", " ")}`,
  });
};

/** Keeps a row on one line and a cell in its column. A cell that spans rows is repeated in each. */
const table: FormatCallback = (element, walk, builder) => {
  const spanning: { text: string; until: number }[] = [];
  const textOf = (cell: DomNode) => {
    let found = "";
    builder.openBlock({ leadingLineBreaks: 0 });
    walk([cell], builder);
    builder.closeBlock({
      trailingLineBreaks: 0,
      blockTransform: (text) => {
        found = text.trim();
        return "";
      },
    });
    return found;
  };
  const rows = tagsIn(element).flatMap((part) => (/^t(head|body|foot)$/.test(part.name ?? "") ? tagsIn(part) : part));
  const lines = rows.map((row, at) => {
    if (row.name !== "tr") return textOf(row);
    const cells = Array.from(spanning, (above) => (above && above.until > at ? above.text : undefined));
    for (const cell of tagsIn(row)) {
      const [across = 1, down = 1] = ["colspan", "rowspan"].map((span) => Math.max(1, Number(cell.attribs[span]) || 1));
      const own = textOf(cell);
      const start = [...cells, undefined].indexOf(undefined);
      for (let step = 0; step < Math.min(across, MAX_SPAN); step++) {
        cells[start + step] = step ? own && MERGED : own;
        spanning[start + step] = { text: step ? MERGED : repeated(own), until: at + down };
      }
    }
    const own = cells.slice(0, cells.findLastIndex((cell) => cell !== undefined) + 1);
    // Pages and e-mails also use tables for layout. Such a row is read as paragraphs.
    const filled = own.filter((cell) => cell && cell !== MERGED);
    const isLayout = filled.some((cell) => cell?.includes(MARK) || (cell?.includes("\n") && cell.includes(CELL_BREAK)));
    if (isLayout || own.slice(1).every((cell) => cell === MERGED) || !filled.length) return filled.join("\n\n");
    return own.join(CELL_BREAK).replace(/\s*\n\s*/g, " ");
  });
  builder.openBlock({ leadingLineBreaks: 2 });
  builder.closeBlock({ trailingLineBreaks: 2, blockTransform: () => lines.filter(Boolean).join("\n") });
};

const struck: FormatCallback = (element, walk, builder) => {
  const isBlock = /^(p|div|li|h\d)$/.test(element.name ?? "");
  if (isBlock) builder.openBlock({ leadingLineBreaks: 2 });
  builder.addInline(STRIKE);
  walk(element.children, builder);
  builder.addInline(UNSTRIKE);
  if (isBlock) builder.closeBlock({ trailingLineBreaks: 2 });
};

const superscript: FormatCallback = (element, walk, builder) => {
  builder.addInline(raised(textIn(element).trim()).startsWith("^") ? "^" : "");
  walk(element.children, builder);
};

/** Writes the value that a form field shows. */
const field: FormatCallback = (element, _, builder) => {
  const { type = "", value = "", checked } = element.attribs ?? {};
  const optionsIn = (parent: DomNode): DomNode[] =>
    tagsIn(parent).flatMap((child) => (child.name === "option" ? child : optionsIn(child)));
  const options = optionsIn(element);
  const chosen = options.filter(({ attribs }) => "selected" in attribs);
  if (/^(checkbox|radio)$/i.test(type)) builder.addInline(` ${tickBox(checked !== undefined)} `);
  else if (options.length)
    builder.addInline(` ${(chosen.length ? chosen : options.slice(0, 1)).map(textIn).join(", ")} `);
  else if (!/^(hidden|password|submit|button|reset|image)$/i.test(type))
    builder.addInline(` ${value || textIn(element)} `);
};

function toText(html: string): string {
  const sheets = html
    .split(/<style\b/i)
    .slice(1)
    .map((rest) => rest.split("</", 1)[0] ?? "");
  const rules = sheets.flatMap((sheet) => sheet.split("}")).filter((rule) => rule.includes("line-through"));
  const struckClasses = rules.flatMap((rule) => rule.match(/(?<=^|[\s,>])[a-z]*\.[a-z][\w-]*(?=\s*[,{])/gi) ?? []);
  const formats = {
    inline: ["a"],
    table: ["table"],
    struck: ["s", "del", "strike", '[style*="line-through"]', ...struckClasses],
    superscript: ["sup"],
    field: ["input", "select", "textarea"],
    block: ["dt", "dd", "caption", "figcaption", "summary"],
    skip: ["img", "svg", "nav", "template", "hr", "title"],
  };
  const text = convert(html, {
    wordwrap: false,
    // By default, html-to-text drops everything after the first 16 MB.
    limits: { maxInputLength: Number.POSITIVE_INFINITY },
    formatters: { heading, table, struck, superscript, field },
    selectors: Object.entries(formats).flatMap(([format, all]) => all.map((selector) => ({ selector, format }))),
  });
  const mark = (_: string, inside: string) =>
    inside.replace(/\S(?:.*\S)?/g, (line) => struckOut(line.replace(HEADING, "")));
  const joined = text.replace(/\n{3,}/g, "\n\n").replace(new RegExp(`${UNSTRIKE}( ?)${STRIKE}`, "g"), "$1");
  // The replacement runs twice, since one struck element may be inside another.
  return joined
    .replace(STRUCK, mark)
    .replace(STRUCK, mark)
    .replaceAll(STRIKE, "")
    .replaceAll(UNSTRIKE, "")
    .replaceAll("\u00AD", "");
}

export function htmlSections(html: string): Section[] {
  const marked = toText(html).split("\n");
  const headings = marked.flatMap((text, line) => {
    const [, level, title = ""] = text.split(HEADING);
    return level ? [{ line, level: Number(level), title }] : [];
  });
  const lines = marked.map((line) => line.replace(HEADING, ""));
  return splitByHeadings(lines, headings.length ? headings : numberedHeadings(lines));
}

export const escapeHtml = (text: string): string => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

export const decodeHtml = (file: Upload): string =>
  decodeUpload({ ...file, encoding: sniffEncoding(file.bytes, { defaultEncoding: file.encoding ?? "UTF-8" }) });

export const readHtml: Reader = (file) => ({ sections: htmlSections(decodeHtml(file)) });
