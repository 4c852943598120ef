import { createHash } from "node:crypto";

/** A short, safe stand-in for outside text or bytes that only need comparing. */
export const digest = (value: string | Uint8Array): string =>
  createHash("sha256")
    .update(typeof value === "string" ? JSON.stringify(value) : value)
    .digest("base64url");
