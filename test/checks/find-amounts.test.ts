import fc from "fast-check";
import { expect, test } from "vitest";
import { findAmounts } from "../../checks/find-amounts.ts";

const read = (text) =>
  findAmounts(text)
    .map(({ value, currency }) => `${value} ${currency}`)
    .join(", ");

test.each([
  ["¥8,000", "8000 JPY"],
  ["￥８，０００", "8000 JPY"],
  ["予算は8000円です", "8000 JPY"],
  ["８，０００円", "8000 JPY"],
  ["1万5千円", "15000 JPY"],
  ["1万5,000円", "15000 JPY"],
  ["1.5万円", "15000 JPY"],
  ["一人八千円", "8000 JPY"],
  ["千五百円", "1500 JPY"],
  ["三〇〇円", "300 JPY"],
  ["1億2000万円", "120000000 JPY"],
  ["3千万円", "30000000 JPY"],
  ["1,500ドル", "1500 USD"],
  ["1만 엔", "10000 JPY"],
  ["예산은 만 오천 엔입니다", "15000 JPY"],
  ["8천엔으로", "8000 JPY"],
  ["예산1만 2,500엔", "12500 JPY"],
  ["2명만 500엔", "500 JPY"],
  ["삼십오만 원", "350000 KRW"],
  ["제3조 500원", "500 KRW"],
  ["1조 2000억 원", "1200000000000 KRW"],
  ["₩50,000 or 50,000 won", "50000 KRW, 50000 KRW"],
  ["$1,250.50.", "1250.5 USD"],
  ["$500, $600,$700", "500 USD, 600 USD, 700 USD"],
  ["USD 1.2 million", "1200000 USD"],
  ["$1.1M and $4.35k", "1100000 USD, 4350 USD"],
  ["10k yen", "10000 JPY"],
  ["8000yen, JPY8000, 8000 jpy", "8000 JPY, 8000 JPY, 8000 JPY"],
  ["a 1,000-yen note", "1000 JPY"],
  ["**8,000** yen or ¥**900**", "8000 JPY, 900 JPY"],
  ["A$40, $50 CAD, US$60, C$70 dollars", "40 AUD, 50 CAD, 60 USD, 70 CAD"],
  ["USD 5 EUR 4", "5 USD, 4 EUR"],
  ["500 USD 30 days later", "500 USD"],
  ["€1.250,50, 12,50 €, €1.250, £3.20", "1250.5 EUR, 12.5 EUR, 1250 EUR, 3.2 GBP"],
  ["8 000 yen, 1 250 €, day 2 500 yen", "8000 JPY, 1250 EUR, 500 JPY"],
  ["₹1,50,000", "150000 INR"],
  ["200 pesos", "200 null"],
  ["two thousand five hundred and fifty dollars", "2550 USD"],
  ["a thousand yen, or twenty-five euros", "1000 JPY, 25 EUR"],
  ["2,000-3,000 yen", "2000 JPY, 3000 JPY"],
  ["¥2,000–3,000/person", "2000 JPY, 3000 JPY"],
  ["between 2,000 and 3,000 yen", "2000 JPY, 3000 JPY"],
  ["$2-3 million", "2000000 USD, 3000000 USD"],
  ["2～3千円", "2000 JPY, 3000 JPY"],
  ["2~3만 원", "20000 KRW, 30000 KRW"],
  ["8000〜1万円", "8000 JPY, 10000 JPY"],
  ["Day 1 - 3,000 yen", "3000 JPY"],
  ["$5 - 30 days", "5 USD"],
  ["$5 more", "5 USD"],
])("%s is %s", (text, expected) => expect(read(text)).toBe(expected));

test.each([
  "3 people, 20 minutes, 2026-03-04, 15%",
  "it weighs 20 pounds",
  "the two won't come, and route 3 won the vote",
  "the 5 European lines",
  "関東一円、数千円、数十万円、単位：万円",
  "사원과 공원, 5일엔 3원칙, 하지만 엔화는, 수만 원",
  "$2 \\times 3$",
])("%s holds no money", (text) => expect(read(text)).toBe(""));

const wide = (text) => text.replace(/[\d,]/g, (character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0));
const myriads = (value, unit, gap) =>
  value < 1e4 ? `${value}` : `${Math.floor(value / 1e4)}${unit}${value % 1e4 ? gap + (value % 1e4) : ""}`;

test("every way to write a sum gives its value", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 99_999_999 }), (value) => {
      const grouped = value.toLocaleString("en-US");
      const forms = [
        `¥${grouped}`,
        `${value} yen`,
        `${wide(grouped)}円`,
        `${myriads(value, "万", "")}円`,
        `${myriads(value, "만", " ")} 엔`,
      ];
      for (const text of forms)
        expect(findAmounts(`So: ${text}.`)).toEqual([{ value, currency: "JPY", text, index: 4 }]);
    }),
    { seed: 1 },
  );
});

test("any text gives finite values that stand where they say, in order", () => {
  const piece = fc.constantFrom(
    ..."0159,. -~$¥€円万千三〇만천오원엔k８",
    " and ",
    "hundred",
    "one ",
    "USD",
    "\u00a0",
    "000",
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30, size: "max" }), (text) => {
      let end = 0;
      for (const amount of findAmounts(text)) {
        expect(Number.isFinite(amount.value)).toBe(true);
        expect(amount.index).toBeGreaterThanOrEqual(end);
        end = amount.index + amount.text.length;
        expect(text.slice(amount.index, end)).toBe(amount.text);
      }
    }),
    { seed: 2, numRuns: 3000 },
  );
});

test.each(["1", "1,", "1.", "$", "万", "만 ", "one ", "1-"])("a long run of %j ends", (piece) => {
  expect(findAmounts(`${piece.repeat(200_000 / piece.length)}; ¥7`).at(-1).value).toBe(7);
});
