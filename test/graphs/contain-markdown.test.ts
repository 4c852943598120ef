import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { containMarkdown } from "../../graphs/contain-markdown.ts";

test.each([
  "Plain **words** [e1].",
  "1 < 2, and ~5 minutes",
  "Use `<b>`:\n\n```html\n<b>x</b>\n```",
  "[a site](https://example.com)",
])("leaves harmless text alone: %j", (text) => expect(containMarkdown(text)).toBe(text));

test("whatever the text, it renders no HTML, image or script link, and what follows it survives", () => {
  const renderer = new MarkdownIt({ html: true });
  renderer.validateLink = () => true;
  const marks = [
    "<b>",
    "<!--",
    "<script>",
    "```",
    "~~~",
    "`",
    "![x](u)",
    "![r]",
    "[x](javascript:y)",
    "[r]: javascript:y",
    "[r]",
    "\\",
    "\n",
    "\n\n",
    "- ",
    "> ",
    "    ",
    "a",
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...marks), maxLength: 12 }), (text) => {
      const html = renderer.render(`${containMarkdown(text)}\n\n## Dissent`);
      expect(html).not.toMatch(/<b>|<!--|<script|<img|href="javascript/);
      expect(html).toMatch(/<h2>Dissent<\/h2>\n$/);
    }),
    { seed: 3, numRuns: 3000 },
  );
});
