import type { Document, Element, Node } from "@xmldom/xmldom";
import { romanOf } from "./headings.ts";

export const WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

/** The elements of that name at any depth. */
export const all = (parent: Document | Element | undefined, name: string): Element[] =>
  parent ? Array.from(parent.getElementsByTagNameNS(WORD, name)) : [];

/** Follows a path of child elements by name, and returns the element at its end. */
export function child(parent: Node | null | undefined, ...[name, ...rest]: string[]): Element | undefined {
  if (!parent || !name) return (parent ?? undefined) as Element | undefined;
  const found = Array.from(parent.childNodes).find((node) => (node as Element).localName === name);
  return child(found, ...rest);
}

export const attribute = (element: Element | undefined, name = "val"): string | undefined =>
  element?.hasAttributeNS(WORD, name) ? (element.getAttributeNS(WORD, name) ?? "") : undefined;

const byAttribute = (elements: Element[], name: string) =>
  new Map(elements.map((element) => [attribute(element, name), element]));

const lettered = (letters: string) => (count: number) =>
  (letters[(count - 1) % letters.length] ?? "").repeat(Math.min(Math.ceil(count / letters.length), 9));
const counted = (digits: string, ten: string) => (count: number) =>
  count > 99
    ? String(count)
    : `${count > 19 ? digits[Math.floor(count / 10) - 1] : ""}${count > 9 ? ten : ""}${digits[(count % 10) - 1] ?? ""}`;
const kanji = counted("一二三四五六七八九", "十");

/** Word's number formats. Any format that is not listed is written in digits. */
const FORMATS: Record<string, (count: number) => string> = {
  none: () => "",
  decimalZero: (count) => String(count).padStart(2, "0"),
  upperRoman: romanOf,
  lowerRoman: (count) => romanOf(count).toLowerCase(),
  upperLetter: lettered("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
  lowerLetter: lettered("abcdefghijklmnopqrstuvwxyz"),
  decimalEnclosedCircle: (count) => (count > 0 && count <= 20 ? String.fromCharCode(0x245f + count) : String(count)),
  ganada: lettered("가나다라마바사아자차카타파하"),
  chosung: lettered("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
  koreanCounting: counted("일이삼사오육칠팔구", "십"),
  aiueoFullWidth: lettered("アイウエオカキクケコサシスセソタチツテトナニヌネノ"),
  irohaFullWidth: lettered("イロハニホヘトチリヌルヲワカヨタレソツネナラム"),
  japaneseCounting: kanji,
  chineseCounting: kanji,
};

/**
 * Word does not store clause numbers, but counts them when it prints. Call the returned function with each paragraph in
 * order to get its number, such as `7.2`, `(b)` or `제12조`.
 */
export function countClauses(numbering?: Document, styles?: Document): (paragraph: Element) => string {
  const lists = byAttribute(all(numbering, "num"), "numId");
  const definitions = byAttribute(all(numbering, "abstractNum"), "abstractNumId");
  const styleById = byAttribute(all(styles, "style"), "styleId");
  const counters = new Map<Element, number[]>();
  const restarted = new Set<Element>();

  /** A paragraph inherits a setting from its style, and a style inherits it from the style that it is based on. */
  const setting = (holder: Element | undefined, name: string, depth = 0): string | undefined => {
    if (!holder || depth > 20) return undefined;
    const style = attribute(child(holder, "pPr", "pStyle") ?? child(holder, "basedOn"));
    return attribute(child(holder, "pPr", "numPr", name)) ?? setting(styleById.get(style), name, depth + 1);
  };
  const definitionOf = (list?: Element) => definitions.get(attribute(child(list, "abstractNumId")));

  return (paragraph) => {
    const list = lists.get(setting(paragraph, "numId"));
    const link = attribute(child(definitionOf(list), "numStyleLink"));
    const definition = definitionOf(link ? lists.get(setting(styleById.get(link), "numId")) : list);
    if (!definition) return "";
    const [levels, overrides] = [all(definition, "lvl"), all(list, "lvlOverride")];
    const at = (elements: Element[], depth: number) => elements.find((one) => attribute(one, "ilvl") === `${depth}`);
    const read = (depth: number, name: string) => child(child(at(overrides, depth), "lvl") ?? at(levels, depth), name);
    const startOf = (depth: number) =>
      Number(attribute(child(at(overrides, depth), "startOverride") ?? read(depth, "start")) ?? 0);

    const style = attribute(child(paragraph, "pPr", "pStyle"));
    const styled = levels.find((level) => style && attribute(child(level, "pStyle")) === style);
    const depth = Math.min(Number(setting(paragraph, "ilvl") ?? attribute(styled, "ilvl")) || 0, 8);
    // Lists that share a definition continue each other's numbering, unless one sets its own start.
    const counts = counters.get(definition) ?? [];
    counters.set(definition, counts);
    const override = child(at(overrides, depth), "startOverride");
    if (override && !restarted.has(override)) delete counts[depth];
    if (override) restarted.add(override);
    for (let above = 0; above < depth; above++) counts[above] ??= startOf(above);
    counts[depth] = (counts[depth] ?? startOf(depth) - 1) + 1;
    for (let below = depth + 1; below < counts.length; below++) {
      if (depth < Number(attribute(read(below, "lvlRestart")) ?? below)) delete counts[below];
    }

    if (attribute(read(depth, "numFmt")) === "bullet") return "•";
    return (attribute(read(depth, "lvlText")) ?? "").replace(/%([1-9])/g, (_, place) => {
      const format = read(depth, "isLgl") ? "" : (attribute(read(place - 1, "numFmt")) ?? "");
      return (Object.hasOwn(FORMATS, format) ? (FORMATS[format] ?? String) : String)(counts[place - 1] ?? 0);
    });
  };
}
