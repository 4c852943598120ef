import { isUtf8 } from "node:buffer";
import { promisify } from "node:util";
import express, { type Request, type Response } from "express";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { LIMITS, pastLimit } from "../contracts/limits.ts";

export interface JsonLimits {
  maxBytes?: number;
  maxDepth?: number;
}

/** Leaves the body in `request.body`, whatever its Content-Type. Throws `too_large` or `bad_request`. */
export async function readJson(request: Request, response: Response, limits: JsonLimits = {}): Promise<void> {
  const { maxBytes: limit = LIMITS.MAX_JSON_BYTES, maxDepth } = limits;
  const tooLarge = () => pastLimit("MAX_JSON_BYTES", "The body");
  // The parser reads a body to its end before it refuses it.
  if (Number(request.get("content-length")) > limit) throw tooLarge();
  const parse = promisify(express.json({ limit, type: () => true, strict: false, verify: requireUtf8 }));
  await parse(request, response).catch((error) => {
    if (error.type === "entity.too.large") throw tooLarge();
    const problem = error.type === "entity.parse.failed" ? "is not valid JSON" : "cannot be read";
    throw new PlenumError("bad_request", `The body ${problem}: ${messageOf(error)}`);
  });
  limitDepth(request.body, maxDepth);
}

function requireUtf8(_request: unknown, _response: unknown, bytes: Buffer, charset: string): void {
  if (charset === "utf-8" && !isUtf8(bytes)) throw new Error("send it in UTF-8.");
}

/** `JSON.parse` takes any depth, but `JSON.stringify` overflows the stack. */
export function limitDepth(value: unknown, levels: number = LIMITS.MAX_JSON_DEPTH): void {
  if (typeof value !== "object" || value === null) return;
  if (levels === 0) throw pastLimit("MAX_JSON_DEPTH", "The body's nesting");
  for (const item of Object.values(value)) limitDepth(item, levels - 1);
}
