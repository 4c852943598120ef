import fc from "fast-check";
import { expect, test } from "vitest";
import { countTokens } from "../../model/count-tokens.ts";
import { findJsonObjects } from "../../model/find-json.ts";

test.each(["浅草まで子供と行きます", "아사쿠사까지", "保险理赔", "8000", "🎉🎉"])(
  "%s counts a token or more for each character",
  (text) => {
    expect(countTokens(text)).toBeGreaterThanOrEqual([...text].length);
  },
);

test("joining texts never adds tokens", () => {
  const text = fc.string({ unit: "binary" });
  const holds = (a: string, b: string) => countTokens(a + b) <= countTokens(a) + countTokens(b);
  fc.assert(fc.property(text, text, holds), { seed: 1 });
});

test("any JSON object is found among prose, and none when it is cut short", () => {
  const object = fc.dictionary(fc.string(), fc.jsonValue()).map((value) => JSON.stringify(value));
  const prose = fc.string().filter((text) => !text.includes("{"));
  const property = fc.property(prose, object, (around, json) => {
    expect(findJsonObjects(around + json + around)).toEqual([JSON.parse(json)]);
    expect(findJsonObjects(around + json.slice(0, -1))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
