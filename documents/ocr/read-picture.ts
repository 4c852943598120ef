import { imageMeta } from "image-meta";
import { enforceLimit, pastLimit } from "../../contracts/limits.ts";
import { notice } from "../../contracts/notices/notice.ts";
import { type Reader, unreadable } from "../formats/reading.ts";
import { layOut } from "../layout/lay-out.ts";

/** In pixels. A picture inside a document or an e-mail that is smaller is a logo, an icon or a banner. */
const MIN_SIDE = 200;
const MIN_AREA = 120_000;

export function isOrnament(bytes: Uint8Array): boolean {
  try {
    const { width = 0, height = 0, type } = imageMeta(bytes);
    return type === "svg" || Math.min(width, height) < MIN_SIDE || width * height < MIN_AREA;
  } catch {
    return false;
  }
}

export const readPicture: Reader = async ({ name, bytes }, job) => {
  const { width = 0, height = 0, type = "" } = imageMeta(bytes);
  if (!["jpg", "png", "webp"].includes(type)) {
    throw unreadable(name, `it is really a picture of the type ${type.toUpperCase()}. Save it as JPEG or PNG.`);
  }
  enforceLimit("MAX_PICTURE_PIXELS", width * height, name);
  if (job.ocrPagesLeft-- <= 0) throw pastLimit("MAX_OCR_PAGES", `The number of pictures, with ${name},`);
  const [{ loadImage }, { recognize }] = await Promise.all([import("@napi-rs/canvas"), import("./recognize.ts")]);
  const { fragments, doubtfulFigures, isPartial } = await recognize(await loadImage(Buffer.from(bytes)));
  const text = layOut(fragments)
    .map((line) => line.text)
    .join("\n");
  return {
    sections: [{ place: "", text, ocr: true }],
    pages: 1,
    unreadPages: fragments.length ? [] : [1],
    unreadParts: isPartial ? [notice("part.illegible")] : [],
    doubtfulFigures,
  };
};
