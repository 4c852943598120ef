import { z } from "zod";
import { isRecord } from "../model/find-json.ts";

/** Many clients send null for a key that is not set. It goes, unless the schema gives null a meaning there. */
export function withoutNulls(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodOptional) return withoutNulls(schema.unwrap(), value);
  if (schema instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item) => withoutNulls(schema.element, item));
  }
  if (!(schema instanceof z.ZodObject && isRecord(value))) return value;
  const entries = Object.entries(value).flatMap(([key, item]) => {
    const own = Object.hasOwn(schema.shape, key) ? schema.shape[key] : z.never();
    if (item !== null) return [[key, withoutNulls(own, item)]];
    return own instanceof z.ZodOptional && own.unwrap() instanceof z.ZodNullable ? [[key, null]] : [];
  });
  return Object.fromEntries(entries);
}
