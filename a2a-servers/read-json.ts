import { isUtf8 } from "node:buffer";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import express, { type Request, type Response } from "express";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { LIMITS, pastLimit } from "../contracts/limits.ts";

/** Room for the largest document as base64, and some text. Parsing more at once would hold up every other caller. */
export const MAX_MESSAGE_BYTES = 72 * 2 ** 20;

const messageTooLarge = () =>
  new PlenumError(
    "too_large",
    `The message is too large with its files: the limit is ${MAX_MESSAGE_BYTES / 2 ** 20} MB (MAX_MESSAGE_BYTES). Send fewer files, or start a new chat.`,
  );

export interface JsonLimits {
  maxBytes?: number;
  /** The body may hold files as base64, so its limit is `MAX_MESSAGE_BYTES`. */
  withFiles?: boolean;
  /** Any depth, and any number of values. */
  anyShape?: boolean;
}

/** Leaves the body in `request.body`, whatever its Content-Type. Throws `too_large` or `bad_request`. */
export async function readJson(request: Request, response: Response, limits: JsonLimits = {}): Promise<void> {
  const { withFiles, maxBytes: limit = withFiles ? MAX_MESSAGE_BYTES : LIMITS.MAX_JSON_BYTES, anyShape } = limits;
  const tooLarge = () => (withFiles ? messageTooLarge() : pastLimit("MAX_JSON_BYTES", "The body"));
  const verify = (_request: unknown, _response: unknown, bytes: Buffer, charset: string) => {
    if (charset === "utf-8" && !isUtf8(bytes)) throw new Error("send it in UTF-8.");
    if (withFiles) limitPunctuation(bytes);
  };
  const parse = promisify(express.json({ limit, type: () => true, strict: false, verify }));
  await withinBytes(request, limit, tooLarge, () =>
    parse(request, response).catch((error) => {
      if (error instanceof PlenumError) throw error;
      if (error.type === "entity.too.large") throw tooLarge();
      const problem = error.type === "entity.parse.failed" ? "is not valid JSON" : "cannot be read";
      throw new PlenumError("bad_request", `The body ${problem}: ${messageOf(error)}`);
    }),
  );
  if (!anyShape) limitShape(request.body);
  // Parsing a large file and then decoding it would hold other callers up for twice as long.
  if (withFiles) await setImmediate();
}

/** Runs a parser, which would read a body to its end before it refused it. A chunked one declares no length. */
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

/** Millions of values take seconds to parse. Each needs one of these signs, and base64 has none. */
function limitPunctuation(bytes: Buffer): void {
  if (bytes.length <= LIMITS.MAX_JSON_BYTES) return;
  let count = 0;
  for (const sign of Buffer.from(",[{")) {
    for (let at = bytes.indexOf(sign); at >= 0; at = bytes.indexOf(sign, at + 1)) {
      if (++count > LIMITS.MAX_JSON_BYTES / 2) throw pastLimit("MAX_JSON_BYTES", "The body, without its files,");
    }
  }
}

/** `JSON.parse` takes any depth, but `JSON.stringify` overflows the stack. And a schema finds fault with every value. */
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
