import type { Document, Passage, Upload } from "../contracts/document.ts";
import { messageOf, PlenumError } from "../contracts/errors.ts";
import { FILE_TYPES, type FileType, fileTypeOf } from "../contracts/file-types.ts";
import { enforceLimit, LIMITS } from "../contracts/limits.ts";
import { notice } from "../contracts/notices/notice.ts";
import type { Notice } from "../contracts/opinion.ts";
import { type Job, type Reader, type Reading, unreadable } from "./formats/reading.ts";
import { splitText } from "./split-text.ts";

const markdown = async () => (await import("./formats/read-markdown.ts")).readMarkdown;
const html = async () => (await import("./formats/read-html.ts")).readHtml;
const csv = async () => (await import("./formats/read-csv.ts")).readCsv;
const picture = async () => (await import("./ocr/read-picture.ts")).readPicture;
const hwp = async () => (await import("./formats/read-hwp.ts")).readHwp;

const READERS: Record<FileType, () => Promise<Reader>> = {
  ".md": markdown,
  ".markdown": markdown,
  ".txt": markdown,
  ".text": markdown,
  ".pdf": async () => (await import("./pdf/read-pdf.ts")).readPdf,
  ".docx": async () => (await import("./formats/read-docx.ts")).readDocx,
  ".html": html,
  ".htm": html,
  ".csv": csv,
  ".tsv": csv,
  ".xlsx": async () => (await import("./formats/read-xlsx.ts")).readXlsx,
  ".jpg": picture,
  ".jpeg": picture,
  ".png": picture,
  ".eml": async () => (await import("./formats/read-mail.ts")).readEml,
  ".msg": async () => (await import("./formats/read-mail.ts")).readMsg,
  ".hwpx": hwp,
  ".hwp": hwp,
};

/** What to do with the types that people often bring, and that cannot be read. */
const REMEDIES: [RegExp, string][] = [
  [/\.(doc|rtf|odt|pages)$/i, "Save it as .docx or .pdf."],
  [/\.(xls|xlsm|xlsb|ods|numbers)$/i, "Save it as .xlsx."],
  [/\.(heic|heif|webp|gif|bmp|tiff?)$/i, "Save it as .jpg, .png or .pdf."],
  [/\.(zip|7z|rar)$/i, "Unpack it, and attach the files."],
];

/** The first bytes of formats that could pass for text, or that people often save under the wrong ending. */
const SIGNATURES = [
  { start: "%PDF-", types: [".pdf"], remedy: "it is really a PDF. End its name in .pdf." },
  {
    start: "PK\x03\x04",
    types: [".docx", ".xlsx", ".hwpx", ".hwp"],
    remedy: "it is really an Office or ZIP file. Save it as .docx, .xlsx or .pdf.",
  },
  { start: "{\\rtf", types: [], remedy: "it is really an RTF file. Save it as .docx." },
];

/** Matches control characters, which a terminal would obey and Postgres may refuse, and unpaired surrogates. */
const UNPRINTABLE = /[^\P{Cc}\n\t]|\p{Cs}/gu;
/** Files are read this many levels deep, which covers the attachments of an e-mail that was forwarded twice. */
const MAX_DEPTH = 4;
const MAX_LISTED = 20;

const printable = (text: string) => text.replace(UNPRINTABLE, " ");

/** Does the work of `readDocument`, on the calling thread. */
export async function parseDocument(file: Upload, report: Job["report"]): Promise<Document> {
  const { name } = file;
  const reading = await readWithInner(file, { ocrPagesLeft: LIMITS.MAX_OCR_PAGES, unpackedBytes: 0, report }, 0);
  const { sections, pages = null, unreadPages = [], unreadParts = [], doubtfulFigures = [] } = reading;
  const passages = sections.flatMap(({ place, text, page, ocr, table, format = "plain" }): Passage[] => {
    const source = printable(place ? `${name}, ${place}` : name);
    const origin = { file: name, ...(page && { page }), ...(ocr && { ocr }), format };
    if (table) return [{ source, text: printable(text), ...origin, table }];
    return splitText(printable(text)).map((piece) => ({ source, text: piece, ...origin }));
  });
  if (!passages.length && !unreadPages.length && !unreadParts.length) throw unreadable(name, "it holds no text.");
  const parts = [...new Map(unreadParts.map((part) => [part.text, part])).values()];
  const unreadNotices = shortened<Notice>(parts, (count) => notice("part.more", { count }));
  const figures = shortened([...new Set(doubtfulFigures)].map(printable), (count) => `… +${count}`);
  return {
    name,
    pages,
    unreadPages,
    ...(unreadParts.length && { unreadParts: unreadNotices.map(({ text }) => text), unreadNotices }),
    ...(doubtfulFigures.length && { doubtfulFigures: figures }),
    passages,
  };
}

