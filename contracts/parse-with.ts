import type { z } from "zod";
import { type ErrorCode, PlenumError } from "./errors.ts";

/** Validates what a person wrote. The error names `where` it was, the key, and what would be valid there. */
export function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  code: ErrorCode,
  where: string,
): z.output<Schema> {
  const result = schema.safeParse(value, {
    error: (issue) => explain(issue) ?? (WRITTEN_AS_YAML.includes(code) ? remedyFor(issue) : undefined),
  });
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    path.length ? `${path.join(".")}: ${message}` : message,
  );
  throw new PlenumError(code, `${where}: ${problems.join("; ")}`);
}

const WRITTEN_AS_YAML: ErrorCode[] = ["bad_team", "bad_scenario"];

const REMEDIES: Record<string, string> = {
  "expected array, received string": 'Write a list in brackets, as ["a"] or ["a", "b"]',
  "expected boolean, received string": "Write true or false",
  "expected string, received object": "Put text that holds a colon or braces in quotes",
};

function remedyFor(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== "invalid_type" || issue.input === null) return undefined;
  const mismatch = `expected ${issue.expected}, received ${Array.isArray(issue.input) ? "array" : typeof issue.input}`;
  return REMEDIES[mismatch] && `Invalid input: ${mismatch}. ${REMEDIES[mismatch]}`;
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type" && issue.input === undefined) return "is required";
  if (issue.code === "invalid_value") {
    return `${JSON.stringify(issue.input)} is not valid. Use one of: ${issue.values.join(", ")}`;
  }
  if (issue.code === "unrecognized_keys") {
    const valid = Object.keys((issue.inst as z.ZodObject).shape);
    return `unknown key ${issue.keys.map((key) => `"${key}"`).join(", ")}. Valid keys: ${valid.join(", ")}`;
  }
  return undefined;
}
