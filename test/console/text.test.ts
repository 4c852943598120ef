import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, test } from "vitest";
import { CitedText } from "../../console/text/cited-text.tsx";
import { findWords } from "../../console/text/find-words.ts";
import { Markdown } from "../../console/text/markdown.tsx";
import { PassageView, quotedWords } from "../../console/text/passage-view.tsx";
import { TextDiff } from "../../console/text/text-diff.tsx";
import { withStanceLabels } from "../../console/ui/format.ts";

const html = (text, props = {}) => renderToStaticMarkup(createElement(Markdown, { text, ...props }));
const inside = (tag, markup) =>
  [...markup.matchAll(new RegExp(`<${tag}\\b[^>]*>(.*?)</${tag}>`, "gs"))].map(([, words]) => words);
const withoutTags = (markup) => markup.replace(/<[^>]*>/g, "");
const found = (text, words) => findWords(text)(words).map(([start, end]) => text.slice(start, end));
const textFrom = (pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((list) => list.join(""));
const SEEDED = { seed: 6, numRuns: 200 };

describe("findWords", () => {
  test.each([
    ["Water  from a\nburst pipe.", "from a burst pipe", ["from a\nburst pipe"]],
    ["The insured’s HOME", "the insured's home", ["The insured’s HOME"]],
    ["😀 免責金額は８，０００円です", "8,000円", ["８，０００円"]],
    ["급격한 사고를 보상", "급격한 사고", ["급격한 사고"]],
    ["500, 1,500, 5000, 500.25 and 500.", "500", ["500", "500"]],
    ["anything", " ** ", []],
  ])("in %j finds %j", (text, words, expected) => expect(found(text, words)).toEqual(expected));
});

test("quotedWords takes each kind of quotation, and no apostrophe", () => {
  const text = `It's "sudden … accidental," they're “wear and tear”, 'mould' and 「経年劣化」.`;
  expect(quotedWords(text)).toEqual(["sudden", "accidental", "wear and tear", "mould", "経年劣化"]);
});

test("quotedWords takes a block quotation, and no code or citation", () => {
  const text = 'It reads:\n\n> We cover a burst pipe. [e1]\n\nNot `"code"`, but "the owner\'s home [e2]".';
  expect(quotedWords(text)).toEqual(["We cover a burst pipe", "the owner's home"]);
});

test("an unknown citation is struck through, and those beside it still open", () => {
  const evidence = [{ id: "e1", tool: "attachment", source: "form.txt", text: "Sudden." }];
  const flags = [{ kind: "unknown_citation", detail: "No e9.", excerpt: "e9" }];
  const markup = renderToStaticMarkup(createElement(CitedText, { text: "Covered [e1, e9].", evidence, flags }));
  expect(inside("button", markup)).toEqual(["e1"]);
  expect(markup).toMatch(/class="citation unknown"[^>]*>e9</);
});

test("a passage is its own characters unless it is Markdown, and says when it is OCR", () => {
  const text = "12*30*4\n- $600\n**Total**\n# 7";
  const view = (more) =>
    renderToStaticMarkup(
      createElement(PassageView, { item: { source: "a", text, ...more }, citedBy: 'It says "$600".' }),
    );
  expect(withoutTags(view({ format: "plain" }))).toBe(`a${text}`);
  expect(withoutTags(view({}))).toBe(`a${text}`);
  expect(inside("mark", view({}))).toEqual(["$600"]);
  expect(inside("strong", view({ format: "markdown" }))).toEqual(["Total"]);
  expect(view({ ocr: true })).toContain("Read by OCR");
});

describe("Markdown", () => {
  test("marks words that run across emphasis", () => {
    const marks = [{ words: "is **never** covered", warning: "Not in e1." }];
    const markup = html("Rot is **never** covered here.", { marks });
    expect(inside("mark", markup)).toEqual(["is ", "never", " covered"]);
    expect(markup).toContain('title="Not in e1."');
  });

  test("gives each cited id its own element, in every form", () => {
    const markup = html("A [e1, e2], b【e3】\n\n[e4]: policy.md", { cite: "cite" });
    expect(inside("cite", markup)).toEqual(["e1", "e2", "e3", "e4"]);
    expect(withoutTags(markup)).toBe("A e1e2, be3\ne4: policy.md");
  });

  test.each([
    "2*252 + 1*126 = 630",
    "12*30*4 and (2+1)*$5*3",
    "2**10 + 3**2",
    "adults*fare + children*half",
    "大人2名*252円 + 子供1名*126円",
    "*about 2*3 days",
  ])("keeps every sign of %j", (text) => expect(withoutTags(html(text))).toBe(text));

  test("still reads emphasis around figures", () => {
    const markup = html("It is *about 630* or **2*315**, 合計**630円**です");
    expect(inside("em", markup)).toEqual(["about 630"]);
    expect(inside("strong", markup)).toEqual(["2*315", "630円"]);
  });

  test("keeps a list's own numbers, and the sign of a sum", () => {
    expect([...html("1. a\n4. b\n7. c").matchAll(/value="(\d)"/g)].map(([, number]) => number)).toEqual([
      "1",
      "4",
      "7",
    ]);
    expect(html("$18,400\n- $600")).toContain('data-sign="-"');
  });

  test("reads Japanese emphasis and ranges as they were meant", () => {
    const markup = html("**「銀座線」**で10~20分、5~6駅");
    expect(inside("strong", markup)).toEqual(["「銀座線」"]);
    expect(markup).toContain("10~20分、5~6駅");
  });

  test.each([
    ["浅草まで銀座線で行きます。", "ja"],
    ["우에노까지 JR로 갑니다.", "ko"],
    ["Walk to the temple (せんそうじ) from the station, and then on to the river for a boat ride.", undefined],
  ])("names the language of %j, for its glyphs and line breaks", (text, tag) => {
    expect(html(text).match(/lang="(\w+)"/)?.[1]).toBe(tag);
  });

  test("joins lines that a document's margin broke, and keeps other breaks", () => {
    const line = "We cover damage from a sudden and accidental escape of water, such as";
    expect(html(`${line}\na burst pipe.`)).not.toContain("<br/>");
    expect(html(`${line} a leak.\nlegal: pay`)).toContain("<br/>");
    expect(html(`\`\`\`\n${line}\ncode\n\`\`\``)).toContain("such as\ncode");
  });

  test("makes only known elements and web links, whatever the text", () => {
    const pieces = [
      "<script>",
      "<img src=x>",
      "![a](",
      "[a](",
      "<",
      ">",
      "javascript:x",
      "data:x",
      "//a.test",
      "https://a.test",
      ")",
      "\n",
      "\n\n",
      "# ",
      "- [x] ",
      "[^1]",
      ": ",
      "`",
      "*",
    ];
    fc.assert(
      fc.property(textFrom(pieces), (text) => {
        const markup = html(text);
        for (const [, tag] of markup.matchAll(/<(\w+)/g))
          expect(tag).toMatch(/^(div|p|a|span|br|hr|em|strong|code|pre|ul|li|blockquote)$/);
        for (const [, href] of markup.matchAll(/href="([^"]*)"/g)) expect(href).toMatch(/^https:\/\//);
      }),
      SEEDED,
    );
  });

  test("marking changes no word", () => {
    const text = textFrom(["a", "b ", "**", "\n", "- ", "😀", "ｶﾞ", "1", "|"]);
    fc.assert(
      fc.property(text, fc.array(text, { maxLength: 3 }), (source, sought) => {
        const marks = sought.map((words) => ({ words: words.slice(0, 3) }));
        expect(withoutTags(html(source, { marks }))).toBe(withoutTags(html(source)));
      }),
      SEEDED,
    );
  });
});

describe("TextDiff", () => {
  const diff = (before, after) => renderToStaticMarkup(createElement(TextDiff, { before, after }));

  test("finds the changed word in text without spaces", () => {
    const markup = diff("保険金を支払います", "保険金を拒否します");
    expect(markup).toContain("保険金を<del>");
  });

  test("holds both versions whole", () => {
    const text = textFrom(["pay", "deny", " ", "\n", "$500", "。", "保険"]);
    fc.assert(
      fc.property(text, text, (before, after) => {
        fc.pre(before !== after);
        const markup = diff(before, after);
        expect(withoutTags(markup.replace(/<ins>.*?<\/ins>/gs, ""))).toBe(before);
        expect(withoutTags(markup.replace(/<del>.*?<\/del>/gs, ""))).toBe(after);
      }),
      SEEDED,
    );
  });
});

test("a doubt names a stance as the rest of the page does", () => {
  const text = "A check came to need_information. It said: pay, as in need_information_2.txt.";
  expect(withStanceLabels(text, ["pay", "need_information"])).toBe(
    "A check came to “Need information”. It said: pay, as in need_information_2.txt.",
  );
});
