import { Readable } from "node:stream";
import JSZip from "jszip";
import mammoth from "mammoth";
import { enforceLimit } from "../../contracts/limits.ts";
import { htmlSections } from "./read-html.ts";
import { type Reader, unreadable } from "./reading.ts";

/** How Word's older container starts. It also wraps any DOCX that has a password. */
const COMPOUND_FILE = "d0cf11e0";
const XML_NODE = /<(?!\/)|=/g;

export const readDocx: Reader = async (name, bytes) => {
  const buffer = Buffer.from(bytes);
  if (buffer.toString("hex", 0, 4) === COMPOUND_FILE) {
    throw unreadable(name, "it is encrypted, or an old .doc file. Save it as .docx with no password.");
  }
  await enforceUnpackedLimits(name, buffer);
  const { value } = await mammoth.convertToHtml(
    { buffer },
    { convertImage: mammoth.images.imgElement(async () => ({ src: "" })), includeEmbeddedStyleMap: false },
  );
  return { sections: htmlSections(value) };
};

/** Counts what really comes out, as the sizes that an archive states may be wrong. It is nodes that cost time to read. */
async function enforceUnpackedLimits(name: string, buffer: Buffer): Promise<void> {
  let [size, nodes] = [0, 0];
  for (const entry of Object.values((await JSZip.loadAsync(buffer)).files)) {
    for await (const chunk of new Readable().wrap(entry.nodeStream())) {
      size += chunk.length;
      enforceLimit("MAX_DOCUMENT_BYTES", size, `${name}, once unpacked,`);
      nodes += chunk.toString("latin1").match(XML_NODE)?.length ?? 0;
      enforceLimit("MAX_DOCX_NODES", nodes, `The markup of ${name}`);
    }
  }
}
