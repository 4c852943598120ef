/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

// These read JSON of an unknown shape. A value of the wrong type counts as empty.
export const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");
export const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);

/** The outermost whole JSON objects in a text, among fences, tags or prose. Nothing is repaired. */
export function findJsonObjects(text: string): Record<string, unknown>[] {
  const objects: Record<string, unknown>[] = [];
  let depth = 0;
  let start = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (inString) {
      if (character === "\\") index++;
      else inString = character !== '"';
    } else if (character === "{") {
      if (depth++ === 0) start = index;
    } else if (depth > 0) {
      inString = character === '"';
      if (character !== "}" || --depth > 0) continue;
      const value = parseJson(text.slice(start, index + 1));
      if (isRecord(value)) objects.push(value);
    }
  }
  return objects;
}
