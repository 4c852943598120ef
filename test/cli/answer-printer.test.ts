import { expect, test } from "vitest";
import { AnswerPrinter } from "../../cli/answer-printer.ts";
import { plain } from "../../cli/terminal.ts";

const TEXT = "Take the \u001b[31mred\u001b[0m \u001b]0;title\u0007boat.\nIt is \u009b1mquick";

test.each([1, 2, 3, 7])("a pipe gets the same text when terminal escapes arrive %i characters at a time", (size) => {
  const pieces = TEXT.match(new RegExp(`.{1,${size}}`, "gs"));
  let next = 0;
  const printer = new AnswerPrinter(() => ({ withdrawal: "", text: pieces[next++] }));
  const written = pieces.map(() => printer.next({ opinions: [] }, {}));
  expect(written[0]).toBe(pieces[0]);
  expect(written.join("") + printer.end()).toBe(`${plain(TEXT)}\n`);
});
