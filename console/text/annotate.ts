import type { Element, ElementContent, Root, Text } from "hast";
import { CITATION, citedIds } from "../../contracts/citations.ts";
import { findWords } from "./find-words.ts";

/** Words to highlight. With a `warning` they are flagged, and without one they were quoted. */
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

function replaceText(node: Text, parent: Parent, pieces: ElementContent[]) {
  parent.children.splice(parent.children.indexOf(node), 1, ...pieces);
}

/** A rehype plugin that wraps each mark's words in `<mark>`, also where they run across emphasis or lines. */
export const markWords = (marks: Mark[]) => (tree: Root) => {
  if (marks.length === 0) return;
  const nodes = textNodes(tree);
  const whole = nodes.map(([node]) => node.value).join("");
  const find = findWords(whole);
  const markAt = new Array<Mark | undefined>(whole.length);
  // The shorter of two marks that overlap stays visible.
  for (const mark of marks.toSorted((a, b) => b.words.length - a.words.length)) {
    for (const [start, end] of find(mark.words)) markAt.fill(mark, start, end);
  }

  let start = 0;
  for (const [node, parent] of nodes) {
    const last = start + node.value.length;
    const pieces: ElementContent[] = [];
    for (let end = start + 1; end <= last; end++) {
      const mark = markAt[start];
      if (end < last && markAt[end] === mark) continue;
      const piece = text(whole.slice(start, end));
      const properties = mark?.warning ? { className: ["flagged"], title: mark.warning } : {};
      pieces.push(mark && piece.value.trim() ? element("mark", properties, [piece]) : piece);
      start = end;
    }
    replaceText(node, parent, pieces);
  }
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
    if (start > 0) replaceText(node, parent, [...pieces, text(node.value.slice(start))]);
  }
};
