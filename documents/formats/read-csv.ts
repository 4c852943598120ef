import { Readable } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { decodeUpload } from "../decode-text.ts";
import type { Reader } from "./reading.ts";
import { type Row, tableSections } from "./table-sections.ts";

/** When two fit as well, the earlier wins: it is commas that turn up inside figures and names. */
const DELIMITERS = ["\t", ";", ",", "|"];
const LENIENT = { relax_quotes: true, relax_column_count: true, record_delimiter: "\n" };
const CHUNK_BYTES = 65_536;

/** Keeps rows whole and as written. Rows are numbered as in a spreadsheet. */
export const readCsv: Reader = async (file) => {
  const bytes = Buffer.from(decodeUpload(file));
  const delimiter = delimiterOf(bytes.subarray(0, CHUNK_BYTES));
  const read = (quote: boolean) => tableSections(file.name, rowsOf(bytes, delimiter, quote), delimiter);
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

async function* rowsOf(bytes: Buffer, delimiter: string, quote: boolean): AsyncGenerator<Row> {
  const chunks = Array.from({ length: Math.ceil(bytes.length / CHUNK_BYTES) }, (_, at) =>
    bytes.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES),
  );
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
