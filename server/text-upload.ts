import type { Upload } from "../contracts/document.ts";
import { FILE_TYPES, fileTypeOf } from "../contracts/file-types.ts";

/** A client that has read claim.pdf itself sends its text under that name. It becomes claim.pdf.txt. */
export function textUpload({ name, text }: { name: string; text: string }): Upload {
  const type = fileTypeOf(name);
  const isText = type && FILE_TYPES[type][0].startsWith("text/");
  return { name: (isText ? name : `${name}.txt`).normalize("NFC"), bytes: Buffer.from(text) };
}
