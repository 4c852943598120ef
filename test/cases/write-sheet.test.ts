import { parse } from "csv-parse/sync";
import fc from "fast-check";
import JSZip from "jszip";
import readWorkbook from "read-excel-file/node";
import { expect, test } from "vitest";
import { writeSheet } from "../../cases/write-sheet.ts";

const FORMULAS = [
  "=1+1",
  "+1+1",
  "-1+1",
  "@SUM(A1)",
  " =1+1",
  "\t=1+1",
  "\0=1+1",
  "＝1+1",
  "a;=1+1",
  "a\n=1+1",
  'a;"=1+1',
];
const column = (values) => ({ headings: ["=제목"], rows: values.map((value) => [value]) });
const worksheetOf = async (bytes, path = "sheet1.xml") =>
  (await JSZip.loadAsync(bytes)).file(`xl/worksheets/${path}`).async("string");

test("a CSV is marked as UTF-8, and no cell is a formula, whether Excel parts it at commas or at semicolons", async () => {
  const csv = (await writeSheet(column([...FORMULAS, -5, true, "누수\n- 목록"]), "csv")).toString();
  expect(csv).toMatch(/^\uFEFF'=제목\r\n/);
  expect(parse(csv, { bom: true }).slice(-3).flat()).toEqual(["-5", "TRUE", "누수\n- 목록"]);
  const pieces = csv.split(/[;,\t\r\n]+/).slice(0, FORMULAS.length + 4);
  expect(pieces.filter((piece) => /^[" ]*[=+@＝-]/.test(piece))).toEqual([]);
});

test("a workbook has text, numbers and links, and no formula", async () => {
  const link = new URL("https://desk.example/plenum/#/cases/1");
  const bytes = await writeSheet(
    column(["=1+1", "constructor", "__proto__", "007", -5, false, link, "가".repeat(40_000)]),
    "xlsx",
  );
  const [{ data }] = await readWorkbook(bytes);
  expect(data.flat().slice(0, -1)).toEqual(["=제목", "=1+1", "constructor", "__proto__", "007", -5, false, link.href]);
  expect(data.at(-1)[0].length).toBeLessThanOrEqual(32_767);
  const xml = await worksheetOf(bytes);
  expect(xml).not.toContain("<f>");
  expect(xml).toMatch(
    /<\/sheetData><autoFilter ref="A1:A9"\/><hyperlinks><hyperlink ref="A8" r:id="rId-link-0" location="\/cases\/1"/,
  );
  expect(await worksheetOf(bytes, "_rels/sheet1.xml.rels")).toContain('Target="https://desk.example/plenum/"');
});

test("any text comes back from a workbook", async () => {
  const text = fc
    .array(fc.constantFrom(..."a한😀<>&\"'\n=", "$&", "$1", "]]>", "</t>"))
    .map((parts) => `x${parts.join("")}x`);
  const texts = fc.sample(text, { seed: 1, numRuns: 200 });
  const [{ data }] = await readWorkbook(await writeSheet(column(texts), "xlsx"));
  expect(data.flat().slice(1)).toEqual(texts);
});
