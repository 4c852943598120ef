import { createHash } from "node:crypto";

/** Returns the SHA-256 of a text or a file, in hexadecimal. */
export const hashOf = (content: string | Uint8Array): string => createHash("sha256").update(content).digest("hex");
