import { isDeepStrictEqual } from "node:util";
import { Document, isMap, isScalar, isSeq, type ParsedNode, parseDocument, Scalar } from "yaml";
import { PlenumError } from "../contracts/errors.ts";
import { parseYaml } from "./parse-yaml.ts";

type Value = string | number | boolean | object;

/** Null removes a key. */
export type YamlChanges = Record<string, Value | null | undefined>;

const STYLE = { lineWidth: 0, flowCollectionPadding: false };

/**
 * Sets top-level keys, and keeps their comments and style. The other keys keep both their exact text and their values.
 */
export function editYaml(text: string, changes: YamlChanges, where: string): string {
  const read = (yaml: string) => new Map(Object.entries(parseYaml(yaml, "bad_team", where) as object));
  const expected = read(text);
  let edited = text;
  try {
    for (const [key, value] of Object.entries(changes)) {
      if (value === undefined || isDeepStrictEqual(expected.get(key) ?? null, value)) continue;
      if (value === null) expected.delete(key);
      else expected.set(key, value);
      edited = replaceKey(inBlockStyle(edited), key, value);
    }
    if (isDeepStrictEqual(read(edited), expected)) return edited;
  } catch {
    // The edit removed an anchor that an alias needs, which is reported below.
  }
  // A YAML anchor could carry the edited value into any other key, even a command to run, so the edit is refused.
  throw new PlenumError(
    "bad_team",
    `${where}: this edit would also change other keys, probably through a YAML anchor. Edit the file itself instead.`,
  );
}

/** Reformats the YAML if need be, so that each top-level key starts a line and the last line ends with a line break. */
function inBlockStyle(text: string): string {
  const document = parseDocument(text);
  const root = document.contents;
  if (!isMap(root) || (!root.flow && (text[root.range[0] - 1] ?? "\n") === "\n")) return text.replace(/[^\n]$/, "$&\n");
  root.flow = false;
  return document.toString(STYLE);
}

function replaceKey(text: string, key: string, value: Value | null): string {
  const root = parseDocument(text).contents;
  const pair = isMap(root) ? root.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
  const old = pair?.value ?? undefined;
  const [start, end] = pair && old ? [pair.key.range[0], old.range[2]] : [text.length, text.length];
  const lines =
    value === null
      ? (old?.comment?.replace(/^/gm, "#").concat("\n") ?? "")
      : new Document({ [key]: nodeFor(value, old) }).toString(STYLE);
  // The range of an empty value stops short of its line's end.
  return text.slice(0, start) + lines + text.slice(text[end - 1] === "\n" ? end : end + 1);
}

function nodeFor(value: Value, old?: ParsedNode) {
  if (Array.isArray(value) && isSeq(old)) {
    const kept = new Map(old.items.map((item) => [item.toJSON(), item]));
    return Object.assign(old, { items: value.map((item) => kept.get(item) ?? new Scalar(item)) });
  }
  if (typeof value !== "object" && isScalar(old)) return Object.assign(old, { value });
  return Object.assign(new Document().createNode(value), { comment: old?.comment });
}
