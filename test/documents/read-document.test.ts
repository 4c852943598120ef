import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../contracts/limits.ts";
import { readDocument } from "../../documents/read-document.ts";
import { MAX_PASSAGE_BYTES } from "../../documents/split-text.ts";
import { makeDocx, makePdf, paragraph, utf8 } from "./make-files.ts";

const passagesOf = async (name, content) =>
  (await readDocument(name, typeof content === "string" ? utf8(content) : content)).passages.map(
    ({ source, text }) => ({ source, text }),
  );

describe("Markdown and text", () => {
  test("a passage keeps its headings, and code and front matter hold none", async () => {
    const text = "---\ntitle: Home\n---\n# Policy\n## Cover\nFire.\n```\n# code\n```\n\nLimits\n------\nNone.";
    expect(await passagesOf("policy.MD", text)).toEqual([
      { source: "policy.MD", text: "---\ntitle: Home\n---" },
      { source: "policy.MD, Policy › Cover", text: "# Policy\n## Cover\nFire.\n```\n# code\n```" },
      { source: "policy.MD, Policy › Limits", text: "Limits\n------\nNone." },
    ]);
  });

  test("a long paragraph is cut between sentences", async () => {
    const passages = await passagesOf("a.txt", "The excess is 1,250.50 for each loss. ".repeat(100));
    expect(passages.length).toBeGreaterThan(2);
    for (const { text } of passages) expect(text).toMatch(/^The .* loss\.$/);
  });

  test("a heading stays with the start of its text", async () => {
    const [first] = await passagesOf("a.md", `# What we do not cover\n\n${"Wear is excluded. ".repeat(61)}`);
    expect(first.text).toMatch(/cover\n\nWear/);
  });

  test("control characters become spaces", async () => {
    expect(await passagesOf("a.txt", "red\x1b[31m\x07text")).toEqual([{ source: "a.txt", text: "red [31m text" }]);
  });

  test("splitting loses only white space, and keeps to the size", async () => {
    const unit = fc.constantFrom(
      "word ",
      "End. ",
      "\n",
      "\n\n",
      "# ",
      "---",
      "```",
      "東京。",
      "🙂",
      "x".repeat(700),
      "> ",
    );
    await fc.assert(
      fc.asyncProperty(fc.array(unit, { maxLength: 400, size: "max" }), async (units) => {
        const text = `${units.join("")}end`;
        const texts = (await passagesOf("a.md", text)).map((passage) => passage.text);
        expect(texts.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
        for (const one of texts) expect(Buffer.byteLength(one)).toBeLessThanOrEqual(1.6 * MAX_PASSAGE_BYTES);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("PDF", () => {
  test("passages keep their page, blank pages are not unread, and the bytes stay usable", async () => {
    const bytes = makePdf(["A pipe burst.\nIt was cold.", "", "- 3 -", "The floor is ruined."]);
    const copy = Buffer.from(bytes);
    expect(await readDocument("claim.pdf", bytes)).toEqual({
      name: "claim.pdf",
      pages: 4,
      unreadPages: [],
      passages: [
        {
          source: "claim.pdf, page 1",
          text: "A pipe burst.\nIt was cold.",
          file: "claim.pdf",
          page: 1,
          format: "plain",
        },
        { source: "claim.pdf, page 4", text: "The floor is ruined.", file: "claim.pdf", page: 4, format: "plain" },
      ],
    });
    expect(bytes).toEqual(copy);
  });

  test("Japanese in a font that is not embedded is read, with wrapped words joined", async () => {
    const [passage] = await passagesOf("a.pdf", makePdf(["水漏れは補\n償されます。"], { japanese: true }));
    expect(passage.text).toBe("水漏れは補償されます。");
  });
});

test("DOCX keeps headings, and a row on one line", async () => {
  const row = `<w:tbl><w:tr><w:tc>${paragraph("Jewels")}</w:tc><w:tc>${paragraph("$500")}</w:tc></w:tr></w:tbl>`;
  expect(await passagesOf("a.docx", await makeDocx(paragraph("Limits", "Heading1") + row))).toEqual([
    { source: "a.docx, Limits", text: "Limits\n\nJewels | $500" },
  ]);
});

describe("HTML", () => {
  test("gives what a reader sees", async () => {
    const html = `<style>p{}</style><nav>Home</nav><h1>Fire &amp; <i>theft</i></h1><script>go()</script>
      <p>See <a href="https://example.com">this</a>.<img src="a.png"></p>`;
    expect(await passagesOf("a.html", html)).toEqual([
      { source: "a.html, Fire & theft", text: "Fire & theft\n\nSee this." },
    ]);
  });

  test.each([
    ["shift_jis", "938c8b9e", "東京"],
    ["windows-1252", "93803594", "“€5”"],
  ])("is read in the encoding that it declares: %s", async (charset, hex, text) => {
    const bytes = Buffer.concat([utf8(`<meta charset="${charset}"><p>`), Buffer.from(hex, "hex")]);
    expect(await passagesOf("a.htm", bytes)).toEqual([{ source: "a.htm", text }]);
  });
});

test.each([",", ";", "\t"])("CSV with %j repeats its header and keeps rows whole", async (delimiter) => {
  const header = `item${delimiter}note`;
  const rows = Array.from({ length: 200 }, (_, at) => `item ${at}${delimiter}"two\nlines"`);
  const passages = await passagesOf("a.csv", ["Contents", "", header, ...rows].join("\r\n"));
  expect(passages[0].source).toMatch(/^a.csv, rows 1–\d+$/);
  expect(passages.at(-1).source).toMatch(/–203$/);
  expect(passages.flatMap(({ text }) => text.split(`${header}\n`)[1]).join("\n")).toBe(rows.join("\n"));
});

test.each([
  ["blank.pdf", () => makePdf(["", ""]), /no text/],
  ["locked.pdf", () => makePdf(["Secret"], { encrypted: true }), /encrypted.*no password/],
  ["cut.pdf", () => makePdf(["Text"]).subarray(0, 60), /broken/],
  ["locked.docx", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), /encrypted/],
  ["fake.docx", () => utf8("not an archive"), /broken/],
  ["empty.md", () => utf8(""), /empty/],
  ["blank.txt", () => utf8(" \n\n"), /no text/],
  ["app.html", () => utf8("<script>go()</script>"), /no text/],
  ["open.csv", () => utf8('a,b\n1,"2\n'), /broken.*Quote Not Closed/],
  ["old.csv", () => Buffer.from("938c8b9e", "hex"), /encoding/],
  ["renamed.txt", () => makePdf(["Text"]), /really a PDF/],
  ["renamed.csv", () => makeDocx(""), /really an Office/],
  ["renamed.md", () => utf8("{\\rtf1\\ansi Text}"), /really an RTF/],
  ["film.mov", () => utf8("x"), /type of file.*\.pdf/],
  ["old.xls", () => utf8("x"), /Save it as .xlsx/],
  ["photo.jpg", () => utf8("x"), /broken/],
  ["fake.hwp", () => utf8("x"), /broken/],
  ["fake.msg", () => utf8("x"), /broken/],
  ["fake.eml", () => utf8("x"), /not an e-mail/],
])("%s is refused by name and cause", async (name, make, cause) => {
  const error = await readDocument(name, await make()).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "unreadable_document", message: expect.stringMatching(cause) });
  expect(error.message.split(`${name}: `)).toEqual(["", expect.any(String)]);
});

test.each([
  ["big.txt", () => Buffer.alloc(LIMITS.MAX_DOCUMENT_BYTES + 1)],
  ["inflates.docx", () => makeDocx(" ".repeat(LIMITS.MAX_DOCUMENT_BYTES))],
])("%s is past the limit", async (name, make) => {
  await expect(readDocument(name, await make())).rejects.toMatchObject({
    code: "too_large",
    message: expect.stringMatching(new RegExp(`${name}.*MAX_DOCUMENT_BYTES`)),
  });
});

test("a DOCX of endless small elements is refused before it is parsed", async () => {
  const bytes = await makeDocx("<p/>".repeat(LIMITS.MAX_DOCX_NODES));
  await expect(readDocument("a.docx", bytes)).rejects.toThrow(/a.docx.*MAX_DOCX_NODES/);
});

test("a paragraph that is a little too long stays whole, under its heading", async () => {
  const text = `# 梅雨\n\n${"雨の多い期間です。".repeat(50)}`;
  expect(await passagesOf("a.md", text)).toEqual([{ source: "a.md, 梅雨", text }]);
});

test("a heavy file, which comes from another thread in batches, is whole and in order", async () => {
  const lines = Array.from({ length: 4500 }, (_, at) => `# Part ${at}\n${"text ".repeat(10)}end`);
  expect((await passagesOf("a.md", lines.join("\n"))).map(({ text }) => text)).toEqual(lines);
});
