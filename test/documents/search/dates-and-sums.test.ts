import fc from "fast-check";
import { expect, test } from "vitest";
import { splitDatesAndSums } from "../../../documents/search/dates-and-sums.ts";

const LOCALES = fc.constantFrom("en-US", "en-GB", "ja-JP", "ko-KR");
const DATES = fc
  .tuple(
    fc.date({ min: new Date(0), max: new Date(2099, 0), noInvalidDate: true }),
    LOCALES,
    fc.constantFrom("long", "medium"),
  )
  .map(([date, locale, dateStyle]) => date.toLocaleDateString(locale, { dateStyle }));
const SUMS = fc
  .tuple(fc.nat(1e9), LOCALES, fc.constantFrom("USD", "EUR", "JPY", "KRW"), fc.constantFrom("symbol", "code"))
  .map(([sum, locale, currency, currencyDisplay]) =>
    sum.toLocaleString(locale, { style: "currency", currency, currencyDisplay }),
  );

test("a date or sum in a locale's own format goes, and other numbers stay", () => {
  fc.assert(
    fc.property(fc.oneof(DATES, SUMS), (figure) => {
      const { words } = splitDatesAndSums(`Invoice 4471 (${figure}) under clause 7.2`);
      expect(words.match(/[\d.]*\d/g)).toEqual(["4471", "7.2"]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
