import fc from "fast-check";
import JSZip from "jszip";
import { expect, test } from "vitest";
import { parseDocument } from "../../documents/parse-document.ts";
import { tablesOf } from "../../documents/tables-of.ts";
import { textOf } from "./make-files.ts";

/** A cell is a text, or a number with its format, which is a code or the number of a built-in one. */
async function readSheet(rows, { merges = [], date1904 = 0 } = {}) {
  const formats = ["General"];
  const cellOf = (cell, place) =>
    typeof cell === "string"
      ? `<c r="${place}" t="inlineStr"><is><t>${cell}</t></is></c>`
      : `<c r="${place}" s="${formats.push(cell[1]) - 1}"><v>${cell[0]}</v></c>`;
  const data = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((cell, at) => cellOf(cell, "ABC"[at] + (row + 1))).join("")}</row>`,
  );
  const codes = formats.map((code, at) => `<numFmt numFmtId="${164 + at}" formatCode='${code}'/>`);
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === "number" ? code : 164 + at}"/>`);
  const merged = merges.map((ref) => `<mergeCell ref="${ref}"/>`);
  const links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const bytes = await new JSZip()
    .file(
      "xl/workbook.xml",
      `<workbook xmlns:r="${links}"><workbookPr date1904="${date1904}"/><sheets><sheet name="Loss" r:id="a"/></sheets></workbook>`,
    )
    .file(
      "xl/_rels/workbook.xml.rels",
      `<Relationships><Relationship Id="a" Type="${links}/worksheet" Target="worksheets/a.xml"/><Relationship Id="b" Type="${links}/styles" Target="styles.xml"/></Relationships>`,
    )
    .file(
      "xl/styles.xml",
      `<styleSheet><numFmts>${codes.join("")}</numFmts><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
    )
    .file(
      "xl/worksheets/a.xml",
      `<worksheet><sheetData>${data.join("")}</sheetData><mergeCells>${merged.join("")}</mergeCells></worksheet>`,
    )
    .generateAsync({ type: "uint8array" });
  return parseDocument({ name: "a.xlsx", bytes }, () => {});
}

const ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_)';

test.each([
  [0.15, 9, "15%"],
  [0.125, 9, "12.5%"],
  [1299.5, '"$"#,##0.00', "$1,299.50"],
  [1234.5666, '"$"#,##0.00', "$1,234.57"],
  [1234.5, "[$¥-411]#,##0", "¥1,234.5"],
  [1200, "#,##0\\ [$€-407]", "1,200 €"],
  [35000, '#,##0"원"', "35,000원"],
  [-45, ACCOUNTING, "-$45.00"],
  [0, ACCOUNTING, "0"],
  [-20, "#,##0;[Red]#,##0", "-20"],
  [1250000, "#,##0,", "1250000"],
  [3, ";;;", "3"],
  [123, "000000", "000123"],
  [1000001, "000\\-0000", "100-0001"],
  [1.5, "[h]:mm", "36:00"],
  [0.6041666667, "h:mm", "14:30"],
  [45000, 14, "2023-03-15"],
  [45000.5, "dd/mm/yy hh:mm", "2023-03-15 12:00"],
  [45000, '[$-ja-JP]ggge"年"m"月"d"日"', "2023-03-15"],
])("%d in the format %s reads as %s", async (value, format, text) => {
  expect(textOf(await readSheet([[[value, format]]]))).toBe(text);
});

test("a workbook may count its days from 1904", async () => {
  expect(textOf(await readSheet([[[43538, "d mmm yyyy"]]], { date1904: 1 }))).toBe("2023-03-15");
});

test("no format moves a number by more than half a cent", async () => {
  const value = fc.integer({ min: -1e9, max: 1e9 }).chain((whole) => fc.constantFrom(whole, whole / 100, whole / 1e6));
  const format = fc.constantFrom(ACCOUNTING, "0", "#,##0;(#,##0)", '0.0 "kg"', "#.##", "0.00E+00", "# ?/?", "0.0,,");
  const cells = fc.sample(fc.tuple(value, format), { seed: 1, numRuns: 300 });
  const lines = textOf(await readSheet(cells.map((cell) => [cell]))).split("\n");
  const errors = cells.map(([exact], at) => Math.abs(Number(lines[at].replace(/[^-\d.]/g, "")) - exact));
  expect(Math.max(...errors)).toBeLessThan(0.0051);
});

test("a merged cell holds for each of its rows, and its figure counts once", async () => {
  const rows = [
    ["Room", "Item", "Cost"],
    ["Kitchen", "Oven", [900, '"R$" 0']],
    ["", "Hob", ""],
  ];
  const document = await readSheet(rows, { merges: ["A2:A3", "C2:C3"] });
  expect(textOf(document)).toContain("Kitchen | Hob | R$ 900 (merged)");
  expect(await tablesOf(document)).toEqual([
    {
      header: rows[0],
      rows: [
        ["Kitchen", "Oven", "R$ 900"],
        ["Kitchen", "Hob", ""],
      ],
    },
  ]);
});
