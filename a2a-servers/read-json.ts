import { isUtf8 } from "node:buffer";
import { promisify } from "node:util";
import express, { type Request, type Response } from "express";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { LIMITS, pastLimit } from "../contracts/limits.ts";

export interface JsonLimits {
  maxBytes?: number;
  /** Any depth, and any number of values. */
  anyShape?: boolean;
}

/** Leaves the body in `request.body`, whatever its Content-Type. Throws `too_large` or `bad_request`. */
export async function readJson(request: Request, response: Response, limits: JsonLimits = {}): Promise<void> {
  const { maxBytes: limit = LIMITS.MAX_JSON_BYTES, anyShape } = limits;
  const tooLarge = () => pastLimit("MAX_JSON_BYTES", "The body");
  const parse = promisify(express.json({ limit, type: () => true, strict: false, verify: requireUtf8 }));
  await withinBytes(request, limit, tooLarge, () =>
    parse(request, response).catch((error) => {
      if (error.type === "entity.too.large") throw tooLarge();
      const problem = error.type === "entity.parse.failed" ? "is not valid JSON" : "cannot be read";
      throw new PlenumError("bad_request", `The body ${problem}: ${messageOf(error)}`);
    }),
  );
  if (!anyShape) limitShape(request.body);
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

function requireUtf8(_request: unknown, _response: unknown, bytes: Buffer, charset: string): void {
  if (charset === "utf-8" && !isUtf8(bytes)) throw new Error("send it in UTF-8.");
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
