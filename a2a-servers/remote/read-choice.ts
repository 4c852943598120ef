import { z } from "zod";
import { findJsonObjects } from "../../model/find-json.ts";

/**
 * The one valid choice in an agent's reply, from its text or its data parts. There is none if it gives two that differ.
 * An object that stood in the prompt does not count: an agent that repeats a peer's "agree" has not agreed.
 */
export function readChoice<Value>(
  schema: z.ZodType<Value>,
  prompt: string,
  { text, data }: { text: string; data: unknown[] },
): Value | undefined {
  const quoted = new Set(findJsonObjects(prompt).map((object) => JSON.stringify(object)));
  // Asked about one peer, an agent often leaves out that peer's name.
  const [key, ...others] = schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
  const readings = (object: unknown) => (key && others.length === 0 ? [object, { [key]: object }] : [object]);
  const valid = [...data, ...findJsonObjects(text)]
    .filter((object) => !quoted.has(JSON.stringify(object)))
    .flatMap(readings)
    .flatMap((reading) => schema.safeParse(reading).data ?? []);
  return new Set(valid.map((value) => JSON.stringify(value))).size === 1 ? valid[0] : undefined;
}
