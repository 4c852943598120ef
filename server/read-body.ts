import { promisify } from "node:util";
import type { Request, Response } from "express";
import { z } from "zod";
import { limitShape, readJson, withinBytes } from "../a2a-servers/read-json.ts";
import type { Upload } from "../contracts/document.ts";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { LIMITS, pastLimit } from "../contracts/limits.ts";
import type { Route } from "./route.ts";

/** `only` may be repeated for each specialist, and `facts[name]` for each fact. */
const MAX_FORM_FIELDS = LIMITS.MAX_SPECIALISTS + 200;
const REPLACEMENT = Buffer.from("\uFFFD");

/** The limit behind each of multer's codes. */
const BROKEN_LIMITS: Record<string, [keyof typeof LIMITS, string]> = {
  LIMIT_FIELD_VALUE: ["MAX_JSON_BYTES", "A form field"],
  LIMIT_FILE_SIZE: ["MAX_DOCUMENT_BYTES", "A file"],
  LIMIT_FILE_COUNT: ["MAX_UPLOAD_FILES", "The number of files"],
};

/** Reads JSON or, where the route takes `uploads`, a multipart form. No body at all reads as `{}`. */
export async function readBody(
  request: Request,
  response: Response,
  { uploads, withFiles }: Pick<Route, "uploads" | "withFiles">,
): Promise<{ body: unknown; files: Upload[] }> {
  if (!Number(request.get("content-length")) && !request.get("transfer-encoding")) return { body: {}, files: [] };
  if (uploads && request.is("multipart/form-data")) return readForm(request, response, uploads === "optional");
  if (!request.is(["json", "+json"])) {
    const types = uploads ? "application/json or multipart/form-data" : "application/json";
    throw new PlenumError("bad_request", `Send the body with the header Content-Type: ${types}.`);
  }
  await readJson(request, response, { withFiles });
  return { body: request.body, files: [] };
}

function explain(error: unknown): PlenumError {
  const { code = "", field } = error as Record<string, string | undefined>;
  const broken = BROKEN_LIMITS[code];
  if (broken) return pastLimit(...broken);
  if (code === "LIMIT_UNEXPECTED_FILE") {
    return new PlenumError("bad_request", `Send files in the field "files", not in ${JSON.stringify(field)}.`);
  }
  return new PlenumError("bad_request", `The body cannot be read: ${messageOf(error)}`);
}

/** A blank field counts as absent. With `preservePath`, a file keeps the folders in its name: `photos/hall.jpg`. */
async function readForm(
  request: Request,
  response: Response,
  preservePath: boolean,
): Promise<{ body: unknown; files: Upload[] }> {
  const { default: multer } = await import("multer");
  const limits = {
    fileSize: LIMITS.MAX_DOCUMENT_BYTES,
    files: LIMITS.MAX_UPLOAD_FILES,
    fieldSize: LIMITS.MAX_JSON_BYTES,
    fields: MAX_FORM_FIELDS,
    fieldArrayIndexLimit: MAX_FORM_FIELDS,
    fieldNestingDepth: 1,
  };
  const parse = promisify(multer({ defParamCharset: "utf8", preservePath, limits }).array("files"));
  const sent: Buffer[] = [];
  const keep = (chunk: Buffer) => sent.push(chunk);
  const tooLarge = () => pastLimit("MAX_UPLOAD_BYTES", "The body");
  await withinBytes(request, LIMITS.MAX_UPLOAD_BYTES, tooLarge, () =>
    parse(request.on("data", keep), response).catch((error) => Promise.reject(explain(error))),
  ).finally(() => request.off("data", keep));
  const files = Array.isArray(request.files) ? request.files : [];
  const texts = Buffer.from(JSON.stringify([request.body, files.map(({ originalname }) => originalname)]));
  const read = [texts, ...files.map(({ buffer }) => buffer)];
  // Multer writes U+FFFD for bytes that are not UTF-8, but a text may also have been sent with that character.
  if (texts.includes(REPLACEMENT) && countReplacements(read) > countReplacements([Buffer.concat(sent)])) {
    throw new PlenumError("bad_request", "Send the form's text and file names in UTF-8.");
  }
  const fields = Object.entries(request.body).filter(([, value]) => value !== "");
  const body = Object.fromEntries(fields.map(([name, value]) => [name, fromField(name, value)]));
  limitShape(body);
  return {
    body,
    files: files.map(({ originalname, buffer }) => ({ name: nameOf(originalname), bytes: buffer })),
  };
}

/** Some clients send a file's whole path on their own machine, of which only the end is its name. */
function nameOf(sent: string): string {
  const steps = sent.normalize("NFC").split(/[/\\]/);
  const isWithinFolder = steps.every((step) => !/^(\.{0,2}|[a-z]:)$/i.test(step));
  return (isWithinFolder ? steps : steps.slice(-1)).join("/");
}

function countReplacements(buffers: Buffer[]): number {
  let count = 0;
  for (const bytes of buffers) {
    for (let at = bytes.indexOf(REPLACEMENT); at >= 0; at = bytes.indexOf(REPLACEMENT, at + 1)) count++;
  }
  return count;
}

/**
 * A form holds only text. Some fields are JSON in it. `only` may also be repeated, or list names with commas, and a fact
 * may be a field of its own, such as `facts[budget]`.
 */
function fromField(name: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (name === "only" && !/^(\[|null$)/.test(value)) return value.split(",").map((part) => part.trim());
  // Python writes "True", and a checkbox "on".
  if (name === "review" && value !== "null") return z.stringbool().safeParse(value).data ?? value;
  // Browsers send each line break in a form as CRLF.
  if (!["only", "review", "context", "facts"].includes(name)) return value.replaceAll("\r\n", "\n");
  try {
    return JSON.parse(value);
  } catch (error) {
    throw new PlenumError("bad_request", `The form field "${name}" must hold JSON: ${messageOf(error)}`);
  }
}
