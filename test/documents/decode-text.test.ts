import { expect, test } from "vitest";
import { decodeText, decodeUpload } from "../../documents/decode-text.ts";

const TEXT = "café 東京 서울 🙂\nsecond line\n";

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16LE", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["CRLF", Buffer.from(TEXT.replaceAll("\n", "\r\n"))],
  ["CR", Buffer.from(TEXT.replaceAll("\n", "\r"))],
])("%s gives the same text", (_, bytes) => {
  expect(decodeText("notes.txt", bytes)).toBe(TEXT);
});

test.each([
  ["Shift-JIS", Buffer.from("938c8b9e", "hex")],
  ["Windows-1252", Buffer.from("café au lait", "latin1")],
  ["ISO-2022-JP", Buffer.from("\x1b$BEl5~\x1b(B")],
  ["UTF-16 with no mark", Buffer.from("plain", "utf16le")],
  ["UTF-32", Buffer.from("fffe000061000000", "hex")],
])("%s is refused, with the name and the remedy", (_, bytes) => {
  expect(() => decodeText("notes.txt", bytes)).toThrow(
    expect.objectContaining({
      code: "unreadable_document",
      message: expect.stringMatching(/^notes.txt: .*encoding.*UTF-8/),
    }),
  );
});

test("the remedy for a file from Korean Windows favours no language's encoding", () => {
  const file = { name: "견적.txt", bytes: Buffer.from("b0dfc0fb", "hex") };
  expect(() => decodeUpload(file)).toThrow(/shift_jis \(Japanese\), euc-kr \(Korean\) or .* with --encoding or /);
  expect(decodeUpload({ ...file, encoding: "CP949" })).toBe("견적");
  expect(() => decodeUpload({ ...file, encoding: "constructor" })).toThrow('no encoding is called "constructor"');
});
