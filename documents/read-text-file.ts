import { readFile, stat } from "node:fs/promises";
import { basename, relative } from "node:path";
import { type ErrorCode, messageOf, PlenumError } from "../contracts/errors.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { decodeText } from "./decode-text.ts";

/** A path as errors give it: from the working directory, when it lies below that. */
export function shortPath(path: string): string {
  const short = relative(process.cwd(), path);
  return short.startsWith("..") ? path : short || ".";
}

/** Reads a file that a person named. A failure has the given code, and names the file. */
export async function readUpload(path: string, code: ErrorCode): Promise<{ name: string; bytes: Uint8Array }> {
  const refuse = (error: NodeJS.ErrnoException) => {
    const problem = error.code === "ENOENT" ? "does not exist" : `cannot be read (${messageOf(error)})`;
    throw new PlenumError(code, `${shortPath(path)} ${problem}.`);
  };
  enforceLimit("MAX_DOCUMENT_BYTES", (await stat(path).catch(refuse)).size, shortPath(path));
  return { name: basename(path), bytes: await readFile(path).catch(refuse) };
}

export async function readTextFile(path: string, code: ErrorCode): Promise<string> {
  return decodeText(shortPath(path), (await readUpload(path, code)).bytes);
}
