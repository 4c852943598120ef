import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import JSZip from "jszip";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { readSheet } from "../../support/sheets.ts";

const workbook = (sheets) =>
  writeExcelFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();
const keysOf = async (...args) => (await readSheet(...args)).rows.map(({ key }) => key);

async function factOf(name, cell, delimiter = ",") {
  const [row] = (
    await readSheet(
      stringify(
        [
          ["request", name],
          ["Why?", cell],
        ],
        { delimiter },
      ),
    )
  ).rows;
  return row.error?.message ?? row.facts[name];
}

test("finds the header under titles, numbers rows as the spreadsheet does, and keeps the other columns", async () => {
  const read = await readSheet(
    'Request,,,\n2026년 3월 청구 목록,,,\n\n접수번호, Title ,REQUEST,Loss date\n007,누수,"첫 줄\r\n둘째 줄",2026. 3. 4.\n,,,\n008,,Fire,\n접수번호,Title,REQUEST,Loss date\n합계,,,\n',
  );
  expect(read.rows).toMatchObject([
    {
      row: 5,
      title: "누수",
      request: "첫 줄\n둘째 줄",
      facts: { lossDate: "2026-03-04" },
      others: ["007"],
      error: null,
    },
    { row: 7, title: undefined, request: "Fire", facts: {}, others: ["008"], error: null },
  ]);
  expect(read.unreadParts).toEqual(["rows with nothing in the columns that are read: 9"]);
});

