import fc from "fast-check";
import { expect, test } from "vitest";
import { quotesIn } from "../../../graphs/route/find-quote.ts";

test.each([
  ["Two adults and a baby", "2 adults", "Two adults"],
  ["a 3 day visit", "3 days", "3 day"],
  ["the kids are 3, 8 and 13.", "3, 8, 13", "3, 8 and 13"],
  ["We have $300.", "$300", "$300"],
  ["予算は８０００円です", "8,000円", "８０００円"],
  ["신주쿠에서 우에노까지", "우에노", "우에노"],
  ["anything nearby worth seeing?", "worth seeing nearby", "nearby worth seeing"],
  ["小学生の子ども2人を連れて", "小学生2人", "小学生の子ども2人"],
  ["東京へ", "京東", undefined],
  ["It will not rain", "will rain", undefined],
  ["We have 18,000 yen", "8,000 yen", undefined],
  ["We have 8,000 yen", "…", undefined],
])("in %j, the quote %j is %j", (text, quote, found) => {
  expect(quotesIn(text)(quote)).toBe(found);
});

test("any run of whole words is found, and what is found is in the text", () => {
  const word = fc.constantFrom("two", "2", "days", "Café", "雨", "아이", "not", "(yen)", "$5");
  const words = fc.array(word, { maxLength: 6 });
  fc.assert(
    fc.property(words, fc.array(word, { minLength: 1, maxLength: 4 }), words, (before, inside, other) => {
      const text = [...before, ...inside, ...other].join(" ");
      expect(quotesIn(text)(inside.join(" "))).toBe(inside.join(" "));
      expect(text).toContain(quotesIn(text)(other.toReversed().join(" ")) ?? "");
    }),
    { seed: 1 },
  );
});
