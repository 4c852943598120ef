import fc from "fast-check";
import { expect, test } from "vitest";
import { indexTerms, queryTerms } from "../../cases/store/search-index.ts";

const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "grapheme" }), fc.string());
const options = { seed: 5, numRuns: 500 };

test("any text finds itself, among other text", () => {
  const findsItself = (before, query, after) => {
    expect(indexTerms(`${before} ${query} ${after}`)).toEqual(expect.arrayContaining(queryTerms(query)));
  };
  fc.assert(fc.property(text, text, text, findsItself), options);
});

test("any part of a run of Japanese or Korean finds it", () => {
  const run = fc.string({ unit: fc.constantFrom(..."渋谷からルート시부야") });
  const findsWhole = (before, part, after) => {
    expect(indexTerms(before + part + after)).toEqual(expect.arrayContaining(queryTerms(part)));
  };
  fc.assert(fc.property(run, run, run, findsWhole), options);
});

test("no term holds an ASCII character but a small letter or a digit", () => {
  const isPlain = (any) => indexTerms(`${any}\0\ud800`).every((term) => /^([a-z0-9]|[^\p{ASCII}\p{Cs}])+$/u.test(term));
  fc.assert(fc.property(text, isPlain), options);
});