test("any table of text comes back as it was written, whatever its delimiter", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab 한,;|\t\"'=\n"), maxLength: 12 }).map((one) => `x${one}x`);
  const tables = fc.tuple(
    fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 5 }),
    fc.constantFrom(",", ";", "\t"),
    fc.constantFrom(1, 2),
  );
  await fc.assert(
    fc.asyncProperty(tables, async ([rows, delimiter, width]) => {
      const all = [["request", "memo"], ...rows].map((row) => row.slice(0, width));
      const read = await readSheet(stringify(all, { delimiter: width === 1 ? "," : delimiter }));
      expect(read.rows.map(({ request, others }) => [request, ...others])).toEqual(all.slice(1));
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a workbook and its CSV in CP949 give the same rows", async () => {
  const book = await workbook({
    Notes: [["Read me"]],
    March: [
      [{ value: "March claims", columnSpan: 4 }, null, null, null],
      ["title", "request", "사고일", "sum"],
      [
        { value: 7, format: "000" },
        "누수 | a\nb",
        { value: new Date("2026-03-04"), format: "mm/dd/yy" },
        { value: 1200000, format: '#,##0"원"' },
      ],
    ],
  });
  // 사고일, 누수 and 원.
  const csv = Buffer.from(
    'title,request,\xbb\xe7\xb0\xed\xc0\xcf,sum\n007,"\xb4\xa9\xbc\xf6 | a\nb",2026-03-04,"1,200,000\xbf\xf8"',
    "latin1",
  );
  const read = await readSheet(book);
  expect(read.rows).toMatchObject([
    { title: "007", request: "누수 | a\nb", facts: { lossDate: "2026-03-04", sum: 1200000, currency: "KRW" } },
  ]);
  expect(read.unreadParts).toEqual(['the worksheet "Notes"']);
  expect(await keysOf(csv, { name: "s.csv", encoding: "cp949" })).toEqual([read.rows[0].key]);
  await expect(readSheet(csv, { name: "s.csv" })).rejects.toThrow(/shift_jis.*euc-kr.*--encoding NAME/);
});

test("a merged cell holds for each of its rows, and an error cell refuses its row", async () => {
  const zip = await JSZip.loadAsync(
    await workbook({
      S: [
        ["assignee", "request", "sum"],
        [{ value: "kim1", rowSpan: 2 }, "A", 1],
        [null, "B", 2],
        ["lee", "C", 33],
      ],
    }),
  );
  const path = "xl/worksheets/sheet1.xml";
  zip.file(path, (await zip.file(path).async("string")).replace('<c r="C4"><v>33', '<c r="C4" t="e"><v>#N/A'));
  const { rows } = await readSheet(await zip.generateAsync({ type: "nodebuffer" }));
  expect(rows.map(({ assignee, error }) => error?.message ?? assignee)).toEqual([
    "kim1",
    "kim1",
    'The cell under "sum" shows the error #N/A.',
  ]);
});

test("asks which worksheet, where several hold requests", async () => {
  const book = await workbook({ "2월": [["request"], ["Old"]], "3월": [["request"], ["New"]] });
  expect(await readSheet(book)).toMatchObject({
    rows: [],
    worksheets: ["2월", "3월"],
    error: { message: expect.stringContaining("--worksheet") },
  });
  expect((await readSheet(book, { worksheet: "3월" })).rows).toMatchObject([{ request: "New" }]);
  await expect(readSheet(book, { worksheet: "4월" })).rejects.toThrow("Choose one of: 2월, 3월.");
});

test("columns with a desk's own headings are given their uses, and several may hold the request", async () => {
  const sheet = "3월\n접수번호,사고 내용,청구액\nA-1,누수,120만 원";
  const asked = await readSheet(sheet);
  expect(asked.columns.map(({ heading }) => heading)).toEqual(["접수번호", "사고 내용", "청구액"]);
  expect(asked.error.message).toContain("--column request=HEADING");
  const columns = [
    ["접수번호", "title"],
    ["사고내용", "request"],
    ["청구액", "request"],
  ].map(([heading, use]) => ({ heading, use }));
  expect((await readSheet(sheet, { columns })).rows).toMatchObject([
    { title: "A-1", request: "사고 내용: 누수\n청구액: 120만 원" },
  ]);
  expect((await readSheet(sheet, { columns: [{ heading: "내용", use: "request" }] })).error.message).toContain(
    'no column "내용"',
  );
  await expect(readSheet(sheet, { columns: [{ heading: "청구액", use: "total" }] })).rejects.toThrow(
    "Choose from: request,",
  );
});

test.each([
  ["", "s.csv", "all of its cells are empty"],
  [",,\n\n", "s.csv", "all of its cells are empty"],
  ["request\n", "s.csv", "no request under its header"],
  ['request,title\nA,a\n"B,b\nC,c', "s.csv", "row 3 opens with a double quote"],
  ["request\nA", "s.xls", "Save As"],
  ["request\nA", "s.xlsx", "not an Office file"],
  [`request\n${"A\n".repeat(20_001)}`, "s.csv", "MAX_BATCH_ROWS"],
])("refuses the unreadable sheet %#", (content, name, message) =>
  expect(readSheet(content, { name })).rejects.toThrow(message),
);

test("a bad row has its cause, and costs no other", async () => {
  const { rows } = await readSheet("title,request,files\nA,,\nB,One, two,three\nC,Three,gone\nD,Four,");
  expect(rows.map(({ error }) => error?.message)).toEqual([
    "The row has no request.",
    expect.stringContaining("more cells than the header"),
    expect.stringContaining('no file or folder "gone"'),
    undefined,
  ]);
});

test.each([
  "2026-03-14",
  "2026. 3. 14.",
  "2026.03.14",
  "2026/3/14",
  "20260314",
  "2026년 3월 14일 토요일",
  "2026年3月14日",
  "3/14/2026",
  "14.03.2026",
  "March 14, 2026",
  "14-Mar-2026",
  "2026-03-14 09:30",
  "2026-03-14T00:00:00",
  "２０２６－０３－１４",
])("reads the day %s", async (cell) => expect(await factOf("lossDate", cell)).toBe("2026-03-14"));

test.each([
  ["03/04/2026", "may be 2026-03-04 or 2026-04-03"],
  ["03월 04일", "has no four-digit year"],
  ["26.03.04", "2026-03-15"],
  ["26년 3월 4일", "2026-03-15"],
  ["어제", "has no four-digit year"],
  ["46085", "not one day"],
  ["2026-03-04 ~ 05", "not one day"],
  ["2026-02-30", "valid date"],
])("does not guess at the day %s", async (cell, message) => expect(await factOf("lossDate", cell)).toContain(message));

test.each([
  ["1200.5", 1200.5],
  ["1,200,000", 1200000],
  [" ₩1,200,000 ", 1200000],
  ["\\1,200", 1200],
  ["120만 원", 1200000],
  ["1 200,50", 1200.5],
  ["(500)", -500],
  ["-$5.25", -5.25],
  ["12.5%", 0.125],
  ["1.2005E+03", 1200.5],
  ["0", 0],
  ["-", undefined],
])("reads the number %s", async (cell, value) => expect(await factOf("sum", cell)).toBe(value));

test.each(["1.2E+11", "3 weeks", "100~200", "about 5", "1,2,3", "#REF!"])(
  "does not guess at the number %s",
  async (cell) => expect(await factOf("sum", cell)).toContain("not one number"),
);

test("a number comes back however it is grouped", () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: -1e11, max: 1e11 }),
      fc.constantFrom("en-US", "fr-FR", "de-DE"),
      async (cents, locale) => {
        const cell = (cents / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
        expect(await factOf("sum", cell, locale === "en-US" ? "," : ";")).toBe(cents / 100);
      },
    ),
    { seed: 1, numRuns: 60 },
  ));

test("reads ticks and labels, and refuses what could be read in two ways", async () => {
  expect([await factOf("urgent", "O"), await factOf("urgent", "아니오"), await factOf("urgent", "TRUE")]).toEqual([
    true,
    false,
    true,
  ]);
  expect(await factOf("cause", "홍수")).toBe("flood");
  expect(await factOf("sum", "18.000")).toContain("thousands or decimals");
  expect(await factOf("sum", "1,200", ";")).toContain("thousands or decimals");
  const { rows } = await readSheet("request,sum,currency\nA,$5,KRW");
  expect(rows[0].error.message).toContain("several currencies: USD, KRW");
});

