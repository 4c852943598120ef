import { hashOf } from "../documents/hash-of.ts";

const MAX_CHARACTERS = 64;
const HASH_CHARACTERS = 8;

/**
 * Returns a tool's name in the form that model servers accept: up to 64 letters, digits, _ or -. `files/read` becomes
 * `files__read`.
 */
export function callableName(name: string): string {
  const joined = name.replace("/", "__");
  const plain = joined.replace(/[^\w-]/g, "_");
  if (plain === joined && plain.length <= MAX_CHARACTERS) return plain;
  const hash = hashOf(name).slice(0, HASH_CHARACTERS);
  return `${plain.slice(0, MAX_CHARACTERS - HASH_CHARACTERS - 1)}_${hash}`;
}
