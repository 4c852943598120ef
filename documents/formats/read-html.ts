import sniffEncoding from "html-encoding-sniffer";
import { compile, type FormatCallback } from "html-to-text";
import { decodeText } from "../decode-text.ts";
import { numberedHeadings, splitByHeadings } from "./headings.ts";
import type { Reader, Section } from "./reading.ts";

/** Starts a heading's line, followed by its level. It is a noncharacter, which Unicode keeps for such use. */
const MARK = "\uFDD0";
const HEADING = new RegExp(`${MARK}([1-6])`);

const heading: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 2 });
  walk(element.children, builder);
  builder.closeBlock({
    trailingLineBreaks: 2,
    blockTransform: (title) => title && `${MARK}${element.name?.slice(1)}${title.replaceAll("\n", " ")}`,
  });
};

/** Keeps a row on one line, so that a figure stays beside its label, unless the table is only the page's layout. */
const row: FormatCallback = (element, walk, builder) => {
  builder.openBlock({ leadingLineBreaks: 1 });
  const cells = element.children.filter(({ type }) => type === "tag");
  for (const [index, cell] of cells.entries()) {
    if (index) builder.addInline(" | ");
    walk([cell], builder);
  }
  builder.closeBlock({
    trailingLineBreaks: 1,
    blockTransform: (text) => (text.includes(MARK) ? text : text.replace(/\n+/g, " ")),
  });
};

const toText = compile({
  wordwrap: false,
  // By default it drops everything past 16 MB.
  limits: { maxInputLength: Number.POSITIVE_INFINITY },
  formatters: { heading, row },
  selectors: [
    { selector: "a", format: "inline" },
    { selector: "tr", format: "row" },
    ...["dt", "dd", "caption", "figcaption", "summary"].map((selector) => ({ selector, format: "block" })),
    ...["img", "svg", "nav", "template", "hr"].map((selector) => ({ selector, format: "skip" })),
  ],
});

export function htmlSections(html: string): Section[] {
  const lines = toText(html).split("\n");
  const headings = lines.flatMap((text, line) => {
    const [, level, title = ""] = text.split(HEADING);
    return level ? [{ line, level: Number(level), title }] : [];
  });
  return splitByHeadings(
    lines.map((line) => line.replace(HEADING, "")),
    headings.length ? headings : numberedHeadings(lines),
  );
}

export const readHtml: Reader = (name, bytes) => ({
  sections: htmlSections(decodeText(name, bytes, sniffEncoding(bytes, { defaultEncoding: "UTF-8" }))),
});
