import MarkdownIt from "markdown-it";
import { decodeUpload } from "../decode-text.ts";
import { numberedHeadings, splitByHeadings } from "./headings.ts";
import type { Reader } from "./reading.ts";

const parser = new MarkdownIt("commonmark").disable(["inline", "reference"]);

/** Reads Markdown and plain text as they are written, using the parser only to find headings. */
export const readMarkdown: Reader = (file) => {
  const lines = decodeUpload(file)
    .split("\n")
    .map((line) => line.trimEnd());
  const tokens = parser.parse(lines.join("\n"), {});
  const headings = tokens.flatMap(({ type, tag, map }, index) => {
    const title = tokens[index + 1]?.content ?? "";
    // Front matter, or a paragraph above a rule, parses as an underlined heading.
    if (type !== "heading_open" || !map || title.includes("\n") || (map[0] === 1 && lines[0] === "---")) return [];
    return [{ line: map[0], level: Number(tag.slice(1)), title }];
  });
  const format = /\.(md|markdown)$/i.test(file.name) ? "markdown" : "plain";
  const sections = splitByHeadings(lines, headings.length ? headings : numberedHeadings(lines));
  return { sections: sections.map((section) => ({ ...section, format })) };
};
