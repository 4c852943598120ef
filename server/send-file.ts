import type { Response } from "express";
import type { Upload } from "../contracts/document.ts";
import { PlenumError } from "../contracts/errors.ts";
import { FILE_TYPES, type FileType, fileTypeOf } from "../contracts/file-types.ts";
import { drawPage } from "../documents/read-document.ts";

/**
 * These types are safe to show inline. A browser cannot run them as this site's page, script or style sheet, as it
 * could an HTML or text file.
 */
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

/** Sends one page of a PDF as a PNG, for a browser that has no viewer of its own. `page` counts from 1. */
export async function sendPage(response: Response, { name, bytes }: Upload, page: string): Promise<void> {
  if (fileTypeOf(name) !== ".pdf")
    throw new PlenumError("not_found", `${name} is not a PDF, so it has no pages to draw.`);
  if (!/^[1-9]\d{0,5}$/.test(page))
    throw new PlenumError("not_found", `${name} has no page "${page}". Pages count from 1.`);
  const png = await drawPage(name, bytes, Number(page));
  response.type("png").send(png);
}
