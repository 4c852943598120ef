import type { Element, ElementContent, Root, Text } from "hast";
import { CITATION, citedIds } from "../../contracts/citations.ts";
import { findWords } from "./find-words.ts";

/** Words to highlight. They are shown as flagged if there is a `warning`, and otherwise as quoted. */
export interface Mark {
  words: string;
  warning?: string;
}

type Parent = Root | Element;

function textNodes(parent: Parent): [Text, Parent][] {
  return parent.children.flatMap((child): [Text, Parent][] => {
    if (child.type === "text") return [[child, parent]];
    return child.type === "element" ? textNodes(child) : [];
  });
}

const text = (value: string): Text => ({ type: "text", value });

function element(tagName: string, properties: Element["properties"], children: ElementContent[]): Element {
  return { type: "element", tagName, properties, children };
}

function replaceNode(node: ElementContent, parent: Parent, pieces: ElementContent[]) {
  parent.children.splice(parent.children.indexOf(node), 1, ...pieces);
}

function marksByCharacter(whole: string, marks: Mark[]): (Mark | undefined)[] {
  const find = findWords(whole);
  const markAt = new Array<Mark | undefined>(whole.length);
  // The shorter of two marks that overlap stays visible.
  for (const mark of marks.toSorted((a, b) => b.words.length - a.words.length)) {
    for (const [start, end] of find(mark.words)) markAt.fill(mark, start, end);
  }
  return markAt;
}

function piecesOf(words: string, markAt: (Mark | undefined)[]): { words: string; mark: Mark | undefined }[] {
  const pieces = [];
  for (let start = 0, end = 1; end <= words.length; end++) {
    if (end < words.length && markAt[end] === markAt[start]) continue;
    pieces.push({ words: words.slice(start, end), mark: markAt[start] });
    start = end;
  }
  return pieces;
}

/** Splits a plain text wherever a mark starts or ends. */
export const markedPieces = (whole: string, marks: Mark[]) => piecesOf(whole, marksByCharacter(whole, marks));

/** A rehype plugin that wraps each mark's words in `<mark>`, also where they run across emphasis or lines. */
export const markWords = (marks: Mark[]) => (tree: Root) => {
  if (marks.length === 0) return;
  const nodes = textNodes(tree);
  const markAt = marksByCharacter(nodes.map(([node]) => node.value).join(""), marks);
  let start = 0;
  for (const [node, parent] of nodes) {
    const pieces = piecesOf(node.value, markAt.slice(start, start + node.value.length)).map(({ words, mark }) => {
      const properties = mark?.warning ? { className: ["flagged"], title: mark.warning } : {};
      return mark && words.trim() ? element("mark", properties, [text(words)]) : text(words);
    });
    replaceNode(node, parent, pieces);
    start += node.value.length;
  }
};

/**
 * In `2*252 + 1*126` and `2**10`, the stars are arithmetic and not emphasis. They are recognised by the operands that
 * they touch.
 */
const OPERAND_BEFORE = /[\p{L}\d)%]$/u;
const OPERAND_AFTER = /^[\d(\p{Sc}]/u;

function isArithmetic(tagName: string, before: string, inside: string, after: string): boolean {
  // Japanese and Korean put bold figures straight after a word.
  if (tagName === "strong") return /[\d)]$/.test(before) && /^[\d(]/.test(inside);
  return (OPERAND_BEFORE.test(before) && /^[A-Za-z\d(\p{Sc}]/u.test(inside)) || OPERAND_AFTER.test(after);
}

/** A rehype plugin that keeps the signs and numbers that Markdown would take for its own marks. */
export const keepFigures = (source: string) => (tree: Root) => {
  function restore(parent: Parent) {
    for (const child of [...parent.children]) {
      if (child.type !== "element") continue;
      restore(child);
      const { tagName, position, properties, children } = child;
      const [start, end] = [position?.start.offset, position?.end.offset];
      if (start === undefined || end === undefined) continue;
      if (tagName === "li") {
        // A list would number 1, 4, 7 as 1, 2, 3, and a bullet would hide the sign of "- $600".
        const [, number, sign] = source.slice(start, end).match(/^(\d+)|^([-+])/) ?? [];
        Object.assign(properties, { value: number, dataSign: sign });
      }
      if (tagName !== "em" && tagName !== "strong") continue;
      const stars = source.slice(start, start + (tagName === "em" ? 1 : 2));
      const [before, inside] = [source.slice(Math.max(0, start - 1), start), source.slice(start + stars.length, end)];
      if (isArithmetic(tagName, before, inside, source.slice(end, end + 1))) {
        replaceNode(child, parent, [text(stars), ...children, text(stars)]);
      }
    }
  }
  restore(tree);
};

/** Captures a citation, and the punctuation that must stay on its line. */
const CITATION_AND_STOP = new RegExp(`(${CITATION.source})([.,;:。、]?)`, CITATION.flags);

/** A rehype plugin that turns each cited id into a `<cite>`. */
export const markCitations = () => (tree: Root) => {
  for (const [node, parent] of textNodes(tree)) {
    const pieces: ElementContent[] = [];
    let start = 0;
    for (const { 0: whole, 1: citation = "", 2: stop = "", index } of node.value.matchAll(CITATION_AND_STOP)) {
      const cites = citedIds(citation).map((id) => element("cite", {}, [text(id)]));
      const last = element("span", { className: ["unbroken"] }, [...cites.slice(-1), text(stop)]);
      pieces.push(text(node.value.slice(start, index)), ...cites.slice(0, -1), last);
      start = index + whole.length;
    }
    if (start > 0) replaceNode(node, parent, [...pieces, text(node.value.slice(start))]);
  }
};
