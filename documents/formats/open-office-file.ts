import { Readable } from "node:stream";
import JSZip from "jszip";
import type { Upload } from "../../contracts/document.ts";
import { enforceLimit } from "../../contracts/limits.ts";
import { unreadable } from "./reading.ts";

/** The first bytes of Office's older file format. Newer files are wrapped in that format when they have a password. */
const COMPOUND_FILE = "d0cf11e0";

/**
 * Opens a DOCX or XLSX file. It first unpacks every entry to enforce the size limit, because the sizes that an archive
 * states may be false. `inspect` is called with each piece of XML as it is unpacked.
 */
export async function openOfficeFile(
  { name, bytes }: Upload,
  inspect: (piece: string, path: string) => void,
): Promise<JSZip> {
  if (Buffer.from(bytes.subarray(0, 4)).toString("hex") === COMPOUND_FILE) {
    const type = name.slice(-5).toLowerCase();
    throw unreadable(
      name,
      `it is encrypted, or an old ${type.slice(0, -1)} file. Save it as ${type} with no password.`,
    );
  }
  const zip = await JSZip.loadAsync(bytes).catch(() => {
    throw new Error(bytes[0] === 0x50 && bytes[1] === 0x4b ? "it is cut short or damaged" : "it is not an Office file");
  });
  let size = 0;
  for (const entry of Object.values(zip.files)) {
    for await (const chunk of new Readable().wrap(entry.nodeStream())) {
      size += chunk.length;
      enforceLimit("MAX_DOCUMENT_BYTES", size, `${name}, once unpacked,`);
      if (!entry.name.includes("/media/")) inspect(chunk.toString("latin1"), entry.name);
    }
  }
  return zip;
}

/** The pictures in an Office file. */
export function picturesIn(zip: JSZip) {
  return Promise.all(
    zip.file(/\/media\/[^/]+$/).map(async (entry) => ({
      name: entry.name.slice(entry.name.lastIndexOf("/") + 1),
      bytes: await entry.async("uint8array"),
      isInline: true,
    })),
  );
}
