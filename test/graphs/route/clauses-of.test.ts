import { expect, test } from "vitest";
import { clausesOf } from "../../../graphs/route/search/clauses-of.ts";

test.each([
  ["場所がまだ決まっていません", true],
  ["場所は決めていない", true],
  ["코스를 아직 못 정했어요", true],
  ["How do I get to the hotel that is booked in Ueno", true],
  ["場所は決まっています", false],
  ["코스는 정했어요", false],
  ["The hotel is booked", false],
])("%s is still asked about: %s", (request, isKept) => expect(clausesOf(request).length > 0).toBe(isKept));
