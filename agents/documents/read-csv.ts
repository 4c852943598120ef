import { parse } from "csv-parse/sync";
import { decodeText } from "../decode-text.ts";
import type { Reader, Section } from "./reading.ts";
import { MAX_PASSAGE_BYTES, pack } from "./split-text.ts";

/** Keeps rows whole and as written, and repeats the header in each passage. Rows are numbered as in a spreadsheet. */
export const readCsv: Reader = (name, bytes) => {
  const rows: string[] = [];
  let header = "";
  parse(decodeText(name, bytes), {
    // Only the ends of rows matter, so every usual delimiter can count at once.
    delimiter: [",", ";", "\t"],
    raw: true,
    relax_quotes: true,
    relax_column_count: true,
    on_record: (row: unknown) => {
      const { record, raw } = row as { record: string[]; raw: string };
      const filled = record.filter((cell) => cell.trim()).length;
      rows.push(filled ? `${raw.trimEnd()}\n` : "");
      // A title above the header fills one cell.
      if (filled > 1) header ||= `${raw.trimEnd()}\n`;
      return null;
    },
  });
  const repeated = Buffer.byteLength(header) < MAX_PASSAGE_BYTES * 0.6 ? header : "";
  const headerRow = rows.indexOf(header) + 1;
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
