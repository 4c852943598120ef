import { isUtf8 } from "node:buffer";
import { promisify } from "node:util";
import express, { type Request, type RequestHandler, type Response } from "express";
import type { Upload } from "../cases/cases.ts";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { enforceLimit, LIMITS, pastLimit } from "../contracts/limits.ts";

const MAX_FORM_FIELDS = LIMITS.MAX_SPECIALISTS + 8;
const parseJson = promisify(
  express.json({
    limit: LIMITS.MAX_JSON_BYTES,
    verify(_request, _response, bytes, charset) {
      if (charset === "utf-8" && !isUtf8(bytes)) throw new PlenumError("bad_request", "Send the body in UTF-8.");
    },
  }),
);

/** The limit behind each of body-parser's error types and multer's codes. */
const BROKEN_LIMITS: Record<string, [keyof typeof LIMITS, string]> = {
  "entity.too.large": ["MAX_JSON_BYTES", "The body"],
  LIMIT_FIELD_VALUE: ["MAX_JSON_BYTES", "A form field"],
  LIMIT_FILE_SIZE: ["MAX_DOCUMENT_BYTES", "A file"],
  LIMIT_FILE_COUNT: ["MAX_UPLOAD_FILES", "The number of files"],
};

/** Reads JSON or, where the route takes `uploads`, a multipart form. No body at all reads as `{}`. */
export async function readBody(
  request: Request,
  response: Response,
  uploads: boolean,
): Promise<{ body: unknown; files: Upload[] }> {
  const declaredBytes = Number(request.headers["content-length"] ?? 0);
  const isForm = uploads && request.is("multipart/form-data");
  // The parsers read a body to its end before they refuse it.
  enforceLimit(isForm ? "MAX_UPLOAD_BYTES" : "MAX_JSON_BYTES", declaredBytes, "The body");
  if (!declaredBytes && !request.headers["transfer-encoding"]) return { body: {}, files: [] };
  if (!isForm && !request.is("application/json")) {
    const types = uploads ? "application/json or multipart/form-data" : "application/json";
    throw new PlenumError("bad_request", `Send the body with the header Content-Type: ${types}.`);
  }
  try {
    const files = isForm ? await readForm(request, response) : await parseJson(request, response).then(() => []);
    limitDepth(request.body);
    return { body: request.body, files };
  } catch (error) {
    throw error instanceof PlenumError ? error : explain(error);
  }
}

/** `JSON.parse` takes any depth, but `JSON.stringify` overflows the stack. */
function limitDepth(value: unknown, depth = 0): void {
  if (typeof value !== "object" || value === null) return;
  if (depth === LIMITS.MAX_JSON_DEPTH) throw pastLimit("MAX_JSON_DEPTH", "The body's nesting");
  for (const item of Object.values(value)) limitDepth(item, depth + 1);
}

function explain(error: unknown): PlenumError {
  const { type, code, field } = error as Record<string, string | undefined>;
  const broken = BROKEN_LIMITS[type ?? code ?? ""];
  if (broken) return pastLimit(...broken);
  if (code === "LIMIT_UNEXPECTED_FILE") {
    return new PlenumError("bad_request", `Send files in the field "files", not in ${JSON.stringify(field)}.`);
  }
  const problem = type === "entity.parse.failed" ? "is not valid JSON" : "cannot be read";
  return new PlenumError("bad_request", `The body ${problem}: ${messageOf(error)}`);
}

/** Leaves the fields in `request.body`. A blank one counts as absent. */
async function readForm(request: Request, response: Response): Promise<Upload[]> {
  const { default: multer } = await import("multer");
  const limits = {
    fileSize: LIMITS.MAX_DOCUMENT_BYTES,
    files: LIMITS.MAX_UPLOAD_FILES,
    fieldSize: LIMITS.MAX_JSON_BYTES,
    fields: MAX_FORM_FIELDS,
    fieldArrayIndexLimit: MAX_FORM_FIELDS,
    fieldNestingDepth: 1,
  };
  const parse: RequestHandler = multer({ defParamCharset: "utf8", limits }).array("files");
  await new Promise<void>((resolve, reject) => {
    parse(request, response, (error) => (error ? reject(error) : resolve()));
    // A chunked body declares no length.
    let received = 0;
    request.on("data", (chunk: Buffer) => {
      received += chunk.length;
      if (received <= LIMITS.MAX_UPLOAD_BYTES) return;
      request.unpipe().resume();
      reject(pastLimit("MAX_UPLOAD_BYTES", "The body"));
    });
  });
  const fields = Object.entries(request.body).filter(([, value]) => value !== "");
  request.body = Object.fromEntries(fields.map(([name, value]) => [name, fromField(name, value)]));
  const files = Array.isArray(request.files) ? request.files : [];
  return files.map(({ originalname, buffer }) => ({ name: originalname.normalize("NFC"), bytes: buffer }));
}

/** A form holds only text. These fields are JSON in it, and `only` may also be repeated, or list names with commas. */
function fromField(name: string, value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (name === "only" && !/^(\[|null$)/.test(value)) return value.split(",").map((part) => part.trim());
  // Browsers send each line break in a form as CRLF.
  if (!["only", "review", "context"].includes(name)) return value.replaceAll("\r\n", "\n");
  try {
    return JSON.parse(value);
  } catch (error) {
    throw new PlenumError("bad_request", `The form field "${name}" must hold JSON: ${messageOf(error)}`);
  }
}