function shortened<Item>(items: Item[], more: (count: number) => Item): Item[] {
  return items.length > MAX_LISTED ? [...items.slice(0, MAX_LISTED), more(items.length - MAX_LISTED)] : items;
}

/**
 * Reads a file and the files inside it. An inner file's name is added to its sections' `place`. If one cannot be read,
 * it is reported as an unread part and the others are still read.
 */
async function readWithInner(file: Upload, job: Job, depth: number): Promise<Reading> {
  const { inner = [], sections, unreadParts = [], doubtfulFigures = [], ...rest } = await read(file, job);
  for (const [at, { isInline, ...part }] of inner.entries()) {
    const report = () => job.report(at, inner.length);
    try {
      if (isInline && (await import("./ocr/read-picture.ts")).isOrnament(part.bytes)) continue;
      if (depth === MAX_DEPTH) throw unreadable(part.name, "it is inside too many other files. Attach it by itself.");
      job.unpackedBytes += part.bytes.length;
      enforceLimit("MAX_UPLOAD_BYTES", job.unpackedBytes, `All that is inside the file, up to ${part.name},`);
      report();
      // The inner file uses up the outer file's limits, but does not report progress of its own.
      const own = { ...job, report };
      const found = await readWithInner({ encoding: file.encoding, ...part }, own, depth + 1).finally(() =>
        Object.assign(job, own, { report: job.report }),
      );
      const within = (place: string) => (place ? `${part.name}, ${place}` : part.name);
      for (const { page: _, ...section } of found.sections) sections.push({ ...section, place: within(section.place) });
      const unread = found.unreadPages?.map((page) =>
        found.pages === 1 ? notice("part.no_text") : notice("part.page", { page }),
      );
      for (const one of [...(unread ?? []), ...(found.unreadParts ?? [])])
        unreadParts.push(notice("part.within", { file: printable(part.name), notices: [one] }));
      doubtfulFigures.push(...(found.doubtfulFigures ?? []));
    } catch (error) {
      if (!(error instanceof PlenumError)) throw error;
      unreadParts.push(notice("part.unreadable", { error: printable(error.message).replace(/\.$/, "") }));
    }
  }
  return { ...rest, sections, unreadParts, doubtfulFigures };
}

async function read(file: Upload, job: Job): Promise<Reading> {
  const { name, bytes } = file;
  const type = fileTypeOf(name);
  if (!type) {
    const remedy = REMEDIES.find(([ending]) => ending.test(name))?.[1];
    const all = `Save it as one of: ${Object.keys(FILE_TYPES).join(", ")}.`;
    throw unreadable(name, `this type of file cannot be read. ${remedy ?? all}`);
  }
  if (!bytes.length) throw unreadable(name, "the file is empty. Check that it was saved.");
  const opening = String.fromCharCode(...bytes.subarray(0, 8));
  const actual = SIGNATURES.find(({ start }) => opening.startsWith(start));
  if (actual && !actual.types.some((fitting) => fitting === type)) throw unreadable(name, actual.remedy);
  const reader = await READERS[type]();
  try {
    return await reader(file, job);
  } catch (error) {
    if (error instanceof PlenumError) throw error;
    const cause = printable(messageOf(error).slice(0, 160));
    throw unreadable(name, `the file is broken, or is not what its name says (${cause}). Save or export it again.`);
  }
}
