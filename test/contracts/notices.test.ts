import { readFile } from "node:fs/promises";
import JSZip from "jszip";
import { expect, test } from "vitest";
import { CATALOGUE, flagText, notice, noticeText } from "../../contracts/notices/notice.ts";
import { readDocument } from "../../documents/read-document.ts";
import { unreadPages } from "../../documents/unread-pages.ts";

const team = {
  specialists: [{ name: "legal", title: { ja: "法務", ko: "법무" } }],
  labels: { pay_in_part: { en: "pay in part", ja: "一部支払", ko: "일부 지급" } },
};
const SCRIPTS = { ja: /\p{Script=Hiragana}|\p{Script=Katakana}|\p{Script=Han}/u, ko: /\p{Script=Hangul}/u };

/** Values for the params that are not plain text. Each other param is its own name in brackets. */
const SHAPED = {
  ...Object.fromEntries(
    ["files", "names", "sources", "figures", "pages", "removed", "changed", "added"].map((name) => [
      name,
      [`<${name}>`],
    ]),
  ),
  stances: { "<agent>": "<stance>" },
  flags: [{ detail: "<flag>" }],
  notices: [{ text: "<notice>" }],
  task: "revise",
  code: "model_failed",
  right: 71,
  total: 93,
};
// A phrase that gathers the rest of its params gets only those that the target lists.
const params = new Proxy(
  { error: "", code: "" },
  { get: (_, name: string) => (name in SHAPED ? SHAPED[name] : `<${name}>`) },
);
const valuesIn = (text) => [...new Set(text.match(/<\w+>|\b(71|93)\b/g))].sort();

test.each(Object.entries(CATALOGUE))("%s says the same values in each language, and nothing in English", (_, words) => {
  for (const language of ["ja", "ko"] as const) {
    const text = words(language, params as never);
    expect(valuesIn(text)).toEqual(valuesIn(words("en", params as never)));
    expect(text).not.toMatch(/undefined|\b[a-z]+ [a-z]+ [a-z]+\b/);
    // Some only join other texts.
    if (/[a-z]/.test(words("en", params as never).replace(/<\w+>/g, ""))) expect(text).toMatch(SCRIPTS[language]);
    expect(text).not.toMatch(language === "ja" ? SCRIPTS.ko : SCRIPTS.ja);
  }
});

test("roles and stances are named by their titles and labels", () => {
  const differ = notice("stances_differ", { stances: { legal: "pay_in_part", other: "constructor" } });
  expect(noticeText(differ, { team, language: "ko" })).toContain("법무 ‘일부 지급’, other ‘constructor’");
  expect(noticeText(notice("doubt.check_differs", { stance: "pay_in_part" }), { team })).toMatch(/came to pay in part/);
});

test.each([
  ["has no params, as in version 0.1.0", { kind: "unreviewed" }],
  ["is of an unknown kind", { kind: "constructor", params: {} }],
  ["has params of another shape", { kind: "withdrawn_summary", params: { details: ["x"] } }],
])("a notice that %s keeps its words", (_, stored) => {
  expect(noticeText({ ...stored, text: "As stored." }, { team, language: "ko" })).toBe("As stored.");
  expect(flagText({ kind: "truncated", detail: "As stored." }, { team, language: "ja" })).toBe("As stored.");
});

test("what was not read of a file is named in the reader's language", async () => {
  const mail = [
    'From: a@example.com\nTo: b@example.com\nSubject: List\nContent-Type: multipart/mixed; boundary="b"\n\n--b\n\nSee the list.\n--b',
    'Content-Type: application/octet-stream\nContent-Disposition: attachment; filename="list.xlsx"',
    `Content-Transfer-Encoding: base64\n\n${(await sheetWithAnError()).toString("base64")}\n--b--`,
  ].join("\n");
  const [unread] = unreadPages(await readDocument("mail.eml", Buffer.from(mail)));
  expect(unread.text).toContain("list.xlsx, cells that show an error");
  expect(noticeText(unread, { team, language: "ko" })).toContain("(list.xlsx: #N/A 등 오류가 표시된 셀");
});

async function sheetWithAnError() {
  const zip = await JSZip.loadAsync(await readFile("test/documents/files/inventory.xlsx"));
  const path = "xl/worksheets/sheet1.xml";
  const cell = '<row r="999"><c r="A999" t="e"><v>#N/A</v></c></row></sheetData>';
  zip.file(path, (await zip.file(path).async("string")).replace("</sheetData>", cell));
  return zip.generateAsync({ type: "nodebuffer" });
}
