// Reads the console's source for the strings that it translates, and for words that it would show untranslated.
import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";

const FOLDER = new URL("../../console/", import.meta.url);

/** Attributes and properties whose value a person reads or hears, so that one lower-case word counts too. */
const READ = /^(aria-label|title|label|placeholder|hint|heading|detail|alt)$/;
/** Words, as opposed to a class, a key or a path: a capitalised word, two words in a row, or another script. */
const WORDS = /^[A-Z][a-z]+\W*$|[A-Za-z]{2,},? [A-Za-z]{2,}|(?!\p{Script=Latin})\p{L}/u;
/** The product's name, the sides on which a label goes, and what browsers and the HTTP protocol call things. */
const NOT_WORDS = /^(Plenum|left|right|Authorization|Bearer|HTTP|Enter|Files|English|日本語|한국어)$/;
/** Their strings are for programs. `enforceLimit` words an error as the server does, which `explain` then names. */
const FOR_PROGRAMS = /^(className|id|key|rel|pattern|useDraft#0|enforceLimit#2|.*querySelector#0|code)$/;

/** The attribute, property, element or `call#argument` that a string ends up in. */
function placeOf(node: ts.Node): string {
  const { parent } = node;
  if (ts.isJsxAttribute(parent) || ts.isPropertyAssignment(parent))
    return parent.name === node ? "" : parent.name.getText().replaceAll('"', "");
  if (ts.isJsxElement(parent)) return parent.openingElement.tagName.getText() === "code" ? "code" : "label";
  if (ts.isJsxFragment(parent)) return "label";
  if (ts.isCallExpression(parent)) return `${parent.expression.getText()}#${parent.arguments.indexOf(node as never)}`;
  const isOperand = ts.isBinaryExpression(parent) && !parent.operatorToken.getText().includes("==");
  const passesOn = [ts.isJsxExpression, ts.isConditionalExpression, ts.isParenthesizedExpression];
  return isOperand || passesOn.some((is) => is(parent)) ? placeOf(parent) : "";
}

function piecesOf(node: ts.Node): string[] {
  if (ts.isTemplateExpression(node)) return [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)];
  return ts.isStringLiteralLike(node) || ts.isJsxText(node) ? [node.text] : [];
}

export function stringsIn(source: string, name = "page.tsx") {
  const found = { keys: [] as string[], hardCoded: [] as string[] };
  (function visit(node: ts.Node) {
    if (ts.isImportDeclaration(node) || ts.isTypeNode(node)) return;
    const pieces = piecesOf(node).map((piece) => piece.trim());
    const place = node.parent ? placeOf(node) : "";
    if (pieces.length > 0 && (place === "t#0" || place === "i18nKey")) {
      // A key that is put together, or that is translated before the language is known, is as good as hard-coded.
      const isSound = !ts.isTemplateExpression(node) && ts.findAncestor(node, ts.isFunctionLike);
      if (isSound) found.keys.push(...piecesOf(node));
      else found.hardCoded.push(`${name}: ${node.getText()}`);
    } else if (!FOR_PROGRAMS.test(place)) {
      const isWords = (piece: string) => WORDS.test(piece) || (READ.test(place) && /\p{L}{2}/u.test(piece));
      const words = pieces.filter((piece) => isWords(piece) && !NOT_WORDS.test(piece));
      found.hardCoded.push(...words.map((piece) => `${name}: ${piece}`));
    }
    ts.forEachChild(node, visit);
  })(ts.createSourceFile(name, source, ts.ScriptTarget.Latest, true));
  return found;
}

export function consoleStrings() {
  const names = readdirSync(FOLDER, { recursive: true, encoding: "utf8" }).filter((name) =>
    /(?<!config)\.tsx?$/.test(name),
  );
  const found = names.map((name) => stringsIn(readFileSync(new URL(name, FOLDER), "utf8"), name));
  return {
    keys: [...new Set(found.flatMap(({ keys }) => keys))],
    hardCoded: found.flatMap(({ hardCoded }) => hardCoded),
  };
}
