import fc from "fast-check";
import { expect, test } from "vitest";
import { citedIds } from "../../contracts/citations.ts";
import { withoutCitations } from "../../contracts/without-citations.ts";

test.each([
  ["The fare is 209 yen [e1]. It is covered (e2, e3).", "The fare is 209 yen. It is covered."],
  ["According to [e1], it is covered.", "According to the evidence, it is covered."],
  ["According to e1, it is covered.", "According to the evidence, it is covered."],
  ["As stated in [e1] and [e2], and as [e3] says.", "As stated in the evidence, and as the evidence says."],
  ["Check in [e1]. There is plenty to see [e2].", "Check in. There is plenty to see."],
  ["[e1]によると、運賃は209円です[e2]。", "資料によると、運賃は209円です。"],
  ["[e1]에 따르면 요금은 209엔입니다 [e2].", "자료에 따르면 요금은 209엔입니다."],
  ["Take exit (E27).", "Take exit (E27)."],
])("%s", (text, expected) => expect(withoutCitations(text)).toBe(expected));

test("no citation is left, and every other word is", () => {
  const piece = fc.constantFrom("[e1]", "[e2, e3]", "(e4)", "to", "says", "rain", "雨", ",");
  const check = fc.property(fc.array(piece), (pieces) => {
    const text = withoutCitations(pieces.join(" "));
    expect(citedIds(text)).toEqual([]);
    expect(text.match(/to|says|rain|雨/g)).toEqual(pieces.join(" ").match(/to|says|rain|雨/g));
  });
  fc.assert(check, { seed: 1 });
});
