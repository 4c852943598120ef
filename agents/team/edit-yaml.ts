import { isDeepStrictEqual } from "node:util";
import { type Document, isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import { PlenumError } from "../../contracts/errors.ts";
import { parseYaml } from "../parse-yaml.ts";

type Value = string | number | boolean | string[];

/** Null removes a key. */
export type YamlChanges = Record<string, Value | null | undefined>;

const STYLE = { lineWidth: 0, flowCollectionPadding: false, nullStr: "" };

/** Sets top-level keys, keeping comments, order and style. No other key's value can change. */
export function editYaml(text: string, changes: YamlChanges, where: string): string {
  const read = (yaml: string) => new Map(Object.entries(parseYaml(yaml, "bad_team", where) as object));
  const expected = read(text);
  const document: Document = parseDocument(text);
  let isChanged = false;
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined || isDeepStrictEqual(expected.get(key) ?? null, value)) continue;
    isChanged = true;
    if (value === null) {
      expected.delete(key);
      remove(document, key);
    } else {
      expected.set(key, value);
      set(document, key, value);
    }
  }
  if (!isChanged) return text;
  // An anchor would carry an edited value into any other key, such as a command.
  try {
    const edited = document.toString(STYLE);
    if (isDeepStrictEqual(read(edited), expected)) return edited;
  } catch {}
  throw new PlenumError(
    "bad_team",
    `${where}: other keys share this value through a YAML anchor. Edit the file itself.`,
  );
}

function set(document: Document, key: string, value: Value): void {
  const old = document.get(key, true);
  if (Array.isArray(value) && isSeq(old)) {
    const kept = new Map(old.items.filter(isScalar).map((item) => [item.value, item]));
    old.items = value.map((item) => kept.get(item) ?? document.createNode(item));
  } else if (!Array.isArray(value) && isScalar(old)) {
    old.value = value;
  } else {
    const node = document.createNode(value);
    document.set(key, isNode(old) ? Object.assign(node, { comment: old.comment }) : node);
  }
}

/** A key with no value is as good as absent, and stays to hold its comments. */
function remove(document: Document, key: string): void {
  const pairs = isMap(document.contents) ? document.contents.items : [];
  const pair = pairs.find((item) => isScalar(item.key) && item.key.value === key);
  const comment = isNode(pair?.value) ? pair.value.comment : undefined;
  const isExplained = comment || (isNode(pair?.key) && pair.key.commentBefore);
  if (pair && isExplained) pair.value = Object.assign(document.createNode(null), { comment });
  else document.delete(key);
}
