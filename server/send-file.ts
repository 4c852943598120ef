import type { Response } from "express";
import type { Upload } from "../contracts/document.ts";
import { FILE_TYPES, type FileType, fileTypeOf } from "../contracts/file-types.ts";

/** No browser runs these as this site's page, script or style sheet, as it could an HTML or text file. */
const VIEWABLE: FileType[] = [".pdf", ".jpg", ".jpeg", ".png"];

/** A browser's own viewer embeds the file in a page with inline styles. */
const VIEWER_POLICY =
  "default-src 'none'; object-src 'self'; img-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'";

export const FILE_MEDIA = ["application/octet-stream", ...new Set(VIEWABLE.map((type) => FILE_TYPES[type][0]))];

/** Sends someone's file as a download. With `inline`, the browser shows a PDF or a picture instead. */
export function sendFile(response: Response, { name, bytes }: Upload, inline = false): void {
  const type = fileTypeOf(name);
  response.attachment(name).type("application/octet-stream");
  if (inline && type && VIEWABLE.includes(type)) {
    response.type(FILE_TYPES[type][0]).set({
      "Content-Disposition": response.get("Content-Disposition")?.replace("attachment", "inline"),
      "Content-Security-Policy": VIEWER_POLICY,
    });
  }
  response.send(bytes);
}
