import { parse } from "csv-parse/sync";
import { decodeText } from "../decode-text.ts";
import { MAX_PASSAGE_BYTES, pack } from "../split-text.ts";
import type { Reader, Section } from "./reading.ts";

/** Keeps rows whole and as written, and repeats the header in each passage. Rows are numbered as in a spreadsheet. */
export const readCsv: Reader = (name, bytes) => {
  const records = parse(decodeText(name, bytes), {
    // Only the ends of rows matter, so every usual delimiter can count at once.
    delimiter: [",", ";", "\t"],
    raw: true,
    relax_quotes: true,
    relax_column_count: true,
    // Its types do not follow `raw`.
  }) as unknown as { record: string[]; raw: string }[];
  const widths = records.map(({ record }) => record.filter((cell) => cell.trim()).length);
  const rows = records.map(({ raw }, at) => (widths[at] ? `${raw.trimEnd()}\n` : ""));
  // A title above the header fills few cells.
  const widest = Math.max(...widths.slice(0, 20));
  const headerRow = widths.findIndex((width) => width > widest / 2) + 1;
  const header = rows[headerRow - 1] ?? "";
  const repeated = Buffer.byteLength(header) < MAX_PASSAGE_BYTES * 0.6 ? header : "";
  const sections: Section[] = [];
  let first = 1;
  for (const group of pack(rows, MAX_PASSAGE_BYTES - Buffer.byteLength(repeated))) {
    const last = first + group.findLastIndex(Boolean);
    const place = last > first ? `rows ${first}–${last}` : `row ${first}`;
    if (last >= first) sections.push({ place, text: (first > headerRow ? repeated : "") + group.join("") });
    first += group.length;
  }
  return { sections };
};
