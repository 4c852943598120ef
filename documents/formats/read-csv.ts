import { Readable } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { decodeUpload } from "../decode-text.ts";
import type { Job, Reader } from "./reading.ts";
import { type Row, tableSections } from "./table-sections.ts";

/**
 * If two delimiters fit equally well, the earlier one wins. The comma is late, because it also occurs inside figures
 * and names.
 */
export const DELIMITERS = ["\t", ";", ",", "|"];
const LENIENT = { relax_quotes: true, relax_column_count: true, record_delimiter: "\n" };
const MEGABYTE = 2 ** 20;
const CHUNK_BYTES = MEGABYTE / 16;

/** Keeps rows whole and as written. Rows are numbered as in a spreadsheet. */
export const readCsv: Reader = async (file, job) => {
  const bytes = Buffer.from(decodeUpload(file));
  const { delimiter, columns } = shapeOf(bytes.subarray(0, CHUNK_BYTES));
  const read = (quote: boolean) =>
    tableSections(file.name, rowsOf(chunksOf(bytes, job), delimiter, columns, quote), delimiter);
  const sections = await read(true).catch((error) => {
    // Excel quotes the cells of a tab-separated file, but the format itself has no quoting.
    if (error instanceof CsvError && delimiter === "\t") return read(false);
    throw error;
  });
  return { sections };
};

/** Finds the delimiter that gives the most rows of equal length, and returns it with that length. */
function shapeOf(sample: Buffer): { delimiter: string; columns: number } {
  let best = { delimiter: ",", columns: 1, rows: 0 };
  for (const delimiter of DELIMITERS) {
    const options = { ...LENIENT, delimiter, quote: delimiter !== "\t", skip_records_with_error: true, to: 100 };
    const counts = new Map<number, number>();
    for (const { length: columns } of parseAll(sample, options)) {
      const rows = (counts.get(columns) ?? 0) + 1;
      counts.set(columns, rows);
      if (columns > 1 && rows > best.rows) best = { delimiter, columns, rows };
    }
  }
  return best;
}

function* chunksOf(bytes: Buffer, job: Job): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    if (start && start % MEGABYTE === 0) job.report(start / MEGABYTE, Math.ceil(bytes.length / MEGABYTE));
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}

export async function* rowsOf(
  chunks: Iterable<Buffer>,
  delimiter: string,
  columns: number,
  quote: boolean,
): AsyncGenerator<Row> {
  const parser = parse({ ...LENIENT, delimiter, quote, raw: true });
  // The parser builds and discards an error for every row whose length differs from the first row's. If the first row
  // is a title, that makes parsing seven times slower. So an empty row of the usual length is written first.
  parser.write(`${delimiter.repeat(columns - 1)}\n`);
  let number = 0;
  for await (const { record, raw } of Readable.from(chunks).pipe(parser)) {
    if (number) yield { number, cells: record, text: raw.replace(/\n$/, "") };
    number++;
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
