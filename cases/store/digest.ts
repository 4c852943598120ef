import { createHash, subtle } from "node:crypto";

/** A short, safe stand-in for outside text or bytes that only need comparing. */
export const digest = (value: string | Uint8Array): string =>
  createHash("sha256")
    .update(typeof value === "string" ? JSON.stringify(value) : value)
    .digest("base64url");

/** The same as `digest`, worked out off the main thread. */
export const digestFile = async (bytes: Uint8Array): Promise<string> =>
  Buffer.from(await subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>)).toString("base64url");
