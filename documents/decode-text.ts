import { isUtf8 } from "node:buffer";
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import type { Upload } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { USUAL_ENCODINGS } from "../contracts/file-types.ts";

/** Windows has its own names for these two encodings, and the Encoding Standard does not list them. */
const ALIASES = new Map(Object.entries({ cp932: "shift_jis", cp949: "euc-kr" }));
const examples = () =>
  new Intl.ListFormat("en-GB", { type: "disjunction" }).format(
    Object.entries(USUAL_ENCODINGS).map(([encoding, language]) => `${encoding} (${language})`),
  );

/** ISO-2022-JP, and UTF-16 with no byte order mark, can be valid UTF-8. Their NUL and escape bytes give them away. */
const isDisguised = (text: Buffer | string) => text.includes("\0") || text.includes("\x1b$");

/**
 * Decodes a user's file, and turns every line end into a line feed. UTF-8, and UTF-16 with a byte order mark, are
 * recognised. Any other encoding must be given, and is never guessed. Throws `unreadable_document`, with `remedy` added
 * to the message.
 */
export function decodeText(name: string, bytes: Uint8Array, encoding?: string, remedy = ""): string {
  const refuse = (cause: string) =>
    new PlenumError("unreadable_document", `${name}: ${cause}. Save it as UTF-8 (in Excel, "CSV UTF-8")${remedy}.`);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // One encoding is given for all the files of a turn, so it is ignored for a file that is valid UTF-8.
  const label = getBOMEncoding(bytes) ?? (!encoding || (isUtf8(bytes) && !isDisguised(buffer)) ? "utf-8" : encoding);
  const known = normalizeEncoding(ALIASES.get(label.toLowerCase()) ?? label);
  if (!known) throw refuse(`no encoding is called "${label}"; the usual ones are ${examples()}`);
  let text: string;
  try {
    text = new TextDecoder(known, { fatal: true }).decode(bytes);
  } catch {
    throw refuse(`its encoding is not ${label.toUpperCase()}; it may be ${examples()}`);
  }
  if (isDisguised(text)) throw refuse("it is binary, or its encoding cannot be read");
  return text.replace(/\r\n?/g, "\n");
}

/** Works like `decodeText`, but its error also says how to attach the file with its encoding. */
export const decodeUpload = ({ name, bytes, encoding }: Upload): string =>
  decodeText(name, bytes, encoding, ', or name its encoding with --encoding or the "encoding" field');
