import type { Upload } from "../contracts/document.ts";
import { fileTypeOf, TEXT_TYPES } from "../contracts/file-types.ts";

/** A client that has read claim.pdf itself sends its text under that name. It becomes claim.pdf.txt. */
export function textUpload({ name, text }: { name: string; text: string }): Upload {
  const type = fileTypeOf(name);
  const isText = type && TEXT_TYPES.includes(type);
  return { name: (isText ? name : `${name}.txt`).normalize("NFC"), bytes: Buffer.from(text) };
}
