// biome-ignore-all lint/suspicious/noTemplateCurlyInString: some strings here are source code
import fc from "fast-check";
import i18next from "i18next";
import { afterEach, describe, expect, test } from "vitest";
import en from "../../console/i18n/en.json";
import ja from "../../console/i18n/ja.json";
import ko from "../../console/i18n/ko.json";
import { t } from "../../console/i18n/translate.ts";
import { explain } from "../../console/ui/explain.ts";
import { duration, moment, wordsOf } from "../../console/ui/format.ts";
import { consoleStrings, stringsIn } from "./find-strings.ts";

const { keys, hardCoded } = consoleStrings();
const slotsIn = (text) => (text.match(/\{\{.*?\}\}|<\w+\/>/g) ?? []).sort();

afterEach(() => i18next.changeLanguage("en"));

test("the console shows no words that bypass translation", () => {
  expect(hardCoded).toEqual([]);
});

test.each([
  "const A = () => <p>Hello</p>",
  "const A = () => <p>{n} files</p>",
  'const A = () => <p>{done ? "done" : t("Working")}</p>',
  'const A = () => <input placeholder="search" />',
  "const A = () => <b aria-label={`${name} opinion`} />",
  'const a = () => useTitle("Teams")',
  'const LABELS = { on_hold: "On hold" }',
  'const LABEL = t("On hold")',
  "const a = () => t(`Page ${page}`)",
  'const a = () => fail("보류")',
])("the search for hard-coded words finds %s", (source) => {
  expect(stringsIn(source).hardCoded).toHaveLength(1);
});

describe.each([
  ["Japanese", ja, /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}（]/u, /\p{Script=Hangul}/u],
  ["Korean", ko, /\p{Script=Hangul}/u, /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/u],
])("%s", (_, catalogue, ownScript, otherScript) => {
  test("has every string that the source uses, and no other", () => {
    expect(Object.keys(catalogue).sort()).toEqual(keys.toSorted());
  });

  test("is in its own script, and keeps each string's placeholders", () => {
    for (const [key, text] of Object.entries(catalogue)) {
      expect(text, key).toMatch(ownScript);
      expect(text, key).not.toMatch(otherScript);
      expect(slotsIn(text), key).toEqual(slotsIn(key));
    }
  });
});

test("a specialist is never called a role", () => {
  const texts = [...keys, ...Object.values(ja), ...Object.values(ko)].map((text) => text.replace(/\{\{.*?\}\}/g, ""));
  expect(texts.filter((text) => /\broles?\b|ロール|역할/i.test(text))).toEqual([]);
});

test("English has a singular for each string with a count", () => {
  const counted = keys.filter((key) => key.includes("{{count"));
  expect(Object.keys(en).sort()).toEqual(counted.map((key) => `${key}_one`).sort());
  expect([1, 1200].map((count) => t("{{count, number}} pages", { count }))).toEqual(["1 page", "1,200 pages"]);
});

test("a person's words stay as they are inside a translated sentence", async () => {
  await i18next.changeLanguage("ko");
  const piece = fc.constantFrom("{{turn}}", "{{title}}", "$t(Save)", "$&", "$1", "<b>", "&amp;", "'", "청구", " ");
  fc.assert(
    fc.property(fc.string({ unit: piece }), (title) => t("The case “{{title}}”", { title }) === `“${title}” 케이스`),
    { seed: 1 },
  );
});

test("a sum has thousands separators, and a year has none", () => {
  expect(wordsOf([2700, 2026, 1200000.5])).toBe("2,700, 2026, 1,200,000.5");
});

test("dates, durations and errors follow the language", async () => {
  const at = new Date(2026, 2, 3, 15, 4).toISOString();
  const work = { startedAt: "2026-03-03T00:00:00Z", finishedAt: "2026-03-03T00:01:05Z" };
  const refusal = { code: "forbidden", message: "Only a lead can edit teams." };
  expect(explain(refusal)).toBe("Only a lead can edit teams.");
  await i18next.changeLanguage("ja");
  expect([moment(at), duration(work)]).toEqual(["2026/03/03 15:04", "1分5秒"]);
  await i18next.changeLanguage("ko");
  expect(moment(at)).toMatch(/^2026\. 3\. 3\. .+ 3:04$/);
  expect(explain(refusal)).toBe("이 작업을 할 권한이 없습니다: Only a lead can edit teams.");
  expect(explain({ code: "bad_request", message: "요청이 비어 있습니다." })).toBe("요청이 비어 있습니다.");
});
