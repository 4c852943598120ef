import type { PDFPageProxy } from "pdfjs-dist";
import type { TextContent, TextItem } from "pdfjs-dist/types/src/display/api.js";
import { struckOut, tickBox } from "../formats/reading.ts";
import { type Box, type Fragment, overlapOf } from "../layout/fragment.ts";
import { pdfjs } from "./open-pdf.ts";
import type { Drawing } from "./page-drawing.ts";

/**
 * A fragment that may be rotated or run downwards. Its position is measured after turning the page by `angle` degrees.
 */
export type Turned = Fragment & { angle: number };

/** A run of underscores is a blank to write a value on, so it is a token of its own. */
const TOKENS =
  /_{3,}|\s+|[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}]|(?:(?!_{3})[^\s\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}])+/gu;
const GARBAGE = /[^\P{Cc}\s]|[\p{Co}\p{Cn}\uFFFD]/gu;

export const itemsOf = ({ items }: TextContent): TextItem[] =>
  items.filter((item): item is TextItem => "str" in item && Boolean(item.str.trim()));

/** Finds the fonts that have no map to Unicode. Their text is really glyph numbers, which may look like letters. */
export function illegibleFonts(items: TextItem[], page?: PDFPageProxy): Set<string> {
  const texts = new Map<string, string>();
  for (const { fontName, str } of items) texts.set(fontName, (texts.get(fontName) ?? "") + str);
  const isIllegible = ([name, text]: [string, string]) => {
    const font = page?.commonObjs.has(name) ? page.commonObjs.get(name) : undefined;
    const isUnmapped = font?.composite && !font.missingFile && font.toUnicode?.lastChar !== undefined;
    // A font with very few characters usually only draws bullets, so it is let through.
    return new Set(text).size > 3 && (isUnmapped || (text.match(GARBAGE)?.length ?? 0) > text.length / 5);
  };
  return new Set([...texts].filter(isIllegible).map(([name]) => name));
}

export function fragmentsOf(items: TextItem[], pageMatrix: number[], { rules, widths }: Drawing): Turned[] {
  let order = 0;
  return items.flatMap((item) => {
    const [a = 0, b = 0, c = 0, d = 0, x = 0, y = 0] = pdfjs.Util.transform(pageMatrix, item.transform);
    const isVertical = item.dir === "ttb";
    const exact = (Math.atan2(b, a) * 180) / Math.PI + (isVertical ? 90 : 0) + 360;
    const square = Math.round(exact / 90) * 90;
    const angle = (Math.abs(exact - square) < 10 ? square : Math.round(exact)) % 360;
    const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    const left = x * cos + y * sin;
    const right = left + Math.abs(isVertical ? item.height : item.width);
    const size = Math.round(Math.hypot(c, d) * 10) / 10 || 1;
    const whole = { text: item.str.trim(), left, right, y: y * cos - x * sin, size, angle };
    const strikes = angle ? [] : rules.filter((rule) => crosses(rule, whole));
    const pieces =
      strikes.length || item.str.includes("___") ? cut(whole, strikes, widths.get(item.fontName)) : [whole];
    return pieces.map((piece) => ({ ...piece, order: order++ }));
  });
}

/**
 * Adds the tick boxes that are drawn as squares beside text. A mark such as X inside a square is replaced by a ticked
 * box.
 */
export function withTickBoxes(fragments: Turned[], { squares, marks }: Drawing): Turned[] {
  const holds = (square: Box, x: number, y: number) =>
    x > square.left && x < square.right && y > square.top && y < square.bottom;
  const ticks = new Set<Turned>();
  const boxes = squares.flatMap((square, at): Turned[] => {
    const size = square.bottom - square.top;
    const level = fragments.filter(({ y, angle }) => !angle && Math.abs(y - square.bottom) < 0.6 * size);
    const inside = level.filter(({ left, right, y }) => holds(square, (left + right) / 2, y - 0.3 * size));
    const label = level.find((one) => !inside.includes(one) && overlapOf(one, square) > -2 * size);
    // Any other text in a square means that it is a form field, which shows its own state, or a box for one digit.
    const isOther = inside.some(({ text }) => !/^[xXvV✓✔✕✖✗✘×●■レ]$/.test(text));
    const isRedrawn = squares.slice(0, at).some((other) => holds(other, square.left + size / 2, square.top + size / 2));
    if (!label || isOther || isRedrawn) return [];
    for (const tick of inside) ticks.add(tick);
    const isMarked = marks.some(({ left, right, top, bottom }) =>
      holds(square, (left + right) / 2, (top + bottom) / 2),
    );
    const text = tickBox(isMarked || inside.length > 0);
    return [{ text, left: square.left, right: square.right - 0.2 * size, y: label.y, size: label.size, angle: 0 }];
  });
  return [...fragments.filter((fragment) => !ticks.has(fragment)), ...boxes];
}

/**
 * Whether a line strikes the text out. Underlines and table borders run below or above the letters, and do not count.
 */
function crosses(rule: Box, fragment: Fragment): boolean {
  const height = (fragment.y - (rule.top + rule.bottom) / 2) / fragment.size;
  return height > 0.15 && height < 0.55 && overlapOf(rule, fragment) > 0;
}

/**
 * Splits a fragment where a strike begins or ends, and at each blank to write on. Character widths give the positions.
 */
function cut(whole: Turned, strikes: Box[], widths?: Map<string, number>): Turned[] {
  const measure = (text: string) =>
    [...text].reduce((sum, sign) => sum + (widths?.get(sign) || (sign === " " ? 278 : 500)), 0);
  const scale = (whole.right - whole.left) / measure(whole.text);
  const pieces: (Turned & { kind: string })[] = [];
  let [left, space] = [whole.left, ""];
  for (const [token] of whole.text.matchAll(TOKENS)) {
    const right = left + measure(token) * scale;
    const covered = strikes.reduce((sum, rule) => sum + Math.max(0, overlapOf(rule, { left, right })), 0);
    const kind = token.startsWith("___") ? "blank" : covered > 0.6 * (right - left) ? "struck" : "kept";
    const last = pieces.at(-1);
    if (token.trim() && last?.kind === kind) Object.assign(last, { text: last.text + space + token, right });
    else if (token.trim()) pieces.push({ ...whole, text: token, left, right, kind });
    [left, space] = [right, token.trim() ? "" : " "];
  }
  return pieces.flatMap(({ kind, ...piece }) =>
    kind === "blank" ? [] : { ...piece, text: kind === "struck" ? struckOut(piece.text) : piece.text },
  );
}
