import { extname } from "node:path";
import type { Document } from "../contracts/document.ts";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { type Reader, type Reading, unreadable } from "./formats/reading.ts";
import { splitText } from "./split-text.ts";

const markdown = async () => (await import("./formats/read-markdown.ts")).readMarkdown;
const html = async () => (await import("./formats/read-html.ts")).readHtml;
const csv = async () => (await import("./formats/read-csv.ts")).readCsv;

const READERS: Record<string, () => Promise<Reader>> = {
  ".md": markdown,
  ".markdown": markdown,
  ".txt": markdown,
  ".text": markdown,
  ".pdf": async () => (await import("./formats/read-pdf.ts")).readPdf,
  ".docx": async () => (await import("./formats/read-docx.ts")).readDocx,
  ".html": html,
  ".htm": html,
  ".csv": csv,
  ".tsv": csv,
};

/** How formats start that may be all ASCII, and so pass for text, or that people often rename. */
const SIGNATURES = [
  { start: "%PDF-", type: ".pdf", remedy: "it is really a PDF. End its name in .pdf." },
  { start: "PK\x03\x04", type: ".docx", remedy: "it is really an Office or ZIP file. Save it as .docx, .csv or .pdf." },
  { start: "{\\rtf", type: ".rtf", remedy: "it is really an RTF file. Save it as .docx." },
];

/** Control characters, which a terminal would obey and Postgres may refuse, and halves of surrogate pairs. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|\p{Cs}/gu;

/** The work of `readDocument`, on the thread that calls it. */
export async function parseDocument(name: string, bytes: Uint8Array): Promise<Document> {
  const { sections, pages = null, unreadPages = [] } = await read(name, bytes);
  const passages = sections.flatMap(({ place, text }) => {
    const source = (place ? `${name}, ${place}` : name).replace(UNPRINTABLE, " ");
    return splitText(text.replace(UNPRINTABLE, " ")).map((piece) => ({ source, text: piece }));
  });
  if (!passages.length) throw unreadable(name, "it holds no text. If it is made of pictures, run OCR on it first.");
  return { name, pages, unreadPages, passages };
}

async function read(name: string, bytes: Uint8Array): Promise<Reading> {
  const type = extname(name).toLowerCase();
  const load = READERS[type];
  if (!load) {
    throw unreadable(name, `this type of file cannot be read. Save it as one of: ${Object.keys(READERS).join(", ")}.`);
  }
  if (!bytes.length) throw unreadable(name, "the file is empty. Check that it was saved.");
  const opening = String.fromCharCode(...bytes.subarray(0, 8));
  const actual = SIGNATURES.find(({ start }) => opening.startsWith(start));
  if (actual && actual.type !== type) throw unreadable(name, actual.remedy);
  const reader = await load();
  try {
    return await reader(name, bytes);
  } catch (error) {
    if (error instanceof PlenumError) throw error;
    const cause = messageOf(error).slice(0, 160).replace(UNPRINTABLE, " ");
    throw unreadable(name, `the file is broken, or is not what its name says (${cause}). Save or export it again.`);
  }
}
