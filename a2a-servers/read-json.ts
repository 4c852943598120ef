import { isUtf8 } from "node:buffer";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import express, { type Request, type Response } from "express";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { LIMITS, pastLimit } from "../contracts/limits.ts";

/** Room for the largest document as base64, and some text. Parsing more at once would hold up every other caller. */
export const MAX_MESSAGE_BYTES = 72 * 2 ** 20;

/**
 * The pause between the steps of parsing. It is long enough to answer a call that needs several turns of the event
 * loop.
 */
const PAUSE_MS = 10;

const messageTooLarge = () =>
  new PlenumError(
    "too_large",
    `The message is too large with its files: the limit is ${MAX_MESSAGE_BYTES / 2 ** 20} MB (MAX_MESSAGE_BYTES). Send fewer files, or start a new chat.`,
  );

export interface JsonLimits {
  maxBytes?: number;
  /** The body may hold files as base64, so its limit is `MAX_MESSAGE_BYTES`. */
  withFiles?: boolean;
  /** Skips the limits on the depth of the JSON and on its number of values. */
  anyShape?: boolean;
}

/** Leaves the body in `request.body`, whatever its Content-Type. Throws `too_large` or `bad_request`. */
export async function readJson(request: Request, response: Response, limits: JsonLimits = {}): Promise<void> {
  const { withFiles, maxBytes: limit = withFiles ? MAX_MESSAGE_BYTES : LIMITS.MAX_JSON_BYTES, anyShape } = limits;
  const tooLarge = () => (withFiles ? messageTooLarge() : pastLimit("MAX_JSON_BYTES", "The body"));
  const mayBeLarge = withFiles && !(Number(request.get("content-length")) <= LIMITS.MAX_JSON_BYTES);
  const options = { limit, type: () => true };
  const parse = mayBeLarge
    ? () => promisify(express.raw(options))(request, response).then(() => parseInSteps(request))
    : () => promisify(express.json({ ...options, strict: false, verify: requireUtf8 }))(request, response);
  await withinBytes(request, limit, tooLarge, () =>
    parse().catch((error) => {
      if (error instanceof PlenumError) throw error;
      if (error.type === "entity.too.large") throw tooLarge();
      const problem = error instanceof SyntaxError ? "is not valid JSON" : "cannot be read";
      throw new PlenumError("bad_request", `The body ${problem}: ${messageOf(error)}`);
    }),
  );
  if (!anyShape) limitShape(request.body);
}

function requireUtf8(_request: unknown, _response: unknown, bytes: Buffer, charset = "utf-8"): void {
  if (charset === "utf-8" && !isUtf8(bytes)) throw new Error("send it in UTF-8.");
}

/** Each step over a large body takes tens of milliseconds, so other callers are answered in between. */
async function parseInSteps(request: Request): Promise<void> {
  const bytes = request.body;
  // There was no body, or an app around this one has parsed it.
  if (!Buffer.isBuffer(bytes)) return;
  const pause = () => bytes.length > LIMITS.MAX_JSON_BYTES && sleep(PAUSE_MS);
  await pause();
  requireUtf8(request, null, bytes);
  limitPunctuation(bytes);
  // One character past ASCII makes the decoding of a whole piece several times slower.
  const decoder = new StringDecoder();
  const pieces: string[] = [];
  for (let at = 0; at < bytes.length; at += LIMITS.MAX_JSON_BYTES) {
    pieces.push(decoder.write(bytes.subarray(at, at + LIMITS.MAX_JSON_BYTES)));
    await pause();
  }
  const text = pieces.join("").replace(/^\uFEFF/, "");
  await pause();
  request.body = JSON.parse(text || "{}");
  await pause();
}

/**
 * Runs a body parser, and refuses the body as soon as it passes `limit`. A parser alone would read a chunked body to
 * its end first.
 */
export function withinBytes(request: Request, limit: number, refusal: () => Error, parse: () => Promise<void>) {
  return new Promise<void>((resolve, reject) => {
    if (Number(request.get("content-length")) > limit) return reject(refusal());
    parse().then(resolve, reject);
    let received = 0;
    request.on("data", function count(chunk: Buffer) {
      received += chunk.length;
      if (received <= limit) return;
      request.off("data", count).unpipe().resume();
      reject(refusal());
    });
  });
}

/**
 * Refuses a body with millions of values before parsing it, which would take seconds. Each value needs a comma or a
 * bracket, and base64 has neither.
 */
function limitPunctuation(bytes: Buffer): void {
  if (bytes.length <= LIMITS.MAX_JSON_BYTES) return;
  let count = 0;
  for (const sign of Buffer.from(",[{")) {
    for (let at = bytes.indexOf(sign); at >= 0; at = bytes.indexOf(sign, at + 1)) {
      if (++count > LIMITS.MAX_JSON_BYTES / 2) throw pastLimit("MAX_JSON_BYTES", "The body, without its files,");
    }
  }
}

/**
 * Limits the depth, because `JSON.stringify` would overflow the stack, and the number of values, because a schema may
 * report an error for each.
 */
export function limitShape(body: unknown): void {
  let values = 0;
  const visit = (value: unknown, depth: number) => {
    if (++values > LIMITS.MAX_JSON_VALUES) throw pastLimit("MAX_JSON_VALUES", "The number of values in the body");
    if (typeof value !== "object" || value === null) return;
    if (depth === LIMITS.MAX_JSON_DEPTH) throw pastLimit("MAX_JSON_DEPTH", "The body's nesting");
    for (const item of Object.values(value)) visit(item, depth + 1);
  };
  visit(body, 0);
}
