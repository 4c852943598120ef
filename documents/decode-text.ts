import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { PlenumError } from "../contracts/errors.ts";

/**
 * A user's file as text, with `\n` for each line end. It is UTF-8, or UTF-16 with a byte order mark, unless its format
 * declares an `encoding`. Nothing is guessed: any other bytes throw `unreadable_document`.
 */
export function decodeText(
  name: string,
  bytes: Uint8Array,
  encoding: string = getBOMEncoding(bytes) ?? "utf-8",
): string {
  const refuse = (cause: string) =>
    new PlenumError("unreadable_document", `${name}: ${cause}. Save it as UTF-8 (in Excel, "CSV UTF-8").`);
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refuse(`its encoding is not ${encoding.toUpperCase()}; it may be Shift-JIS, EUC-KR or Windows-1252`);
  }
  // UTF-16 with no mark, and ISO-2022-JP, can pass for UTF-8.
  if (text.includes("\0") || text.includes("\x1b$")) throw refuse("it is binary, or its encoding cannot be read");
  return text.replace(/\r\n?/g, "\n");
}