test("a row keeps its key when rows or columns move, or a memo or the assignee changes", async () => {
  const [a, b] = await keysOf("title,request,sum,memo,assignee\nA,Same,1,x,kim\nB,Same,1,y,kim");
  expect(a).not.toBe(b);
  expect(await keysOf("sum,request,title,assignee\n1.0,Same,B,lee\n\n1, Same ,A,")).toEqual([b, a]);
  expect(await keysOf("title,request,sum\nA,Same,2")).not.toContain(a);
});

test("rows that repeat each other have a key each, which follows their other cells", async () => {
  const { rows } = await readSheet("no,request\n9,Same\n10,Same\n10,Same");
  expect(rows.map(({ sameAs }) => sameAs)).toEqual([undefined, 2, 2]);
  const [nine, ten, again] = rows.map(({ key }) => key);
  expect(new Set([nine, ten, again]).size).toBe(3);
  expect(await keysOf("no,request\n11,Same\n10,Same\n10,Same\n9,Same")).toEqual([expect.any(String), ten, again, nine]);
});

test("knows the console's Korean headings, and a chosen column wins over them", async () => {
  const sheet = "접수번호,제목,요청,파일,담당자\nA-1,누수,보상되나요?,,kim";
  expect((await readSheet(sheet)).rows).toMatchObject([{ title: "누수", request: "보상되나요?", assignee: "kim" }]);
  const columns = [
    { heading: "접수번호", use: "title" },
    { heading: "담당자", use: null },
  ];
  expect((await readSheet(sheet, { columns })).rows).toMatchObject([
    { title: "A-1", assignee: undefined, others: ["누수", "kim"] },
  ]);
  expect((await readSheet("title,Title,request\na,b,c")).error.message).toContain("several columns for title");
});

test("says what is wrong in the reader's language, and names options only on the command line", async () => {
  const messagesOf = async (options) =>
    (await readSheet("request,lossDate,files\nA,3월 4일,\nB,,../b", options)).rows.map(({ error }) => error.message);
  expect(await messagesOf({ language: "ko", namesOptions: false })).toEqual([
    expect.stringMatching(/^사고일 값 "3월 4일": 네 자리 연도가 없습니다/),
    expect.stringMatching(/옮기세요\.$/),
  ]);
  expect((await messagesOf({}))[1]).toContain("--files");
});

const JOINED = { columns: ["what", "claimed"].map((heading) => ({ heading, use: "request" })) };
const MONTH = 'no,name,what,claimed\n1,Kim,Leak,"1,200,000원"\n2,Lee,Fire,30만 원\n3,Park,Theft,500000\n';

test.each(['합계,,,"2,000,000원"', ",,合計,\\2000000", "Total,,3 claims,2000000"])(
  "the row of totals %s is passed over, and named",
  async (last) => {
    const read = await readSheet(MONTH + last, JOINED);
    expect(read.rows.map(({ row }) => row)).toEqual([2, 3, 4]);
    expect(read.unreadParts).toEqual(["row 5, which adds up the rows above it"]);
  },
);

test.each([
  [`${MONTH}4,Choi,Storm,2000000`, 4],
  [`${MONTH}4,,Storm,700000`, 4],
  ["no,name,what,claimed\n1,Kim,Leak,5\n2,Lee,Fire,5\n3,,Theft,10", 3],
])("a last claim that is only somewhat like a total is kept", async (sheet, count) => {
  expect((await readSheet(sheet, JOINED)).rows.filter(({ error }) => !error)).toHaveLength(count);
});

test("a request that is only a sum is refused, unless the whole sheet is numbers", async () => {
  const { rows } = await readSheet(`${MONTH}소계,,,"2,000,000원"\n4,Choi,-,70\n5,Han,동파,`, JOINED);
  const refused = "The row's request has only numbers or signs. Describe the case in words, or delete the row.";
  expect(rows.slice(3).map(({ error }) => error?.message)).toEqual([refused, refused, undefined]);
  const numbers = await readSheet("what,claimed\n1,2\n3,", JOINED);
  expect(numbers.rows.map(({ error }) => error)).toEqual([null, null]);
});

test("a use may be named in any language, and a column of attachments holds the files", async () => {
  const columns = [
    { use: "요청", heading: "내용" },
    { use: "사고일", heading: "일자" },
  ];
  const { rows } = await readSheet("내용,일자,첨부파일\n누수,2026-03-04,a.txt", { columns, paths: ["a.txt"] });
  expect(rows).toMatchObject([{ request: "누수", facts: { lossDate: "2026-03-04" }, files: [{ path: "a.txt" }] }]);
});
