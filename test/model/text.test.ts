import fc from "fast-check";
import { expect, test } from "vitest";
import { countTokens } from "../../model/count-tokens.ts";
import { findJsonObjects } from "../../model/find-json.ts";
import { joinChunks } from "../../model/join-chunks.ts";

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

const eventOf = (delta: object, rest = {}, top = {}) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: null, ...rest }], ...top })}`;

test("chunks that arrive together are joined, field by field", () => {
  const pieces = [
    { reasoning: "Hm" },
    { reasoning: "m." },
    { content: "Yes ", reasoning: null },
    { content: "\ud83c" },
  ];
  expect(joinChunks([...pieces, { content: "\udf89" }].map((delta) => eventOf(delta)))).toEqual([
    eventOf({ reasoning: "Hmm." }),
    eventOf({ content: "Yes 🎉", reasoning: null }),
  ]);
});

test.each([
  ["a finish reason", eventOf({ content: "b" }, { finish_reason: "stop" })],
  ["usage", eventOf({ content: "b" }, {}, { usage: { prompt_tokens: 1 } })],
  ["an error", eventOf({ content: "b" }, {}, { error: "Down." })],
  ["a call", eventOf({ content: "b", tool_calls: [{ index: 0 }] })],
  ["content in parts", eventOf({ content: [{ type: "text", text: "b" }] })],
  ["broken JSON", 'data: {"choices":'],
])("a chunk with %s is passed on as it came", (_, odd) => {
  const events = [eventOf({ content: "a" }), odd, eventOf({ content: "c" })];
  expect(joinChunks(events)).toEqual(events);
});
