import { isRecord } from "./find-json.ts";
import type { ToolOffer } from "./model.ts";

type Schema = Record<string, unknown>;

const KEPT = ["type", "description", "enum", "required"];
const BOUNDS =
  "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength format pattern default";
const MAX_DEPTH = 8;
const MAX_REFERENCES = 100;
/** A grammar spells out each repetition. */
const MAX_ITEMS = 64;
const MAX_LENGTH = 200;

/**
 * Keeps the part of a JSON Schema that every server can turn into a grammar. Patterns, formats and most lengths are left to
 * local validation, and references are written out. With `tellBounds`, they are put into the descriptions.
 */
export function plainSchema(root: Schema, tellBounds = false): Schema {
  let references = 0;

  function simplify(node: unknown, depth: number): Schema {
    if (!isRecord(node) || depth > MAX_DEPTH) return {};
    const inner = (child: unknown) => simplify(child, depth + 1);
    const plain: Schema =
      typeof node.$ref === "string" && references++ < MAX_REFERENCES ? inner(resolve(node.$ref)) : {};
    if (Array.isArray(node.allOf) && node.allOf.length === 1) Object.assign(plain, inner(node.allOf[0]));
    for (const key of KEPT) if (key in node) plain[key] = node[key];
    const bounds = tellBounds && boundsOf(node);
    if (bounds) plain.description = `${plain.description ?? ""} (${bounds})`.trim();
    if ("const" in node) plain.enum = [node.const];
    for (const key of ["minItems", "maxItems"]) if (Number(node[key]) <= MAX_ITEMS) plain[key] = node[key];
    // A small model can run on inside one string until the cap, unless the grammar ends it.
    if (!tellBounds && Number(node.maxLength) <= MAX_LENGTH) plain.maxLength = node.maxLength;
    const options = node.anyOf ?? node.oneOf;
    if (Array.isArray(options)) plain.anyOf = options.map(inner);
    if (node.type === "array") plain.items = inner(node.items);
    const properties = isRecord(node.properties) ? Object.entries(node.properties) : [];
    if (properties.length) {
      plain.properties = Object.fromEntries(properties.map(([name, property]) => [name, inner(property)]));
      if (node.additionalProperties === false) plain.additionalProperties = false;
    }
    return plain;
  }

  const resolve = (reference: string): unknown =>
    reference
      .split("/")
      .slice(1)
      .reduce<unknown>((node, key) => (isRecord(node) ? node[key] : undefined), root);

  return simplify(root, 0);
}

/**
 * Describes a field's limits in words. It leaves out the huge bounds that zod gives every integer, and the long pattern
 * that it gives every format.
 */
const boundsOf = (node: Schema): string =>
  BOUNDS.split(" ")
    .filter((key) => key in node && !(key === "pattern" && node.format))
    .filter((key) => typeof node[key] !== "number" || Math.abs(node[key]) !== Number.MAX_SAFE_INTEGER)
    .map((key) => `${key} ${JSON.stringify(node[key])}`)
    .join(", ");

export type PlainTool = ReturnType<typeof plainTool>;

/**
 * A tool with no parameters gets a dummy one, because OpenAI requires `properties` and llama.cpp fails on an empty one.
 */
export function plainTool({ name, description, parameters }: ToolOffer) {
  const plain = plainSchema(parameters, true);
  const properties = plain.properties ?? { reason: { type: "string", description: "Not needed." } };
  return { type: "function", function: { name, description, parameters: { ...plain, type: "object", properties } } };
}

export const describeSchema = (schema: object): string =>
  `Reply with one JSON object and nothing else. It must fit this JSON Schema: ${JSON.stringify(schema)}`;

/** Whether a tool takes no arguments at all, so that any which the model gives are dropped. */
export const takesNothing = ({ properties, additionalProperties, $ref, allOf, anyOf, oneOf }: Schema): boolean =>
  !(
    additionalProperties ||
    $ref ||
    allOf ||
    anyOf ||
    oneOf ||
    (isRecord(properties) && Object.keys(properties).length)
  );
