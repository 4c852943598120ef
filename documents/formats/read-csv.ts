import { Readable } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { decodeUpload } from "../decode-text.ts";
import type { Job, Reader } from "./reading.ts";
import { type Row, tableSections } from "./table-sections.ts";

/** When two fit as well, the earlier wins: it is commas that turn up inside figures and names. */
const DELIMITERS = ["\t", ";", ",", "|"];
const LENIENT = { relax_quotes: true, relax_column_count: true, record_delimiter: "\n" };
const MEGABYTE = 2 ** 20;
const CHUNK_BYTES = MEGABYTE / 16;

/** Keeps rows whole and as written. Rows are numbered as in a spreadsheet. */
export const readCsv: Reader = async (file, job) => {
  const bytes = Buffer.from(decodeUpload(file));
  const delimiter = delimiterOf(bytes.subarray(0, CHUNK_BYTES));
  const read = (quote: boolean) => tableSections(file.name, rowsOf(chunksOf(bytes, job), delimiter, quote), delimiter);
  const sections = await read(true).catch((error) => {
    // Excel quotes the cells of a tab-separated file, but the format itself has no quoting.
    if (error instanceof CsvError && delimiter === "\t") return read(false);
    throw error;
  });
  return { sections };
};

/** The one that gives the most rows of one length. */
function delimiterOf(sample: Buffer): string {
  const scores = DELIMITERS.map((delimiter) => {
    const rows = parseAll(sample, {
      ...LENIENT,
      delimiter,
      quote: delimiter !== "\t",
      skip_records_with_error: true,
      to: 100,
    });
    const counts = new Map<number, number>();
    for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
    return Math.max(0, ...counts.values());
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ",";
}

function* chunksOf(bytes: Buffer, job: Job): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    if (start && start % MEGABYTE === 0) job.report(start / MEGABYTE, Math.ceil(bytes.length / MEGABYTE));
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}

async function* rowsOf(chunks: Iterable<Buffer>, delimiter: string, quote: boolean): AsyncGenerator<Row> {
  let number = 0;
  for await (const { record, raw } of Readable.from(chunks).pipe(parse({ ...LENIENT, delimiter, quote, raw: true }))) {
    yield { number: ++number, cells: record, text: raw.replace(/\n$/, "") };
  }
}

/** The cells of a passage's rows. */
export function cellsOf(lines: string, delimiter: string): string[][] {
  try {
    return parseAll(lines, { ...LENIENT, delimiter });
  } catch {
    return parseAll(lines, { ...LENIENT, delimiter, quote: false });
  }
}
