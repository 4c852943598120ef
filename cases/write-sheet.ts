// Writes rows for Excel to open. Anyone's text may be in them, so no cell is ever a formula.
import { stringify } from "csv-stringify/sync";
import writeExcelFile, { type Feature } from "write-excel-file/node";
import {
  getCellAddress,
  getOrderOfSiblings,
  insertElementMarkupAccordingToOrderOfSiblings as insertInOrder,
  getSelfClosingTagMarkup as tag,
} from "write-excel-file/utility";
import type { SheetFormat } from "../contracts/batch.ts";

export type Value = string | number | boolean | URL | null | undefined;

export interface Sheet {
  headings: string[];
  rows: Value[][];
}

/** Excel's own limits. It calls a workbook that passes one damaged. */
const MAX_CELL_CHARACTERS = 32_767;
const MAX_LINKS = 65_530;
const [MIN_WIDTH, MAX_WIDTH] = [10, 50];
/** A column's width is chosen from this many rows. */
const SAMPLE_ROWS = 100;
const WORKSHEET = "xl/worksheets/sheet{id}.xml";
const HYPERLINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/hyperlink";

export async function writeSheet({ headings, rows }: Sheet, format: SheetFormat): Promise<Buffer> {
  const all = [headings, ...rows].map((row) => row.map((value) => (typeof value === "string" ? tidy(value) : value)));
  return format === "csv" ? asCsv(all) : asWorkbook(all);
}

/** What is trimmed here could otherwise hide a formula's first sign. */
function tidy(text: string): string {
  const clean = text.replace(/[^\P{Cc}\n\t]|\p{Cs}/gu, "").trim();
  // One place is left for the quote that a CSV puts before a formula's sign.
  const start = () => clean.slice(0, MAX_CELL_CHARACTERS - 2).replace(/\p{Cs}$/u, "");
  return clean.length < MAX_CELL_CHARACTERS ? clean : `${start()}…`;
}

/** Without a byte order mark, Excel reads UTF-8 in the encoding of its own country. */
function asCsv(rows: Value[][]): Buffer {
  // In much of Europe, Excel splits cells at semicolons and then ignores quotes. So a formula could start after a
  // semicolon.
  const string = (text: string) =>
    text.replace(/(?<=[;\t\n][ "]{0,8})[=+@]|(?<=;[ "]{0,8})-|(?<=[\t\n])-(?=.*[(|])/g, "'$&");
  const cast = { string, boolean: (value: boolean) => (value ? "TRUE" : "FALSE"), object: String };
  const options = { bom: true, escape_formulas: true, record_delimiter: "windows", quoted_match: /[\n\t;]/, cast };
  return Buffer.from(stringify(rows, options));
}

function asWorkbook(rows: Value[][]): Promise<Buffer> {
  const data = rows.map((row, at) =>
    row.map((value) => {
      if (value === null || value === undefined || value === "") return null;
      if (value instanceof URL) return { value: value.href, textColor: "#0563C1" };
      if (typeof value !== "string") return { value };
      // The library mistakes text such as "constructor" for a member of its own table. It drops the NUL again.
      const text = value in Object.prototype ? `${value}\0` : value;
      // In a cell of the format "@", text stays text even after someone has edited it.
      const format = /^[=+@-]/.test(value) ? "@" : undefined;
      return { value: text, type: String, format, fontWeight: at === 0 ? ("bold" as const) : undefined };
    }),
  );
  const columns = (rows[0] ?? []).map((_, column) => {
    const sizes = rows.slice(0, SAMPLE_ROWS).map((row) => Buffer.byteLength(String(row[column] ?? "")) + 3);
    return { width: Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, ...sizes)) };
  });
  return writeExcelFile(
    data,
    { sheet: "Cases", columns, stickyRowsCount: 1 },
    { features: [filterAndLinks(rows)] },
  ).toBuffer();
}

/** Gives each heading a filter, and makes each address a link that needs no HYPERLINK formula. */
function filterAndLinks<Content>(rows: Value[][]): Feature<Content> {
  const links = rows
    .flatMap((row, at) =>
      row.flatMap((url, column) => (url instanceof URL ? [{ url, ref: getCellAddress(at, column) }] : [])),
    )
    .slice(0, MAX_LINKS);
  // Excel keeps what follows the # apart from the address.
  const pages = [...new Set(links.map(({ url }) => url.origin + url.pathname))];
  const markup = links.map(({ url, ref }) =>
    tag("hyperlink", {
      ref,
      "r:id": `rId-link-${pages.indexOf(url.origin + url.pathname)}`,
      location: url.hash.slice(1),
    }),
  );
  const filter = tag("autoFilter", { ref: `A1:${getCellAddress(rows.length - 1, (rows[0]?.length ?? 1) - 1)}` });
  const elements = links.length ? [filter, `<hyperlinks>${markup.join("")}</hyperlinks>`] : [filter];
  const order = getOrderOfSiblings(WORKSHEET, "worksheet") ?? [];
  const relationships = pages.map((Target, at) =>
    tag("Relationship", { Id: `rId-link-${at}`, Type: HYPERLINK, Target, TargetMode: "External" }),
  );
  return {
    files: {
      transform: {
        [WORKSHEET]: {
          transform: (xml) => elements.reduce((all, one) => insertInOrder(all, one, order, "worksheet"), xml),
        },
        "xl/worksheets/_rels/sheet{id}.xml.rels": { insert: () => relationships.join("") },
      },
    },
  };
}
