import { readFile, stat } from "node:fs/promises";
import { basename, dirname, relative, resolve } from "node:path";
import type { Upload } from "../contracts/document.ts";
import { type ErrorCode, messageOf, PlenumError } from "../contracts/errors.ts";
import { enforceLimit } from "../contracts/limits.ts";
import { decodeText } from "./decode-text.ts";
import { listFiles } from "./search/list-files.ts";

/** Shortens a path for an error message. A path under the working directory is made relative to it. */
export function shortPath(path: string): string {
  const short = relative(process.cwd(), path);
  return short.startsWith("..") ? path : short || ".";
}

const refusal = (path: string, code: ErrorCode) => (error: NodeJS.ErrnoException) => {
  const problem = error.code === "ENOENT" ? "does not exist" : `cannot be read (${messageOf(error)})`;
  throw new PlenumError(code, `${shortPath(path)} ${problem}.`);
};

/** Reads a file that a person named. A failure has the given code, and names the file. */
export async function readUpload(path: string, code: ErrorCode): Promise<Upload> {
  const refuse = refusal(path, code);
  enforceLimit("MAX_DOCUMENT_BYTES", (await stat(path).catch(refuse)).size, shortPath(path));
  return { name: basename(path), bytes: await readFile(path).catch(refuse) };
}

/**
 * Reads the files and folders that a person named. A file in a folder is named with that folder, as in
 * `photos/hall.jpg`. If several paths are missing, one error names them all.
 */
export async function readUploads(paths: string[], code: ErrorCode = "bad_request"): Promise<Upload[]> {
  const files = (await allOf(paths.map((path) => filesAt(resolve(path), code)))).flat();
  enforceLimit("MAX_UPLOAD_FILES", files.length, "The number of files");
  return allOf(files.map(async ({ name, path }) => ({ ...(await readUpload(path, code)), name })));
}

async function filesAt(path: string, code: ErrorCode): Promise<{ name: string; path: string }[]> {
  if (!(await stat(path).catch(refusal(path, code))).isDirectory()) return [{ name: basename(path), path }];
  const files = listFiles(dirname(path), [path]);
  if (!files.length) throw new PlenumError(code, `The folder ${shortPath(path)} holds no files.`);
  return files;
}

/** Works like `Promise.all`, but its error holds the message of every failure. */
async function allOf<Value>(promises: Promise<Value>[]): Promise<Value[]> {
  const errors = (await Promise.allSettled(promises)).flatMap((one) => (one.status === "rejected" ? [one.reason] : []));
  if (errors[0] instanceof PlenumError) throw new PlenumError(errors[0].code, errors.map(messageOf).join("\n"));
  return Promise.all(promises);
}

export async function readTextFile(path: string, code: ErrorCode): Promise<string> {
  return decodeText(shortPath(path), (await readUpload(path, code)).bytes);
}
