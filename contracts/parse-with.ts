import { z } from "zod";
import { type ErrorCode, PlenumError } from "./errors.ts";

type Issue = z.core.$ZodRawIssue;

/** Validates what a person wrote. The error names `where` it was, the key, and what would be valid there. */
export function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  code: ErrorCode,
  where: string,
): z.output<Schema> {
  const isYaml = code === "bad_team" || code === "bad_scenario";
  const result = schema.safeParse(value, { error: (issue) => explain(issue, isYaml) });
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    path.length ? `${path.join(".")}: ${message}` : message,
  );
  throw new PlenumError(code, `${where}: ${problems.join("; ")}`);
}

/**
 * Validates what an API caller sent. The error has one sentence for each bad field, since it may be shown beside a
 * form.
 */
export function parseFields<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(withoutNulls(schema, value), { error: (issue) => explain(issue, false) });
  if (result.success) return result.data;
  const sentences = result.error.issues.map(
    ({ path, message }) => `${path.length ? `"${path.join(".")}"` : "The request"} ${message}.`,
  );
  throw new PlenumError("bad_request", sentences.join(" "));
}

/**
 * Removes keys whose value is null, unless the schema allows null there. Many clients send null for a key that is not
 * set.
 */
export function withoutNulls(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return withoutNulls(schema.unwrap(), value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) {
    return schema instanceof z.ZodArray ? value.map((item) => withoutNulls(schema.element, item)) : value;
  }
  if (!(schema instanceof z.ZodObject)) return value;
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const own = Object.hasOwn(schema.shape, key) ? schema.shape[key] : z.never();
    if (item !== null) return [[key, withoutNulls(own, item)]];
    return own instanceof z.ZodOptional && own.unwrap() instanceof z.ZodNullable ? [[key, null]] : [];
  });
  return Object.fromEntries(entries);
}

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a set of keys and values",
  record: "a set of keys and values",
};

/** The key is the type that was expected, followed by the type that was found. */
const YAML_REMEDIES: Record<string, string> = {
  "array string": '. Write a list in brackets, as ["a"] or ["a", "b"]',
  "string object": ". Put text that holds a colon or braces in quotes",
  "string number": ". Put it in quotes",
  "string boolean": ". Put it in quotes",
};

const SHOWN_CHARACTERS = 60;

/**
 * Returns the words that follow a key's name in an error, such as "must be a list". If it returns undefined, zod's
 * message is used.
 */
function explain(issue: Issue, isYaml: boolean): string | undefined {
  switch (issue.code) {
    case "invalid_type": {
      if (issue.input === undefined) return "is required";
      const found = Array.isArray(issue.input) ? "array" : typeof issue.input;
      const remedy = (isYaml && issue.input !== null && YAML_REMEDIES[`${issue.expected} ${found}`]) || "";
      return `must be ${KINDS[issue.expected] ?? issue.expected}, not ${describe(issue.input)}${remedy}`;
    }
    case "invalid_value":
      return issue.input === undefined
        ? `is required. Use one of: ${issue.values.join(", ")}`
        : `cannot be ${describe(issue.input)}. Use one of: ${issue.values.join(", ")}`;
    case "unrecognized_keys": {
      const valid = Object.keys((issue.inst as z.ZodObject).shape);
      return `has the unknown key ${issue.keys.map((key) => `"${key}"`).join(", ")}. Valid keys: ${valid.join(", ")}`;
    }
    case "too_small":
      return bound(issue.origin, issue.inclusive === false ? "more than" : "at least", issue.minimum);
    case "too_big":
      return bound(issue.origin, issue.inclusive === false ? "less than" : "at most", issue.maximum);
    case "invalid_union":
      return `cannot be ${describe(issue.input)}`;
    case "invalid_format":
      return `must be a valid ${issue.format === "regex" ? `match of ${issue.pattern}` : issue.format}, not ${describe(issue.input)}`;
    default:
      return undefined;
  }
}

function bound(origin: string, relation: string, limit: number | bigint): string {
  const unit = { string: "character", array: "item" }[origin];
  return unit ? `must have ${relation} ${limit} ${unit}${limit === 1 ? "" : "s"}` : `must be ${relation} ${limit}`;
}

function describe(value: unknown): string {
  if (typeof value === "object" && value !== null) return `${KINDS[Array.isArray(value) ? "array" : "object"]}`;
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.length > SHOWN_CHARACTERS ? `${value.slice(0, SHOWN_CHARACTERS)}…` : value);
}
