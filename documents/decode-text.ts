import { isUtf8 } from "node:buffer";
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import type { Upload } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";

/** Windows' own names for two encodings, which the Encoding Standard lacks. */
const ALIASES: Record<string, string> = { cp932: "shift_jis", cp949: "euc-kr" };
const EXAMPLES = "shift_jis (Japanese), euc-kr (Korean) or windows-1252 (Western)";

/** UTF-16 with no mark, and ISO-2022-JP, can pass for UTF-8. */
const isDisguised = (text: Buffer | string) => text.includes("\0") || text.includes("\x1b$");

/**
 * A user's file as text, with `\n` for each line end. It is UTF-8, or UTF-16 with a byte order mark. Nothing is guessed:
 * other bytes are read in the `encoding` that was named, and with none they throw `unreadable_document`.
 */
export function decodeText(name: string, bytes: Uint8Array, encoding?: string, remedy = ""): string {
  const refuse = (cause: string) =>
    new PlenumError("unreadable_document", `${name}: ${cause}. Save it as UTF-8 (in Excel, "CSV UTF-8")${remedy}.`);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // One encoding is named for all the files of a turn, and some of those may not need it.
  const label = getBOMEncoding(bytes) ?? (!encoding || (isUtf8(bytes) && !isDisguised(buffer)) ? "utf-8" : encoding);
  const known = normalizeEncoding(ALIASES[label.toLowerCase()] ?? label);
  if (!known) throw refuse(`no encoding is called "${label}"; the usual ones are ${EXAMPLES}`);
  let text: string;
  try {
    text = new TextDecoder(known, { fatal: true }).decode(bytes);
  } catch {
    throw refuse(`its encoding is not ${label.toUpperCase()}; it may be ${EXAMPLES}`);
  }
  if (isDisguised(text)) throw refuse("it is binary, or its encoding cannot be read");
  return text.replace(/\r\n?/g, "\n");
}

/** As `decodeText`, for a file whose sender can name its encoding. */
export const decodeUpload = ({ name, bytes, encoding }: Upload): string =>
  decodeText(
    name,
    bytes,
    encoding,
    ', or attach it with its encoding named: --encoding shift_jis, or the "encoding" field',
  );
